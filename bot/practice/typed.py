"""A slash command as a line of text, the way Discord copies one."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from discord import AppCommandOptionType, app_commands

from engine.names import fold
from engine.refusal import Refusal
from engine.text import listed, plain, quoted

Command = app_commands.Command[Any, ..., Any]
Converters = Mapping[AppCommandOptionType, Callable[[str], object]]


@dataclass(frozen=True)
class Typed:
    """A command and its options' values, in the order typed."""

    command: Command
    values: dict[str, str]

    def options(self, converters: Converters) -> dict[str, object]:
        """Turn the text into values, as Discord's client would."""
        known = {it.display_name: it for it in self.command.parameters}
        return {name: _value(known[name], text, converters) for name, text in self.values.items()}


def find_command(commands: Mapping[str, Command], line: str) -> tuple[Command, str]:
    """Find the command that a line begins with, and give the rest of the line."""
    for words in (2, 1):
        parts = line.removeprefix("/").split(None, words)
        if command := commands.get(" ".join(parts[:words]).lower()):
            return command, "".join(parts[words:])
    first = "".join(line.removeprefix("/").split()[:1])
    kin = listed((f"/{name}" for name in commands if name.split()[0] == first), "or")
    raise Refusal(f"Choose {kin}." if kin else f"There is no command {quoted('/' + first)}. Try /help.")


def read(commands: Mapping[str, Command], line: str) -> Typed:
    """Split a line into a command and its options."""
    command, rest = find_command(commands, line)
    names = [it.display_name for it in command.parameters]
    if rest.strip() and not names:
        raise Refusal(f"/{command.qualified_name} takes no options.")
    return Typed(command, split_options(names, rest) if names else {})


def split_options(names: list[str], text: str) -> dict[str, str]:
    """Split `name:value` pairs. A value runs to the next of the names, and the first name may be left out."""
    first, *pairs = re.split(rf"(?:^|\s)({'|'.join(map(re.escape, names))}):", text)
    given = [(names[0], first)] * bool(first.strip()) + list(zip(pairs[::2], pairs[1::2], strict=True))
    values = {name: value.strip() for name, value in given}
    if len(values) < len(given):
        raise Refusal(f"An option is given twice, or is none of these: {listed(names)}.")
    return values


def _value(option: app_commands.Parameter, text: str, converters: Converters) -> object:
    name = option.display_name
    if not text:
        raise Refusal(f"{name} is empty. Give it a value, or leave it out.")
    if option.choices:
        if (choice := next((it.value for it in option.choices if fold(it.name) == fold(text)), None)) is None:
            raise Refusal(f"{name} must be {listed((it.name for it in option.choices), 'or')}.")
        return choice
    simple: Converters = {
        AppCommandOptionType.integer: lambda it: int(plain(it)),
        AppCommandOptionType.number: lambda it: float(plain(it)),
        AppCommandOptionType.boolean: lambda it: {"true": True, "false": False}[it.lower()],
    }
    try:
        return {**simple, **converters}.get(option.type, str)(text)
    except (ValueError, KeyError):
        wanted = {"integer": "a whole number", "boolean": "True or False", "user": "someone here"}.get(
            option.type.name, "a number"
        )
        raise Refusal(f"{name} must be {wanted}, not {quoted(text)}.") from None
