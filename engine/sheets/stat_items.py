"""The skills, techniques, qualities, weapons and armour in a stat line."""

import re
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from engine.gurps import levels
from engine.gurps.anatomy import Location, read_location
from engine.gurps.checks import read_attribute
from engine.gurps.damage import read_damage, read_type
from engine.gurps.editing import must_not_be_a_stat
from engine.gurps.gear import Armour, Weapon
from engine.gurps.modifiers import readings
from engine.gurps.qualities import Known, Quality
from engine.gurps.sheet import Item, Sheet
from engine.gurps.skills import Default, Difficulty, Node, Skill, Technique, cost, usual_default
from engine.gurps.standard_skills import standard_skill
from engine.gurps.stats import STATS, Stat
from engine.names import Names, fold, new_name
from engine.refusal import Refusal
from engine.text import quoted


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_POINTS = r"(?: ?\[(?P<points>\d{1,4})\*?\])"
_LEVEL = r"(?:(?: ?- ?|:? )(?P<level>\d{1,3}))"
_ARMOUR = _pattern(
    r"(?:dr|damage resistance)(?![a-z])[ :]*([a-z ]*?) ?(\d{1,6})(?: (?:vs\.?|against) (.+?))?(?: ?\[\d+\])?"
)
_WEAPON = _pattern(
    r"(?P<name>[^=]+?) ?= ?(?P<skill>.+?) (?P<damage>(?:\d+d|d\d|(?:sw|swing|thr|thrust)\b|\d+(?= ?[a-z(])).*)"
)
_BOOK_WEAPON = _pattern(r"(?P<name>[^=:]+?) \((?P<skill>\d{1,3})\): (?P<damage>.+)")
_WEAPON_WORD = _pattern(r"(.+) (?:(acc|rof|rcl):? ?(\d{1,4})|(2h))")
_TECHNIQUE = _pattern(rf"(?P<name>.+?) tech/(?P<difficulty>[ah]) (?P<default>.+?){_POINTS}?(?: max (?P<cap>.+))?")
_PRICED_SKILL = _pattern(
    r"(?P<name>.+?) \(?(?P<attribute>[a-z]+)/(?P<difficulty>e|a|h|vh|w)\)?(?P<rest>(?:[-:\[ ].*)?)"
)
_BOOK_SKILL = _pattern(
    r"(?P<name>.+?) \((?P<difficulty>e|a|h|vh|w)\) (?P<attribute>[a-z]+)(?:[+-]\d+)?(?P<rest> ?\[.*)"
)
_FIGURES = _pattern(rf"{_LEVEL}?{_POINTS}?(?:(?: ?- ?| )(?P<late_level>\d{{1,3}}))?")
_NAME_AND_FIGURES = _pattern(r"(?P<name>.+?)(?P<rest>(?:(?: ?- ?|:? )\d{1,3})?(?: ?\[\d+\*?\](?: ?- ?\d{1,3})?)?)")
_QUALITY = _pattern(
    r"(?P<name>.+?)(?: (?P<level>[-+]?\d{1,3}))?"
    r"(?: ?\((?:cr:? ?)?(?P<control>\d\d?)(?: or less)?\))?(?: ?\[[-+]?\d+\*?\])?"
)
_MALFORMED = _pattern(
    r".*=|(?:st|dx|iq|ht|ph|ni|dr|sm|fp|hp|wr|cha|wil)\b|.*\b(?:st|dx|iq|ht|ph|ni|cha|per|will?|tech)/|[\W\d]+$"
)
_KNOWN = Names((quality.value, quality) for quality in Known)
_LEAST_SKILL_LEVEL = 7
_EXAMPLES = "Write items like DX 13; DR 4; Stealth DX/A 14; Bad Temper (12); Pistol = Guns 2d pi acc 2."


