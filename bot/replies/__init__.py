"""Outcomes as text, buttons and charts. Nothing here decides a result, or knows of Discord."""

# Importing a module registers how it shows its outcomes.
from bot.replies import campaign, combat, journal, ledger, luck, odds, procedures, recap, rolls, sheets, waiting, wounds  # noqa: F401
