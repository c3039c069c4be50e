"""Whole campaigns in and out of files, which is also how one moves to another database."""

import gzip
import zlib
from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa
from pydantic_core import from_json, to_json

from bot.actions.action import ACTIONS, action
from bot.actions.campaign import CampaignBound, bind, claim_place, place_of
from bot.actions.character_files import Download, must_be_format
from bot.actions.games import GAMES
from bot.actions.outcome import outcome_of
from bot.actions.settings import SETTINGS
from bot.actions.table import Table
from bot.store import campaigns, plain, vetting
from bot.store.database import Access
from bot.store.journal import Entry
from bot.store.records import Scope, new_id
from bot.store.shelves import Row
from engine.refusal import Refusal
from engine.sheets.documents import MAX_BYTES, decode, must_fit

FORMAT = "hardknocks-campaign"
VERSION = 1
_PACKED_ABOVE = MAX_BYTES // 2
_LARGEST_UNPACKED = 100 * 2**20
_DAMAGED = "That campaign file is cut off, damaged or edited by hand. Export the campaign again."


@dataclass(frozen=True)
class Archive:
    """A campaign's vetted rows."""

    rows: dict[str, list[Row]] = field(repr=False)


@action("campaign export", access=Access.SNAPSHOT, gm=True)
def export_campaign(table: Table) -> Download:
    """Save the campaign, secrets and all, to a file."""
    document = {"format": FORMAT, "version": VERSION, "tables": campaigns.dump(table.books.connection, table.books.id)}
    about = f"{table.campaign.name}, secrets and all, so keep it from the players. /campaign import reads it back."
    return Download(about, f"{table.campaign.name}.hardknocks-campaign.json", document)


def packed(download: Download) -> tuple[str, bytes]:
    """Write a download's file, compressed if it is large. This is slow, so it belongs off the event loop."""
    data = download.content if isinstance(download.content, bytes) else to_json(download.content)
    return (f"{download.filename}.gz", gzip.compress(data)) if len(data) > _PACKED_ABOVE else (download.filename, data)


def read_archive(data: bytes) -> Archive:
    """Read and vet a campaign file. This is slow, so it belongs off the event loop."""
    must_fit(len(data))
    try:
        if data.startswith(b"\x1f\x8b"):
            data = zlib.decompressobj(wbits=31).decompress(data, _LARGEST_UNPACKED + 1)
        if len(data) > _LARGEST_UNPACKED:
            raise Refusal(
                f"A campaign file unpacks to at most {_LARGEST_UNPACKED // 2**20} MiB, and that one is larger."
            )
        document = from_json(decode(data))
        must_be_format(document, FORMAT, VERSION)
        tables = vetting.visible(document["tables"])
        rows = {it.name: [vetting.vetted(it.name, row) for row in tables.get(it.name, [])] for it in campaigns.PORTABLE}
        _vet_contents(rows)
    except (ValueError, LookupError, TypeError, AttributeError, zlib.error):
        raise Refusal(_DAMAGED) from None
    return Archive(rows)


def _vet_contents(rows: dict[str, list[Any]]) -> None:
    ((campaign,), (_,)) = rows["campaigns"], rows["clocks"]
    for setting in SETTINGS:
        setting.of(campaign["rules"])
    games = {}
    for row in rows["sheets"]:
        game = games[row["revision"]] = GAMES[row["game"]]
        game.sound(plain.from_json(game.sheet_type, row["data"]))
    if any(games[row["revision"]].key != row["game"] for row in rows["characters"]):
        raise ValueError("a character has another game's sheet")
    for number, entry in enumerate((Entry(**row) for row in rows["journal"]), 1):
        if entry.number != number or (entry.follows or 0) >= number or entry.action not in ACTIONS:
            raise ValueError("the journal is out of order")
        outcome_of(entry)
        entry.throws  # noqa: B018 - reading them is the check
        for image in (it for it in entry.images if it.row is not None):
            vetting.vetted(image.table, image.row or {})


@action("campaign import", wide=True, binds=True)
def import_campaign(table: Table, archive: Archive, where: Scope = Scope.CHANNEL) -> CampaignBound:
    """Make a new campaign here from a file, with the caller as one of its GMs."""
    key, campaign_id = claim_place(table, where), new_id()
    moved = [row | {"guild_id": place_of(table).guild_id} for row in archive.rows["campaigns"]]
    try:
        campaigns.load(table.database, campaign_id, archive.rows | {"campaigns": moved})
    except sa.exc.IntegrityError:
        raise Refusal(_DAMAGED) from None
    table.open(campaign_id)
    return bind(table, key, new=True)
