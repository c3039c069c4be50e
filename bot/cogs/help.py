"""Help."""

from collections.abc import Iterable
from typing import Any

from discord import app_commands
from discord.ext.commands import Cog

from bot.cogs.options import anywhere, command
from bot.replies import help as replies
from bot.replies.help import Usage
from bot.talk.answer import Answer
from bot.talk.host import Interaction


def usages(commands: Iterable[app_commands.Command[Any, ..., Any] | app_commands.Group]) -> list[Usage]:
    """Describe every command in a tree. Its topic is the module that declares it."""
    return [
        Usage(
            it.qualified_name,
            it.description,
            it.extras["example"],
            it.callback.__module__.rpartition(".")[2],
            tuple((option.display_name, option.description, option.required) for option in it.parameters),
        )
        for it in commands
        if isinstance(it, app_commands.Command)
    ]


class Help(Cog):
    """How to use the bot."""

    @anywhere
    @command("/help topic:damage")
    async def help_(self, interaction: Interaction, topic: str | None = None) -> None:
        """Get started in three steps, or look a command up.

        Args:
            topic: A command or a topic
        """
        async with Answer(interaction) as answer:
            known = usages(interaction.client.tree.walk_commands())
            await answer.show(replies.topic(known, topic) if topic else replies.first_steps(known))

    @help_.autocomplete("topic")  # type: ignore[untyped-decorator]
    async def suggest_topic(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        names = replies.topics(usages(interaction.client.tree.walk_commands())).holding(typed)
        return [app_commands.Choice(name=name, value=name) for name in names[:25]]
