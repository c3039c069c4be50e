"""Contests between two characters or numbers."""

from dataclasses import dataclass

from bot.actions import actors, roster
from bot.actions.action import action
from bot.actions.attempts import Opposed, opposed
from bot.actions.games import GURPS
from bot.actions.leave import needs_leave
from bot.actions.meaning import check_meant
from bot.actions.outcome import Outcome, Who
from bot.actions.rolls import Secrecy, is_for_gm
from bot.actions.table import Table
from bot.store.records import Character
from engine.gurps import checks, contests
from engine.gurps.contests import Kind
from engine.gurps.modifiers import readings
from engine.gurps.standard_skills import STANDARD_SKILLS
from engine.gurps.stats import STATS
from engine.gurps.success import Check
from engine.refusal import Refusal
from engine.text import MAX_NAME, limited, plain, quoted


@dataclass(frozen=True)
class Contested(Outcome):
    """A contest. A side that was only a number has nobody behind it."""

    only_dice = reveals_whole = True
    sides: Opposed
    opponent: Who | None
    secret: bool = False


@action("contest")
def contest(
    table: Table,
    what: str,
    against: str,
    opponent: str | None = None,
    kind: Kind = Kind.OPPOSED,
    character: str | None = None,
    secret: bool = False,
) -> Contested:
    """Roll a contest."""
    is_for_gm(table, Secrecy.GM if secret else None)
    ours, actor = check_meant(table, what, actors.mine(table, character) if character else None)
    if opponent and (other := roster.find(table, opponent, GURPS)).npc and not _anyone_has(against):
        # Asked before the sheet is looked at, so that a player cannot find out what is on it by trying.
        needs_leave(table, f"roll {plain(what)} against {other.name}'s {limited(against, 'name', MAX_NAME)}", actor)
    theirs, defender = other_side(table, against, opponent)
    if actor and defender and actor.id == defender.id:
        raise Refusal(f"{actor.name} is on both sides. Name another opponent, or give a number.")
    rolled = contests.contest(kind, ours, theirs, table.dice, table.rules)
    sides = opposed(table, rolled, actor, defender, secret=secret)
    return Contested(sides, table.acting(defender, secret=secret) if defender else None, secret)


def _anyone_has(typed: str) -> bool:
    *_, (name, _) = readings(typed)
    return bool(checks.number_check(name) or STATS.whole(name) or STANDARD_SKILLS.whole(name))


def other_side(table: Table, against: str, opponent: str | None) -> tuple[Check, Character | None]:
    """Read what the opponent rolls, without letting a refusal tell what is on an NPC's sheet."""
    if opponent is None:
        if number := checks.number_check(against):
            return number, None
        raise Refusal(f"Say whose {quoted(against)} that is, with the opponent option, or give a number.")
    defender = roster.find(table, opponent, GURPS)
    try:
        return checks.check(actors.actor(table, defender), against), defender
    except Refusal:
        if table.controls(defender) or not defender.npc:
            raise
        raise Refusal(
            f"{quoted(against)} cannot be rolled for {defender.name}. Ask a GM what to roll against."
        ) from None
