"""The stat line: a character as people type one, or paste it from a book or a forum."""

import re
from dataclasses import dataclass, replace

from engine.gurps.editing import sound
from engine.gurps.sheet import Item, Sheet
from engine.gurps.skills import Ability
from engine.names import fold
from engine.refusal import Refusal
from engine.sheets import stat_items
from engine.sheets.stat_scores import read_scores
from engine.text import plain, split_list, visible

MAX_LENGTH = 6_000

_HEADING = re.compile(
    r"(?:(?<=[;\n.,\])])|^) ?(?:(?:primary|secondary|background|basic|other) )?"
    r"(attributes|characteristics|stats|advantages|disadvantages|traits|qualities|perks|quirks|features"
    r"|skills|techniques|spells|weapons|attacks)(?: ?\[[-+\d]+\])? ?(?::|(?=\n))",
    re.IGNORECASE,
)
_SKILL_HEADINGS = ("skills", "techniques", "spells")
_QUALITY_HEADINGS = ("advantages", "disadvantages", "traits", "qualities", "perks", "quirks", "features")
# A full stop after a figure or a bracket ends an item; one after a word may belong to a name.
_FULL_STOP = re.compile(r"(?<=[\d\])])\. (?=\D)")
_DECIMAL_COMMA = re.compile(r"((?:speed|spd):? ?\d+),(\d\d?)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Edit:
    """A sheet after a stat line, and what the line set on it."""

    sheet: Sheet
    scores: tuple[str, ...]
    items: tuple[Item, ...]


def apply(sheet: Sheet, line: str) -> Edit:
    """Apply a whole stat line, or refuse it and name the bad item. The order of items does not matter."""
    scores: dict[str, float | str | None] = {}
    rest: list[stat_items.Typed] = []
    for item in _split(line):
        with item.named_in_refusals():
            if (found := read_scores(item.text)) is None:
                rest.append(item)
            for stat, score in found or ():
                if scores.setdefault(stat, score) != score:
                    raise Refusal(f"{stat} is given twice, with different values. Keep one.")
    sheet = _with_scores(sheet, scores)
    items: dict[tuple[object, str], Item] = {}
    for item in sorted(rest, key=stat_items.reading_order):
        with item.named_in_refusals():
            thing = stat_items.read(sheet, item)
            key = (Ability, fold(thing.name)) if isinstance(thing, Ability) else (type(thing), thing.name.casefold())
            if items.setdefault(key, thing) != thing:
                raise Refusal(f"{thing.name} is given twice, with different values. Keep one.")
            sheet = stat_items.with_charisma(sheet.put(thing), thing, given=scores)
    return Edit(sound(sheet), tuple(scores), tuple(items.values()))


def _with_scores(sheet: Sheet, scores: dict[str, float | str | None]) -> Sheet:
    dice = {stat: score for stat, score in scores.items() if isinstance(score, str)}
    numbers = {stat: score for stat, score in scores.items() if not isinstance(score, str)}
    thrust, swing = dice.get("Thrust", sheet.thrust), dice.get("Swing", sheet.swing)
    return replace(sheet, scores={**sheet.scores, **numbers}, thrust=thrust, swing=swing)


def _split(line: str) -> list[stat_items.Typed]:
    if len(line) > MAX_LENGTH:
        raise Refusal(f"A stat line holds at most {MAX_LENGTH:,} characters. Send the rest with /char set.")
    rows = (plain(re.sub(r"\*\*|__|`|^\s*[-•*] ", "", row)) for row in visible(line).replace("\t", " ").splitlines())
    text = _DECIMAL_COMMA.sub(r"\1.\2", "\n".join(rows))
    first, *sections = _HEADING.split(text)
    items = []
    for heading, body in [("", first), *zip(sections[::2], sections[1::2], strict=True)]:
        listed_as = (
            "skill" if heading.lower() in _SKILL_HEADINGS else "quality" * (heading.lower() in _QUALITY_HEADINGS)
        )
        parts = (part.rstrip(". ") for part in split_list(_FULL_STOP.sub(";", body), ";,\n"))
        items += [stat_items.Typed(plain(part), listed_as) for part in parts if part]
    if not items:
        raise Refusal("That stat line is empty. Write it like DX 12; Stealth 14; High Pain Threshold.")
    return items
