"""Dice notation: text in, a tree out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput

from engine.dice.arithmetic import OPERATORS
from engine.refusal import Refusal
from engine.text import limited, plain, quoted

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_NUMBER = 1_000_000_000

_POOL = re.compile(r"(?:(\d+)d(\d+|%)?|d(\d+|%))(!?)(?:(kh|kl|k|dh|dl)(\d+))?(!?)")
_GRAMMAR = rf"""
    start: sum [COMPARISON sum] [DIVISOR] [TAG]
    ?sum: product (ADD product)* -> chain
    ?product: signed (MULTIPLY signed)* -> chain
    ?signed: atom | ADD atom -> sign
    ?atom: POOL -> pool | NUMBER -> number | SYMBOL -> symbol | "(" sum ")" -> bracket

    POOL.2: /{_POOL.pattern}/
    NUMBER: /\d+/
    SYMBOL: /(swing|sw|thrust|thr)(?![a-wyz])/
    ADD: /[+-]/
    MULTIPLY.2: /[x*\/]/
    COMPARISON: /[<>]=/
    DIVISOR: /\( ?(\d*[.,])?\d+ ?\)/
    TAG: /[a-z].*/
    %ignore " "
"""


@dataclass(frozen=True)
class Pool:
    """Like dice rolled together. `drop` leaves out so many of the lowest, or of the highest if negative."""

    count: int
    sides: int
    text: str
    drop: int = 0
    explodes: bool = False


@dataclass(frozen=True)
class Symbol:
    """A word that stands for dice which only the game knows: `sw` or `thr`."""

    name: str


@dataclass(frozen=True)
class Bracket:
    """A term in brackets."""

    inside: Term


@dataclass(frozen=True)
class Chain:
    """Terms joined from left to right by `+`, `-`, `×` or `/`. With no first term, it starts from zero."""

    first: Term | None
    rest: tuple[tuple[str, Term], ...]


Term = int | Pool | Symbol | Bracket | Chain


@dataclass(frozen=True)
class Expression:
    """A term, and whatever followed it. The divisor and the tag are passed on for the game to read."""

    text: str
    term: Term
    comparison: str | None = None
    target: Term | None = None
    divisor: float | None = None
    tag: str = ""


def leaves(term: Term | None) -> Iterator[int | Pool | Symbol]:
    """Walk a term's numbers, pools and symbols."""
    if isinstance(term, Chain):
        yield from leaves(term.first)
        for _, operand in term.rest:
            yield from leaves(operand)
    elif isinstance(term, Bracket):
        yield from leaves(term.inside)
    elif term is not None:
        yield term


def count_dice(term: Term | None) -> int:
    """Count the dice in a term, before any explode."""
    return sum(leaf.count for leaf in leaves(term) if isinstance(leaf, Pool))


def is_constant(term: Term | None) -> bool:
    """Tell whether a term is only arithmetic."""
    return all(isinstance(leaf, int) for leaf in leaves(term))


def too_many_dice() -> Refusal:
    """Word the limit on dice."""
    return Refusal(f"One roll holds at most {MAX_DICE:,} dice, counting those that explode. Roll fewer.")


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    """Read a dice expression, all of it, or refuse."""
    text = limited(plain(text), "dice expression", MAX_LENGTH).lower()
    if text.count("(") > MAX_DEPTH and max(accumulate((c == "(") - (c == ")") for c in text)) > MAX_DEPTH:
        raise Refusal(f"Brackets go at most {MAX_DEPTH} deep. Take some out.")
    try:
        parts: Any = _parser().parse(text)
    except UnexpectedInput as error:
        ended = getattr(getattr(error, "token", None), "type", "") == "$END"
        cause = "it stops too soon" if ended else f"{quoted(text[error.pos_in_stream :])} does not fit there"
        raise Refusal(f"{quoted(text)} is not dice: {cause}. Write it like 3d, 2d+1 cut, 4d6kh3 or 3d6<=12.") from None
    term, comparison, target, divisor, tag = parts
    if count_dice(term) > MAX_DICE:
        raise too_many_dice()
    if not is_constant(target):
        raise Refusal(f"The right side of {comparison} must be a number, as in 3d6<=12. For two rolls, use /contest.")
    if "/" in text:
        _rehearse(term)
        _rehearse(target)
    by = float(divisor.strip("( )").replace(",", ".")) if divisor else None
    return Expression(text, term, comparison and str(comparison), target, by, str(tag or ""))


def _rehearse(term: Term | None) -> int | None:
    """Do the arithmetic that needs no dice, so that a division by zero is refused before any is rolled."""
    if isinstance(term, Bracket):
        return _rehearse(term.inside)
    if not isinstance(term, Chain):
        return term if isinstance(term, int) else None
    total = 0 if term.first is None else _rehearse(term.first)
    for sign, operand in term.rest:
        known = _rehearse(operand)
        result = None if known is None else OPERATORS[sign](total or 0, known)
        total = None if total is None else result
    return total


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Tree(), maybe_placeholders=True)


class _Tree(Transformer[Token, Any]):
    def start(self, parts: list[Any]) -> list[Any]:
        return parts

    def chain(self, parts: list[Any]) -> Any:
        if len(parts) == 1:
            return parts[0]
        operators = ("×" if operator in "x*" else str(operator) for operator in parts[1::2])
        return Chain(parts[0], tuple(zip(operators, parts[2::2], strict=True)))

    def sign(self, parts: list[Any]) -> Chain:
        return Chain(None, ((str(parts[0]), parts[1]),))

    def bracket(self, parts: list[Term]) -> Bracket:
        return Bracket(parts[0])

    def symbol(self, parts: list[Token]) -> Symbol:
        return Symbol("sw" if parts[0].startswith("sw") else "thr")

    def number(self, parts: list[Token]) -> int:
        if (number := int(parts[0])) > MAX_NUMBER:
            raise Refusal(f"Numbers in a roll go up to {MAX_NUMBER:,}. Use a smaller one.")
        return number

    def pool(self, parts: list[Token]) -> Pool:
        return _pool(str(parts[0]))


@lru_cache(maxsize=256)
def _pool(text: str) -> Pool:
    ((many, sides_after_count, sides_alone, bang, selector, some, late_bang),) = _POOL.findall(text)
    count, sides = int(many or 1), int((sides_after_count or sides_alone or "6").replace("%", "100"))
    explodes = bool(bang or late_bang)
    if not count:
        raise Refusal(f"{quoted(text)} rolls no dice. Roll at least one.")
    if not 1 + explodes <= sides <= MAX_SIDES:
        raise Refusal(f"{quoted(text)} cannot be rolled: give such a die {1 + explodes} to {MAX_SIDES:,} sides.")
    dropped = count - int(some) if selector.startswith("k") else int(some or 0)
    if not 0 <= dropped < count:
        raise Refusal(f"{quoted(text)} must keep from 1 to {count:,} of its dice.")
    return Pool(count, sides, text, -dropped if selector in ("kl", "dh") else dropped, explodes)
