"""A person's own data, across every campaign."""

import json
from dataclasses import dataclass

from bot.actions import roster
from bot.actions.action import Press, action
from bot.actions.character_files import Download, exported
from bot.actions.outcome import Erased, View
from bot.actions.questions import AreYouSure
from bot.actions.table import Table
from bot.store import campaigns
from bot.store.database import Access
from bot.store.journal import Entry, Images
from bot.store.plain import to_json, to_plain
from bot.store.records import Member


@dataclass(frozen=True)
class Forgotten(View):
    """A person's data is gone."""

    campaigns: int
    characters: int


@action("privacy export", access=Access.SNAPSHOT, wide=True)
def export(table: Table) -> Download:
    """Save all that is kept about the caller. It holds what they typed, and no result that was secret."""
    found = [_kept_in(table, it) for it in campaigns.joined_by(table.database, table.caller.discord_id)]
    table.opened = None
    document = {"format": "hardknocks-person", "version": 1, "discord_id": table.caller.discord_id, "campaigns": found}
    return Download("All that this bot keeps about you.", "my-data.hardknocks.json", document)


def _kept_in(table: Table, campaign_id: str) -> dict[str, object]:
    books = table.open(campaign_id, lock=False)
    made = (it for it in books.journal.touching(table.me) if it.member_id == table.me)
    return {
        "name": table.campaign.name,
        "gm": table.is_gm,
        "characters": [exported(table, it) for it in roster.visible(table) if it.owner_id == table.me],
        "macros": [to_plain(it) for it in books.macros.where("member_id", table.me).values()],
        "entries": [{"at": it.at, "action": it.action, "inputs": json.loads(it.inputs)} for it in made],
    }


@action("privacy delete", access=Access.READ)
def ask_to_erase(table: Table) -> AreYouSure:
    """Ask before erasing the caller."""
    return AreYouSure(
        "This deletes your characters, macros and notes from every campaign, for good, and ends your GM rights. "
        "/privacy export saves a copy first.",
        erase.button("Confirm"),
    )


@action("privacy delete-press", wide=True, press=Press.ONCE)
def erase(table: Table) -> Forgotten:
    """Erase the caller from every campaign."""
    joined = campaigns.joined_by(table.database, table.caller.discord_id)
    characters = sum(_erase_from(table, campaign_id) for campaign_id in joined)
    table.opened = None
    return Forgotten(len(joined), characters)


def _erase_from(table: Table, campaign_id: str) -> int:
    books = table.open(campaign_id)
    if (me := books.member_id) is None:
        return 0
    living = set(books.characters.where("owner_id", me))
    # A character that they deleted lives on in the journal, for undo. One that they gave away is another's.
    images = (image for entry in books.journal.touching(me) for image in entry.images if image.table == "characters")
    once_theirs = {str(image.key[0]) for image in images if image.row and image.row["owner_id"] == me}
    theirs = living | (once_theirs - books.characters.keys())
    for entry in books.journal.touching(me, theirs):
        _scrub(table, entry, {me, *theirs})
    for character_id in living:
        books.drop_character(character_id)
    for macro in books.macros.where("member_id", me):
        del books.macros[macro]
    for key in [key for key, wait in books.waits.items() if any(it in to_json(wait) for it in (me, *theirs))]:
        del books.waits[key]
    books.seats.pop(me, None)
    books.members[me] = Member(None)
    books.write()
    books.sheets.erase(theirs)
    return len(living)


def _scrub(table: Table, entry: Entry, ids: set[str]) -> None:
    """Blank an entry. The before-images of other people's records stay, so that undo still sees its conflicts."""

    def personal(text: str) -> bool:
        return any(it in text for it in ids)

    characters = table.books.characters
    kept = tuple(
        image
        for image in entry.images
        if image.table == "fights"
        or (image.table == "characters" and image.key[0] in characters.keys() - ids)
        or not personal(to_json(image))
    )
    values = {"before": to_json(kept, Images) if kept else None}
    if entry.member_id in ids or personal(entry.outcome) or len(kept) < len(entry.images):
        values |= {"inputs": "{}", "kind": Erased.__name__, "outcome": "{}", "dice": "[]"}
    table.books.journal.rewrite([entry.number], **values)
