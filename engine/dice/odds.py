"""Exact chances of dice, by counting the ways that they can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from math import comb
from typing import Generic, TypeVar

from engine.dice.arithmetic import OPERATORS
from engine.dice.notation import Bracket, Chain, Pool, Term
from engine.dice.rolling import value
from engine.dice.source import Dice
from engine.refusal import Refusal

T = TypeVar("T", bound=Hashable)
U = TypeVar("U", bound=Hashable)

# Steps of arithmetic that one question may take: a few tenths of a second.
_BUDGET = 600_000


@dataclass(frozen=True)
class Odds(Generic[T]):
    """How many ways each result can come about."""

    ways: Mapping[T, int]

    def chances(self) -> dict[T, Fraction]:
        total = sum(self.ways.values())
        return {result: Fraction(ways, total) for result, ways in self.ways.items()}

    def chance(self, holds: Callable[[T], bool]) -> Fraction:
        return Fraction(sum(ways for result, ways in self.ways.items() if holds(result)), sum(self.ways.values()))

    def map(self, change: Callable[[T], U]) -> "Odds[U]":
        changed: Counter[U] = Counter()
        for result, ways in self.ways.items():
            changed[change(result)] += ways
        return Odds(changed)

    def pair(self, other: "Odds[U]") -> "Odds[tuple[T, U]]":
        """Roll two independent things."""
        return Odds({(a, b): ways * more for a, ways in self.ways.items() for b, more in other.ways.items()})


def odds(term: Term) -> Odds[int]:
    """Count the ways to each total of a term, or refuse before any step that would be too costly."""
    return _Counter().count(term)


def mean(totals: Odds[int]) -> Fraction:
    """Give the average total."""
    return Fraction(sum(total * ways for total, ways in totals.ways.items()), sum(totals.ways.values()))


class _Counter:
    def __init__(self) -> None:
        self._left = _BUDGET

    def _spend(self, steps: int) -> None:
        self._left -= steps
        if self._left < 0:
            raise Refusal("Those odds are too costly to work out exactly. Ask about fewer dice, or smaller ones.")

    def count(self, term: Term) -> Odds[int]:
        match term:
            case Pool(explodes=True):
                raise Refusal("Exploding dice have no highest total, so their odds cannot be listed. Leave out the !.")
            case Pool(count, sides, drop=0):
                self._spend(count * count * sides // 2)
                return _sum_of(count, sides)
            case Pool(count, sides, drop=drop):
                self._spend(count * count * sides * sides * (count - abs(drop)) // 4)
                return _kept(count, sides, drop)
            case Bracket(inside):
                return self.count(inside)
            case Chain(first, rest):
                totals = self.count(0 if first is None else first)
                for sign, operand in rest:
                    totals = self._combine(totals, sign, self.count(operand))
                return totals
        return Odds({value(term): 1})

    def _combine(self, left: Odds[int], sign: str, right: Odds[int]) -> Odds[int]:
        self._spend(3 * len(left.ways) * len(right.ways))
        return left.pair(right).map(lambda pair: OPERATORS[sign](*pair))


def _sum_of(count: int, sides: int) -> Odds[int]:
    ways = [1]
    for _ in range(count):
        # One more die makes each count the sum of a window of the old ones.
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [late - early for early, late in zip(running, running[sides:], strict=False)]
    return Odds(dict(enumerate(ways, count)))


def _kept(count: int, sides: int, drop: int) -> Odds[int]:
    """Deal the dice out face by face, best face first, adding up only those that are kept."""
    keep = count - abs(drop)
    states: dict[tuple[int, int], int] = {(0, 0): 1}
    for face in range(sides, 0, -1) if drop > 0 else range(1, sides + 1):
        after: dict[tuple[int, int], int] = defaultdict(int)
        for (dealt, total), ways in states.items():
            for more in range(count - dealt + 1):
                counted = max(0, min(more, keep - dealt))
                after[dealt + more, total + face * counted] += ways * comb(count - dealt, more)
        states = after
    return Odds({total: ways for (dealt, total), ways in states.items() if dealt == count})


class _OutOfDice(Exception):
    def __init__(self, count: int, sides: int) -> None:
        self.count, self.sides = count, sides


class _Scripted(Dice):
    def __init__(self, totals: tuple[int, ...]) -> None:
        self._totals = iter(totals)

    def roll(self, count: int, sides: int, purpose: str) -> tuple[int, ...]:
        if (total := next(self._totals, None)) is None:
            raise _OutOfDice(count, sides)
        return (total,)


def explore(rule: Callable[[Dice], T]) -> dict[T, Fraction]:
    """Find the chance of each result of a rule by running it on every total that its throws can show.

    This keeps odds true to the rule itself. The rule must end, and must read only the sum of each throw.
    """

    def branches(totals: tuple[int, ...], chance: Fraction) -> Iterator[tuple[T, Fraction]]:
        try:
            yield rule(_Scripted(totals)), chance
        except _OutOfDice as wanted:
            for total, likely in _sum_of(wanted.count, wanted.sides).chances().items():
                yield from branches((*totals, total), chance * likely)

    found: dict[T, Fraction] = defaultdict(Fraction)
    for result, chance in branches((), Fraction(1)):
        found[result] += chance
    return dict(found)