@dataclass(frozen=True)
class Typed:
    """One item, and the kind that its heading gave it, if any."""

    text: str
    listed_as: str = ""

    @contextmanager
    def named_in_refusals(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise Refusal(f"Nothing was set, because of {quoted(self.text)}. {refusal}") from None


def reading_order(item: Typed) -> int:
    """Put techniques after the skills that they name, and weapons after both."""
    return 2 if "=" in item.text else int("tech/" in item.text.lower())


def read(sheet: Sheet, item: Typed) -> Item:
    """Read one item that is not a score."""
    text = item.text
    if text.count("(") != text.count(")") or text.count("[") != text.count("]"):
        raise Refusal("Its brackets do not match.")
    if match := _ARMOUR.fullmatch(text):
        return _armour(match)
    if match := _WEAPON.fullmatch(text) or _BOOK_WEAPON.fullmatch(text):
        return _weapon(sheet, match)
    if match := _TECHNIQUE.fullmatch(text):
        return _technique(sheet, match)
    if match := _BOOK_SKILL.fullmatch(text) or _PRICED_SKILL.fullmatch(text):
        return _with_figures(sheet, _priced(sheet, match), match["rest"])
    if _MALFORMED.match(text) or STATS.whole(text) or STATS.whole(text.rpartition(" ")[0]) not in (None, Stat.CHA):
        raise Refusal(_EXAMPLES)
    return _skill_or_quality(sheet, item)


def with_charisma(sheet: Sheet, item: Item, given: Collection[str]) -> Sheet:
    """Turn the books' levels of Charisma into Cha, unless Cha was given too."""
    if isinstance(item, Quality) and fold(item.name) == "charisma" and Stat.CHA not in given:
        return replace(sheet, scores={**sheet.scores, Stat.CHA: 10 + (item.level or 1)})
    return sheet


def _armour(match: re.Match[str]) -> Armour:
    location = read_location(match[1]) if match[1] else None
    if location is Location.RANDOM:
        raise Refusal("Armour sits at a real location, like DR skull 6.")
    return Armour(int(match[2]), location, read_type(match[3]) if match[3] else None)


def _base(sheet: Sheet, typed: str) -> tuple[str, int]:
    """Read `Karate-2` as the full name of what is meant, and a modifier."""
    for name, modifiers in readings(typed):
        if found := sheet.abilities.whole(name) or STATS.whole(name):
            return (found if isinstance(found, str) else found.name), sum(modifiers)
    skill = sheet.abilities.search(name) or standard_skill(name)
    skill = skill or sheet.abilities.find(name, "There is no skill", "Add it to the stat line.")
    return skill.name, sum(modifiers)


def _weapon(sheet: Sheet, match: re.Match[str]) -> Weapon:
    damage, words = match["damage"], dict[str, int]()
    while word := _WEAPON_WORD.fullmatch(damage):
        damage, key, value = word[1], (word[2] or word[4]).lower(), int(word[3] or 1)
        if words.setdefault(key, value) != value or (key != "acc" and not value):
            raise Refusal(f"Give {key} once, and rof and rcl as 1 or more.")
    read_damage(damage)
    skill, modifier = (
        (None, int(match["skill"])) if re.fullmatch("[0-9]{1,3}", match["skill"]) else _base(sheet, match["skill"])
    )
    ranged = "acc" in words or "rof" in words
    figures = words.get("acc", 0), words.get("rof", 1), words.get("rcl", 1)
    return Weapon(new_name(match["name"]), skill, damage.lower(), modifier, ranged, *figures, two_handed="2h" in words)


def _technique(sheet: Sheet, match: re.Match[str]) -> Technique:
    base, default = _base(sheet, match["default"])
    capped_by, cap = _base(sheet, match["cap"]) if match["cap"] else (base, None)
    if capped_by != base or (cap is not None and cap < default):
        raise Refusal(f"Its cap must follow {base} too, and be no lower than its default, like max {base}.")
    difficulty = Difficulty(match["difficulty"].upper())
    return Technique(_ability_name(match["name"]), difficulty, base, default, int(match["points"] or 0), cap)


def _ability_name(typed: str) -> str:
    must_not_be_a_stat(typed)
    return new_name(typed)


def _priced(sheet: Sheet, match: re.Match[str]) -> Skill:
    name, attribute = _ability_name(match["name"]), read_attribute(match["attribute"])
    difficulty = Difficulty(match["difficulty"].upper())
    for known in (sheet.abilities.whole(name), standard_skill(name)):
        if isinstance(known, Skill) and (known.attribute, known.difficulty) == (attribute, difficulty):
            return replace(known, name=_spelled(name, known))
    return Skill(name, attribute, difficulty, defaults=(Default(attribute, usual_default(difficulty)),))


def _spelled(typed: str, known: Skill) -> str:
    """Take the known spelling of a name, unless that would lose its tech level."""
    return typed if "/tl" in typed.lower() else known.name


def _with_figures(sheet: Sheet, skill: Skill, text: str) -> Skill:
    """Give a skill its level, its points, or both."""
    figures = _FIGURES.fullmatch(text)
    if figures is None or not text or (figures["level"] and figures["late_level"]):
        raise Refusal(f"Give one level or the points, like {skill.name} 12 or {skill.name} [4].")
    level, points = figures["level"] or figures["late_level"], figures["points"]
    if level is None:
        if skill.difficulty is None:
            raise Refusal(f"Points need an attribute and a difficulty, like {skill.name} DX/A [{points}].")
        return replace(skill, points=int(points))
    if skill.attribute is None or skill.difficulty is None:
        return replace(skill, points=0, bonus=int(level), difficulty=None)
    relative = int(level) - sheet.need(skill.attribute) - skill.bonus
    below_first_point = (Default(skill.attribute, relative),)
    skill = replace(skill, points=int(points) if points else cost(skill.difficulty, relative))
    if skill.relative_level is None:
        return replace(skill, defaults=below_first_point)
    # A better default from another attribute must not lift the level that was typed.
    if levels.level(sheet, skill, {}) > int(level):
        skill = replace(skill, defaults=())
    return replace(skill, bonus=skill.bonus + int(level) - levels.level(sheet, skill, {}))


def _skill_or_quality(sheet: Sheet, item: Typed) -> Skill | Quality:
    split, quality = _NAME_AND_FIGURES.fullmatch(item.text), _QUALITY.fullmatch(item.text)
    if split is None or quality is None:
        raise Refusal(_EXAMPLES)
    name, rest = split["name"], split["rest"]
    own = sheet.abilities.whole(name)
    if item.listed_as != "quality":
        if isinstance(own, Technique | Node):
            how = "/char tree" if isinstance(own, Node) else f"its points, like {own.name} tech/H Karate-2 [2]"
            raise Refusal(f"Change {own.name} with {how}.")
        if known := own or standard_skill(name):
            return _with_figures(sheet, replace(known, name=_ability_name(_spelled(name, known))), rest)
        if item.listed_as == "skill" or _reads_as_skill(sheet, name, rest):
            return _with_figures(sheet, Skill(_ability_name(name)), rest)
    level, control = (None if quality[part] is None else int(quality[part]) for part in ("level", "control"))
    if control is not None and not 3 <= control <= 18:
        raise Refusal("A self-control number goes from 3 to 18.")
    return Quality(str(_KNOWN.whole(quality["name"]) or new_name(quality["name"])), level, control)


def _reads_as_skill(sheet: Sheet, name: str, figures: str) -> bool:
    """Tell `Basketry 12` or `Basketry-5`, which are skills, from `Magery 2` or `Status -1`, which are not."""
    if _KNOWN.whole(name) or any(fold(quality.name) == fold(name) for quality in sheet.qualities):
        return False
    level = re.match(r"\D*?(?<!\[)(\d+)", figures) if not figures.lstrip().startswith("[") else None
    return level is not None and (figures.startswith("-") or int(level[1]) >= _LEAST_SKILL_LEVEL)
