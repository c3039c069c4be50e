"""Characters in and out of files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from pydantic_core import to_json

from bot.actions import roster
from bot.actions.action import action
from bot.actions.games import GAMES, GURPS
from bot.actions.outcome import Outcome, View, Who, outcome_of, parts
from bot.actions.study import Study
from bot.actions.table import Table
from bot.actions.waiting import needs_approval
from bot.store import vetting
from bot.store.books import LAYOUTS
from bot.store.database import Access
from bot.store.plain import from_plain, to_plain
from bot.store.records import Character
from bot.store.shelves import Row
from engine.gurps import editing, printing
from engine.gurps.printing import Printout
from engine.gurps.sheet import Sheet
from engine.names import fold, new_name
from engine.refusal import Refusal
from engine.sheets.documents import read_document
from engine.sheets.files import read_sheet

FORMAT = "hardknocks-character"
VERSION = 1
# Sneaks and reactions stay behind: they are the GM's secrets.
_RECORDS = ("bodies", "ledger", "assessments", "harm")
# Sessions and scenes are numbered within one campaign, and would mean others in the next.
_OF_ITS_CAMPAIGN: dict[str, Row] = {"ledger": {"claims": []}}


@dataclass(frozen=True)
class Upload:
    """A character read from a file, as plain data, since it may have to wait for a GM."""

    name: str | None
    game: str
    sheet: Any
    notes: tuple[str, ...] = ()
    records: Mapping[str, list[Row]] = field(default_factory=dict)
    campaign: str | None = None


@dataclass(frozen=True)
class Imported(Outcome):
    """A character came from a file. `behind` is what they have earned that the file lacks."""

    who: Who
    new: bool
    counts: tuple[tuple[str, int], ...]
    notes: tuple[str, ...]
    behind: Printout = field(default_factory=Printout)


@dataclass(frozen=True)
class Download(View):
    """A file for the caller alone."""

    about: str
    filename: str
    content: Any


def read_upload(data: bytes) -> Upload:
    """Read any character file by its content. This is slow, so it belongs off the event loop."""
    document = read_document(data)
    if isinstance(document, dict) and str(document.get("format")).startswith("hardknocks"):
        return _read_export(document)
    reading = read_sheet(document)
    return Upload(reading.name, GURPS.key, to_plain(reading.sheet), reading.notes)


def must_be_format(document: Mapping[str, Any], wanted: str, newest: int) -> None:
    """Refuse an export of another kind, or from a later release."""
    if document.get("format") != wanted:
        raise Refusal(
            f"That file is not a {wanted.removeprefix('hardknocks-')} export. "
            "A character's file goes to /char import, and a campaign's to /campaign import."
        )
    if document.get("version") not in range(1, newest + 1):
        raise Refusal("That file was exported by a newer Hardknocks. Ask this bot's host to upgrade.")


def _read_export(document: dict[str, Any]) -> Upload:
    must_be_format(document, FORMAT, VERSION)
    try:
        upload = from_plain(Upload, vetting.visible(document))
        game = GAMES[upload.game]
        game.sound(from_plain(game.sheet_type, upload.sheet))
        for name, rows in upload.records.items():
            for row in rows:
                vetting.vetted(_RECORDS[_RECORDS.index(name)], row | {"character_id": ""})
    except (ValidationError, KeyError, ValueError):
        raise Refusal("That export is damaged, or was edited by hand. Export the character again.") from None
    return upload


@action("char import", own=True)
def import_character(table: Table, upload: Upload, name: str | None = None, npc: bool = False) -> Imported:
    """Make a character from a file, or update the one of that name. An update keeps the ledger and injuries."""
    if npc:
        table.must_be_gm("import an NPC")
    if not (name := name or upload.name):
        raise Refusal("The file gives the character no name. Import it again with the name option.")
    game = GAMES[upload.game]
    sheet = from_plain(game.sheet_type, upload.sheet)
    old = next((it for it in roster.called(table, new_name(name), game) if table.controls(it) and it.npc == npc), None)
    if old is None:
        name = roster.free_name(table, name)
        roster.must_have_room(table, None if npc else table.me)
    needs_approval(table, f"import {name} from a file ({_counted(sheet)})", old)
    behind = Printout()
    if old is None:
        character = roster.enrol(table, name, game, sheet, npc=npc)
        _restore_records(table, character, upload)
    else:
        character = old
        if isinstance(sheet, Sheet):
            sheet, behind = _keeping_advances(table, old, sheet)
        game.save(table, old, sheet)
    return Imported(table.who(character), old is None, _counts(sheet), upload.notes, behind)


def _counts(sheet: object) -> tuple[tuple[str, int], ...]:
    if not isinstance(sheet, Sheet):
        return ()
    spells = sum(it.spell for it in sheet.skills) + sum(it.spell for it in sheet.techniques)
    skills = len(sheet.abilities.pairs()) - spells
    return ("skill", skills), ("spell", spells), ("trait", len(sheet.qualities)), ("weapon", len(sheet.weapons))


def _counted(sheet: object) -> str:
    return ", ".join(f"{noun}s: {count}" for noun, count in _counts(sheet)) or "a whole sheet"


def _keeping_advances(table: Table, old: Character, new: Sheet) -> tuple[Sheet, Printout]:
    advanced = {slug for (_, slug), page in table.books.ledger.where("character_id", old.id).items() if page.advances}
    sheet, behind = editing.keep_advances(GURPS.sheet(table, old), new, advanced)
    return sheet, printing.some(sheet, table.rules, (), behind)


def _restore_records(table: Table, character: Character, upload: Upload) -> None:
    for name, rows in upload.records.items():
        layout, local = LAYOUTS[name], {} if upload.campaign == table.books.id else _OF_ITS_CAMPAIGN.get(name, {})
        for row in (it | local | {"character_id": character.id} for it in rows):
            table.books.shelf(name)[layout.key_of(row)] = layout.value(row)


def exported(table: Table, character: Character) -> dict[str, Any]:
    """Write a character as plain data, whole."""
    records = {}
    for name in _RECORDS:
        shelf = table.books.shelf(name)
        rows = (shelf.layout.row(*item) for item in shelf.where("character_id", character.id).items())
        records[name] = [{column: it for column, it in row.items() if column != "character_id"} for row in rows]
    taught = [row for row in records["ledger"] if row["teaching"] is not None]
    if taught and not table.is_gm:
        lessons = _lessons_from_npcs(table, character)
        for row in (it for it in taught if it["slug"] in lessons):
            row["teaching"] = None  # an NPC's number; the hours stay, and wait for the next teacher
    sheet = to_plain(GAMES[character.game].sheet(table, character))
    upload = Upload(character.name, character.game, sheet, (), records, table.books.id)
    return {"format": FORMAT, "version": VERSION, **to_plain(upload)}


def _lessons_from_npcs(table: Table, character: Character) -> set[str]:
    entries = table.books.journal.page(table.number, table.number, character.id)
    studies = parts([outcome_of(it) for it in entries if it.kind == Study.__name__], Study)
    return {fold(it.progress.page.name) for it in studies if it.teacher and it.teacher.npc}


@action("char export", access=Access.SNAPSHOT)
def export_character(table: Table, character: str | None = None) -> Download:
    """Save a character to a file."""
    found = roster.mine(table, character)
    about = f"{found.name}, with ledger and injuries. /char import reads it back."
    return Download(about, f"{found.name}.hardknocks.json", to_json(exported(table, found), indent=1))
