"""Whatever goes on only when someone presses a button: a GM's leave, a defence, a roll asked for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from bot.actions import actors, roster
from bot.actions.action import action
from bot.actions.outcome import View
from bot.actions.table import Table
from bot.store.database import Access
from bot.store.plain import from_plain, to_plain
from bot.store.records import Character, Wait, new_id
from engine.refusal import Refusal

T = TypeVar("T")

MOST_WAITING = 500


def wait(
    table: Table,
    state: object,
    about: str,
    *,
    involves: Iterable[Character] = (),
    awaits: Iterable[Character] = (),
    secret: bool = False,
    key: str | None = None,
) -> str:
    """Leave something for later, and give the key that its buttons must carry."""
    if len(table.books.waits) >= MOST_WAITING:
        raise Refusal(f"At most {MOST_WAITING} things can be waiting. Answer some from /pending.")
    involved, awaited = (tuple(character.id for character in group) for group in (involves, awaits))
    key = key or new_id()
    table.books.waits[key] = Wait(type(state).__name__, about, to_plain(state), table.number, involved, awaited, secret)
    return key


def waiting(table: Table, kind: type[T]) -> dict[str, T]:
    """Give all that waits of one kind, by key."""
    return {key: from_plain(kind, it.state) for key, it in table.books.waits.items() if it.kind == kind.__name__}


def claim(table: Table, key: str, kind: type[T], *, joined: bool = True) -> T:
    """Take what was waiting, so that a second press finds nothing. A refusal later in the action puts it back."""
    found = table.books.waits.pop(key, None)
    if found is None or found.kind != kind.__name__:
        raise Refusal("That has been answered already, or was undone. /pending shows what still waits.")
    table.follow(found.entry, joined=joined)
    return from_plain(kind, found.state)


@dataclass(frozen=True)
class Awaited:
    """One thing that waits, and for whom."""

    entry: int
    about: str
    member_ids: tuple[str, ...]


@dataclass(frozen=True)
class Pending(View):
    """All that waits, oldest first."""

    awaited: tuple[Awaited, ...]


@action("pending", access=Access.READ)
def pending(table: Table) -> Pending:
    """List what is waiting for whom."""
    books = table.books

    def owners(character_ids: Iterable[str]) -> tuple[str, ...]:
        found = (roster.by_id(table, it).owner_id for it in character_ids if it in books.characters)
        return tuple(map(table.person, dict.fromkeys(filter(None, found)) or table.gms))

    waits = (it for it in books.waits.values() if table.is_gm or not it.secret)
    awaited = [Awaited(it.entry, it.about, owners(it.awaits)) for it in waits]
    if (fight := actors.fight(table)) and fight.turn:
        awaited.append(Awaited(fight.entry, f"{books.characters[fight.turn].name}'s turn", owners([fight.turn])))
    return Pending(tuple(sorted(awaited, key=lambda it: (it.entry, it.about))))
