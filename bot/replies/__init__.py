"""Outcomes as text, buttons and charts. Nothing here works out a rule, or knows of Discord."""

# Importing a module registers how it shows its outcomes.
from bot.replies import campaign, combat, ledger, luck, odds, procedures, recap, rolls, sheets, wounds

__all__ = ["campaign", "combat", "ledger", "luck", "odds", "procedures", "recap", "rolls", "sheets", "wounds"]
