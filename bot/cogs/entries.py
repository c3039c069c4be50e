"""Options that take a journal entry's number, and suggest the newest ones."""

from typing import Any

from discord import AppCommandOptionType, app_commands
from discord.app_commands import Choice, Transform

from bot.actions import history
from bot.actions.history import Among, History
from bot.replies import journal
from bot.talk.host import Host, Interaction, caller_of
from engine.refusal import Refusal


class _Numbered(app_commands.Transformer[Host]):
    type = AppCommandOptionType.integer
    min_value = 1
    max_value = 2**31 - 1

    def __init__(self, among: Among) -> None:
        self._among = among

    async def transform(self, interaction: Interaction, value: int, /) -> int:
        return value

    async def autocomplete(self, interaction: Interaction, value: Any, /) -> list[Choice[Any]]:
        inputs = history.suggest.inputs(self._among, str(value))
        try:
            done = await interaction.client.runner.run(history.suggest, caller_of(interaction), inputs)
        except Refusal:
            return []
        found = done.outcome.entries if isinstance(done.outcome, History) else ()
        return [Choice(name=journal.suggestion(it, gm=done.by_gm), value=it.number) for it in found]


EntryNumber = Transform[int, _Numbered(Among.ALL)]
ChangeNumber = Transform[int, _Numbered(Among.CHANGES)]
WoundNumber = Transform[int, _Numbered(Among.WOUNDS)]
