"""Whatever goes on only when someone presses a button: a GM's leave, a defence, a roll asked for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic_core import to_jsonable_python

from bot.actions import actors, roster
from bot.actions.action import ACTIONS, Action, Press, action
from bot.actions.outcome import Outcome, View
from bot.actions.settings import APPROVAL
from bot.actions.table import Table
from bot.store.database import Access
from bot.store.plain import from_plain, to_plain
from bot.store.records import Character, Wait, new_id
from engine.refusal import Refusal
from engine.settings import Switch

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


class NeedsLeave(Exception):
    """Stops a player's action, after its checks and before it rolls or writes, until a GM allows it."""

    def __init__(self, about: str, character: Character | None, *, adjustable: bool) -> None:
        self.about, self.character, self.adjustable = about, character, adjustable


def needs_leave(table: Table, about: str, character: Character | None, *, adjustable: bool = False) -> None:
    """Go on only for a GM, or with a GM's leave."""
    if not table.is_gm and not table.allowed_for:
        raise NeedsLeave(about, character, adjustable=adjustable)


def needs_approval(table: Table, about: str, character: Character | None) -> None:
    """Go on only with a GM's leave, if the campaign asks for that."""
    if APPROVAL.of(table.rules) is Switch.ON:
        needs_leave(table, about, character)


@dataclass(frozen=True)
class Leave:
    """A player's action, held until a GM answers."""

    action: str
    inputs: Mapping[str, Any]
    member_id: str
    character_id: str | None
    about: str


@dataclass(frozen=True)
class LeaveAsked(Outcome):
    """A player waits for a GM."""

    key: str
    member_id: str
    about: str
    adjustable: bool = False


@dataclass(frozen=True)
class LeaveDenied(Outcome):
    """A GM said no."""

    member_id: str
    about: str


def ask_leave(table: Table, held: Action[...], inputs: Mapping[str, Any], needs: NeedsLeave) -> LeaveAsked:
    """Hold an action that needs a GM's leave, and call the GMs."""
    assert not table.books.images(), f"{held.name} wrote before it asked for leave"
    character = needs.character
    leave = Leave(held.name, to_jsonable_python(inputs), table.me, character.id if character else None, needs.about)
    key = wait(table, leave, needs.about, involves=[character] if character else [])
    table.ping(table.gms)
    return LeaveAsked(key, table.person(table.me), needs.about, needs.adjustable)


def grant(table: Table, leave: Leave, **changes: Any) -> Outcome:
    """Run a held action with its player's rights, checking everything afresh."""
    held = ACTIONS[leave.action]
    table.ping([leave.member_id])
    return held(table.on_behalf_of(leave.member_id, leave.character_id), **held.typed(leave.inputs) | changes)


@action("allow", gm=True, press=Press.ANSWERS)
def allow(table: Table, key: str) -> Outcome:
    """Let a player's request go ahead."""
    return grant(table, claim(table, key, Leave))


@action("deny", gm=True, press=Press.ANSWERS)
def deny(table: Table, key: str) -> LeaveDenied:
    """Turn a player's request down."""
    leave = claim(table, key, Leave)
    table.ping([leave.member_id])
    return LeaveDenied(leave.member_id, leave.about)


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
        awaited.append(Awaited(fight.beat, f"{books.characters[fight.turn].name}'s turn", owners([fight.turn])))
    return Pending(tuple(sorted(awaited, key=lambda it: (it.entry, it.about))))
