"""The signs that join the terms of a roll."""

import operator
from collections.abc import Callable, Mapping

from engine.refusal import Refusal

MAX_PRODUCT = 10**15


def _multiply(left: int, right: int) -> int:
    # Past this a total cannot be stored, charted or read.
    if abs(product := left * right) > MAX_PRODUCT:
        raise Refusal(f"A product in a roll goes up to {MAX_PRODUCT:,}. Use smaller numbers.")
    return product


def _divide(dividend: int, divisor: int) -> int:
    if not divisor:
        raise Refusal("That divides by zero. Change the divisor.")
    return dividend // divisor


OPERATORS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "×": _multiply,
    "/": _divide,
}
