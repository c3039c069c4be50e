"""Optional rules that a campaign chooses."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Generic, TypeVar

from engine.names import choose

T = TypeVar("T")
E = TypeVar("E", bound=StrEnum)

Rules = Mapping[str, str]
"""A campaign's choices by setting name, as text. A setting that is left out has its default."""


class Switch(StrEnum):
    """A rule that is in use or not."""

    OFF = "off"
    ON = "on"


@dataclass(frozen=True)
class Setting(Generic[T]):
    """One optional rule. The first of its examples is its default, and `str` of a value reads back the same."""

    name: str
    about: str
    read: Callable[[str], T]
    examples: tuple[str, ...]

    def of(self, rules: Rules) -> T:
        return self.read(rules.get(self.name, self.examples[0]))


def one_of(name: str, about: str, choices: type[E]) -> Setting[E]:
    """Make a setting from a fixed set of words."""
    exact = {choice.value: choice for choice in choices}
    return Setting(name, about, lambda text: exact.get(text) or choose(text, choices, f"a value of {name}"), (*exact,))
