"""The campaign, its clock, its journal, and what waits."""

from dataclasses import replace

from bot.actions import assess, history, undo, waiting
from bot.actions.campaign import CampaignBound, CampaignGone, CampaignShown, GmChanged, SettingChanged
from bot.actions.history import History, Recalled
from bot.actions.outcome import Erased
from bot.actions.privacy import Forgotten
from bot.actions.questions import AreYouSure, Choices
from bot.actions.sessions import SceneBegun
from bot.actions.undo import InTheWay, Undone
from bot.actions.waiting import LeaveAsked, LeaveDenied, Pending
from bot.replies import faces
from bot.replies.card import Card, Reader, Tone, card, shows, shows_redacted
from bot.replies.markup import bold, channel, code, italic, joined, person, struck
from bot.replies.refusals import refusal
from bot.store.records import Clock, Scope
from engine.text import counted

_MOST_LISTED = 10


@shows
def bound(it: CampaignBound, _reader: Reader) -> Card:
    heading = f"🎲 {bold(it.name)} is played in this {it.scope}"
    if not it.new:
        return card(f"{heading} too.")
    start = f"Players join with {code('/char create')} or {code('/luck create')}. {code('/help')} has the first steps."
    return card(f"{heading}, with {person(it.member_id)} as GM.", start, tone=Tone.GOOD, brief=heading)


@shows
def gm_changed(it: GmChanged, _reader: Reader) -> Card:
    return card(f"{person(it.member_id)} is {'now' if it.gm else 'no longer'} a GM.")


@shows
def setting_changed(it: SettingChanged, _reader: Reader) -> Card:
    return card(f"⚙️ {it.setting} is {bold(f'now {it.value}')}. It was {it.was}.")


def _clock(clock: Clock) -> str:
    scene = joined(f"Scene {clock.scene_number}", clock.scene_name, by=": ")
    return joined(f"{'Session' if clock.playing else 'After session'} {clock.session_number}", scene)


@shows
def scene_begun(it: SceneBegun, _reader: Reader) -> Card:
    idle = None if it.clock.playing else italic("No tests are earned until /session start.")
    return card(f"🎬 {bold(_clock(it.clock))}", idle)


@shows
def campaign_shown(it: CampaignShown, _reader: Reader) -> Card:
    places = ("the whole server" if scope == Scope.SERVER else channel(place) for scope, place in it.places)
    return card(
        joined(f"🎲 {bold(it.name)}", _clock(it.clock)),
        f"GM: {', '.join(map(person, it.gms)) or 'nobody; someone with Manage Server can use /campaign gm'}",
        f"Party: {', '.join(it.party) or 'nobody yet'}",
        f"Played in: {', '.join(places)}",
        (f"{code(name)} {value}" for name, value in it.settings),
    )


@shows_redacted
def choices(asked: Choices, _reader: Reader) -> Card:
    return card(asked.question, buttons=list(asked.buttons), private=True)


@shows
def are_you_sure(it: AreYouSure, _reader: Reader) -> Card:
    return card(it.warning, tone=Tone.BAD, buttons=[it.confirm], private=True)


@shows
def campaign_gone(it: CampaignGone, _reader: Reader) -> Card:
    return card(f"🗑️ The campaign {bold(it.name)} is deleted.", tone=Tone.QUIET)


@shows
def forgotten(it: Forgotten, _reader: Reader) -> Card:
    gone = f"{counted(it.characters, 'character')}, from {counted(it.campaigns, 'campaign')}"
    return card(f"Your data is deleted: {gone}. Messages already in Discord stay there.", private=True)


@shows
def erased(_it: Erased, _reader: Reader) -> Card:
    return card("Erased, at someone's request.", tone=Tone.QUIET)


@shows
def undone(it: Undone, reader: Reader) -> Card:
    mark, verb = (str, "Put back") if it.again else (struck, "Undid")
    lines = [f"↩️ {bold(f'{verb} #{entry.number}')} {mark(faces.summary(entry, reader))}" for entry in it.entries]
    return card(lines, tone=Tone.QUIET, brief=f"↩️ {verb} {', '.join(f'#{entry.number}' for entry in it.entries)}")


@shows
def in_the_way(it: InTheWay, reader: Reader) -> Card:
    more = len(it.entries) - _MOST_LISTED
    shown = refusal(f"#{it.number} cannot be undone alone, since these changed the same records later:")
    shown.lines += [f"{bold(f'#{entry.number}')} {faces.summary(entry, reader)}" for entry in it.entries[:_MOST_LISTED]]
    shown.lines += [italic(f"…and {more} more.")] * (more > 0)
    shown.lines.append("Undo them too, or leave them." + " For a mistyped wound, /amend keeps them." * reader.gm)
    return replace(shown, buttons=[undo.undo_press.button("Undo all", it.ref, it.entries[-1].number)])


@shows_redacted
def history_page(it: History, reader: Reader) -> Card:
    lines = []
    for entry in it.entries:
        summary = faces.summary(entry, reader)
        told = f"{struck(summary)} (undone)" if entry.number in it.undone else summary
        lines.append(f"{bold(f'#{entry.number}')} {person(entry.member_id)} {told}")
    older = [history.older.button("Older", it.entries[-1].number, it.who.id if it.who else None)] if it.more else []
    heading = joined(f"📜 {bold('History')}", it.who and it.who.name, "newest first")
    return card(
        heading, lines or "Nothing yet.", buttons=older, private=True, footer="/history entry: shows one in full"
    )


@shows_redacted
def recalled(it: Recalled, reader: Reader) -> Card:
    table, gm = faces.both_faces(it.outcome, it.ref)
    shown = gm if gm and reader.gm and not it.for_all else table
    footer = joined(f"#{it.number}", it.undone_by and f"undone by #{it.undone_by}")
    return replace(
        shown, buttons=[] if it.undone_by else shown.buttons, footer=footer, private=not it.for_all, replaces=False
    )


@shows
def leave_asked(it: LeaveAsked, _reader: Reader) -> Card:
    adjust = [assess.open_form.button("Set terms", it.key)] if it.adjustable else []
    buttons = [waiting.allow.button("Allow", it.key), *adjust, waiting.deny.button("Deny", it.key)]
    return card(f"⏳ {person(it.member_id)} asks to {it.about}", tone=Tone.GROWTH, buttons=buttons)


@shows
def leave_denied(it: LeaveDenied, _reader: Reader) -> Card:
    return card(f"🚫 The GM denied the request to {it.about}", tone=Tone.QUIET)


@shows
def pending(it: Pending, _reader: Reader) -> Card:
    lines = [
        f"⏳ {bold(f'#{each.entry}')} {each.about} · {', '.join(map(person, each.member_ids))}" for each in it.awaited
    ]
    numbers = list(dict.fromkeys(each.entry for each in it.awaited))[:_MOST_LISTED]
    buttons = [history.recall.button(f"Open #{number}", number) for number in numbers]
    return card(lines or "Nothing is waiting for anyone.", buttons=buttons, private=True)
