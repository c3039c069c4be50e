"""Slash commands. Each reads its options and plays one action."""

from bot.cogs import campaign, characters, combat, injury, ledger, luck, procedures, rolling
from bot.cogs import help as help_

COGS = (
    *(rolling.Rolling, rolling.Macros),
    *(campaign.Campaigns, campaign.Sessions, campaign.Journal, campaign.Privacy),
    *(characters.Characters, characters.Npcs),
    ledger.Ledger,
    *(injury.Injury, injury.Healing),
    *(combat.Attacks, combat.Combat),
    *(procedures.Stealth, procedures.Social, procedures.Assess),
    luck.LuckAndSkill,
    help_.Help,
)
