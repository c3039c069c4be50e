"""Exact chances of Luck & Skill's Tests."""

from fractions import Fraction

from engine.dice.odds import odds
from engine.luck.quality import Quality, quality_of
from engine.luck.resolution import AUTOMATIC, Chance, Difficulty, Effort, Values, value_term


def lucky(effort: Effort, chance: Chance, values: Values) -> Fraction:
    """Give the chance of passing a Luck Test."""
    return odds(Effort(effort.sheet).term).pair(odds(value_term(chance, values))).chance(lambda it: it[0] >= it[1])


def qualities(effort: Effort, difficulty: Difficulty, values: Values) -> dict[Quality, Fraction]:
    """Give the chance of each Quality of an Action Test, best first."""
    if difficulty in AUTOMATIC:
        return {AUTOMATIC[difficulty]: Fraction(1)}
    found = odds(effort.term).pair(odds(value_term(difficulty, values))).map(lambda it: quality_of(it[0] - it[1]))
    return dict(sorted(found.chances().items(), key=lambda item: -item[0].step))
