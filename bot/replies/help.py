"""Help, from the commands' own descriptions and examples."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.replies.card import Card, card
from bot.replies.markup import INDENT, bold, code, italic
from engine.names import Names


@dataclass(frozen=True)
class Usage:
    """One command, as the command tree knows it. Each option is a name, a description and whether it is required."""

    name: str
    description: str
    example: str
    topic: str
    options: tuple[tuple[str, str, bool], ...]


def topics(commands: Sequence[Usage]) -> Names[list[Usage]]:
    """Index the commands by topic, by group and by their own names."""
    found: dict[str, list[Usage]] = {}
    for names in zip(*((it.topic, it.name.split()[0], it.name) for it in commands), strict=True):
        for name in names:
            found.setdefault(name, [it for it, own in zip(commands, names, strict=True) if own == name])
    return Names(found.items())


def first_steps(commands: Sequence[Usage]) -> Card:
    return card(
        bold("Start a group in three steps"),
        f"1️⃣ The GM: {code('/campaign start name:Niyala')}",
        f"2️⃣ Each player: {code('/char create name:Kestrel stats:DX 12; Stealth 12')}, or {code('/char import')}",
        f"3️⃣ Roll {code('/roll what:Stealth -2')} and press {bold('Earn')}.",
        "",
        f"{code('/undo')} takes back a slip. Dice such as {code('/roll what:3d')} need no set-up.",
        f"For Luck & Skill, step 2 is {code('/luck create')} and step 3 is {code('/luck act')}.",
        "",
        f"More: {code('/help topic:')} with a command, or {', '.join(dict.fromkeys(it.topic for it in commands))}.",
        private=True,
    )


def topic(commands: Sequence[Usage], typed: str) -> Card:
    found = topics(commands).find(typed.lstrip("/"), "There is no command or topic", "Plain /help lists the topics.")
    lines = [line for it in found for line in (f"{bold(f'/{it.name}')} {it.description}", INDENT + code(it.example))]
    options = found[0].options if len(found) == 1 else ()
    return card(
        lines, (f"{bold(name) if needed else italic(name)}: {about}" for name, about, needed in options), private=True
    )
