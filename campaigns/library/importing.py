"""Bringing in a list: it is read into draft entries, which the GM corrects and then accepts."""

from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from blackletter.lists.reader import read_file
from blackletter.lists.reading import MAX_BYTES, Reading
from blackletter.rules.outcome import Refusal
from campaigns.library import random_tables
from campaigns.library.editing import edited
from campaigns.library.entries import kept, require_room, written
from campaigns.library.shelves import Shelf, shelf_named, shelves_of
from campaigns.models import LibraryEntry, ListImport
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play


def drafts(campaign_id: int) -> QuerySet[LibraryEntry]:
    return LibraryEntry.objects.filter(campaign_id=campaign_id, draft_line__isnull=False)


@action("import.read", gm=True, undo=False)
def read_list(play: Play, text: str = "") -> None:
    upload = play.files.get("file")
    if not upload and not text.strip():
        raise Refusal("empty", "Paste a list, or choose a file.")
    _draft(play, upload.read(MAX_BYTES + 1) if upload else text.encode(), None, "")


@action("import.read_again", gm=True, undo=False)
def read_again(play: Play, shelf: str = "", sheet: str = "") -> None:
    pending = _pending(play)
    chosen = shelf_named(play.table.game, shelf) if shelf else None
    _draft(play, bytes(pending.source), chosen, sheet or pending.sheet)


@action("import.correct", gm=True, undo=False)
def correct(play: Play, key: str, secret: bool = False) -> None:
    row = _draft_row(play, key)
    shelf = shelf_named(play.table.game, row.shelf)
    row.secret, row.doubts = secret, []
    written(row, shelf, edited(play, shelf, row.document)).save()


@action("import.leave_out", gm=True, undo=False)
def leave_out(play: Play, key: str = "", out: bool = True) -> None:
    """Without a key, every row that is in doubt."""
    rows = drafts(play.table.id)
    rows = rows.filter(key=key) if key else rows.exclude(doubts=[])
    rows.update(deleted_at=timezone.now() if out else None)


@action("import.accept", gm=True, undo=False)
def accept(play: Play, secret: bool = False) -> None:
    shelf = shelf_named(play.table.game, _pending(play).shelf)
    rows = drafts(play.table.id).filter(deleted_at=None)
    if shelf is random_tables.TABLES:
        for row in rows:
            shelf.checked(shelf.load(row.document))
    require_room(play.table.id, rows.count())
    if not rows.update(draft_line=None, doubts=[], **({"secret": True} if secret else {})):
        raise Refusal("empty", "Every row is left out.")
    discard(play)
    play.redirect = f"{play.table.url}library/?shelf={shelf.name}&own=1"


@action("import.discard", gm=True, undo=False)
def discard(play: Play) -> None:
    drafts(play.table.id).delete()
    ListImport.objects.filter(campaign_id=play.table.id).delete()


def _pending(play: Play) -> ListImport:
    pending = ListImport.objects.filter(campaign_id=play.table.id).first()
    if pending is None:
        raise Refusal("gone", "That list has already been added or discarded.")
    return pending


def _draft_row(play: Play, key: str) -> LibraryEntry:
    row = drafts(play.table.id).filter(key=key).first()
    if row is None:
        raise Refusal("gone", "That row is no longer waiting to be added.")
    return row


def _draft(play: Play, source: bytes, shelf: Shelf[Any] | None, sheet: str) -> None:
    reading = read_file(source, shelf.reads if shelf else None, sheet)
    shelf = shelf or next(each for each in shelves_of(play.table.game).values() if each.reads is reading.kind)
    rows = _entries(play, shelf, reading) if shelf.from_row else [_table(play, reading)]
    discard(play)
    LibraryEntry.objects.bulk_create(rows, batch_size=1000)
    ListImport.objects.create(
        campaign_id=play.table.id,
        source=source,
        shelf=shelf.name,
        title=reading.title,
        sheet=sheet,
        sheets=reading.other_sheets,
        doubts=reading.doubts,
        skipped=reading.skipped,
    )


def _entries(play: Play, shelf: Shelf[Any], reading: Reading) -> list[LibraryEntry]:
    assert shelf.from_row
    taken = set(kept(play.table.id).filter(shelf=shelf.name).values_list("sort_name", flat=True))
    rows = []
    for row in reading.rows:
        draft = LibraryEntry(campaign_id=play.table.id, draft_line=row.line, doubts=row.doubts)
        rows.append(written(draft, shelf, shelf.from_row(row)))
        if draft.sort_name in taken:
            draft.doubts.append("You already have one of this name.")
    return rows


def _table(play: Play, reading: Reading) -> LibraryEntry:
    """A table is one entry, so the doubts about it and its rows go with it, and go when it is corrected."""
    table = random_tables.from_reading(reading, "Unnamed table")
    doubts = reading.doubts + [f"Line {row.line}: {doubt}" for row in reading.rows for doubt in row.doubts]
    reading.doubts = []
    draft = LibraryEntry(campaign_id=play.table.id, draft_line=1, doubts=doubts)
    return written(draft, random_tables.TABLES, table)
