"""Writing an export."""

from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile

from django.http import FileResponse
from django.utils.text import slugify
from pydantic import BaseModel

from campaigns.archive.records import LibraryRecord, LogRecord, Manifest, SeatRecord, ThingRecord
from campaigns.models import Image, LibraryEntry, Piece
from campaigns.state.entries import STRUCK, events_reaching
from campaigns.state.kinds import FORMAT, kind_of
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer

_LOGGED = "created_at seat_id actor session facts standing undone_by rolled real_dice reveals".split()  # noqa: SIM905


def download(manifest: Manifest, images: Iterable[Image], **lists: Iterable[BaseModel]) -> FileResponse:
    """Built on disk, since years of play need not fit in memory."""
    file = TemporaryFile()  # noqa: SIM115 - the response closes it
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("manifest.json", manifest.model_dump_json(indent=2))
        for name, records in lists.items():
            with archive.open(f"{name}.jsonl", "w") as lines:
                for record in records:
                    lines.write(record.model_dump_json().encode() + b"\n")
        for image in images:
            archive.writestr(f"images/{image.key}.webp", bytes(image.data), ZIP_STORED)
    file.seek(0)
    name = slugify(manifest.name, allow_unicode=True) or manifest.holds
    return FileResponse(file, as_attachment=True, filename=f"{name}.blackletter.zip")


def campaign_file(table: Table, gm: Viewer) -> FileResponse:
    manifest = Manifest(
        format=FORMAT,
        holds="campaign",
        game=table.slug,
        name=table.name,
        seats=[SeatRecord(key=seat.key, name=seat.name, gm=seat.gm) for seat in table.seats.values()],
        exported_by=gm.seat,
    )
    images = Image.objects.filter(campaign_id=table.id).order_by("key").iterator(20)
    return download(manifest, images, things=_things(table), library=_library(table), log=_log(table, gm))


def _seat_key(table: Table, seat_id: int | None) -> str | None:
    seat = table.seats.get(seat_id or 0)
    return seat.key if seat else None


def _things(table: Table) -> Iterator[ThingRecord]:
    for placed in table.pieces.values():
        kind = kind_of(type(placed.thing))
        yield ThingRecord(
            kind=kind.name, seat=_seat_key(table, placed.seat_id), document=kind.dump(placed.thing)
        )
    binned = Piece.objects.filter(campaign_id=table.id).exclude(deleted_at=None).exclude(key__in=table.pieces)
    for piece in binned.order_by("position", "key").iterator():
        seat = _seat_key(table, piece.seat_id)
        yield ThingRecord(kind=piece.kind, seat=seat, deleted_at=piece.deleted_at, document=piece.document)


def _library(table: Table) -> Iterator[LibraryRecord]:
    for row in LibraryEntry.objects.filter(campaign_id=table.id, draft_line=None).order_by("id").iterator():
        yield LibraryRecord(
            shelf=row.shelf, secret=row.secret, deleted_at=row.deleted_at, document=row.document
        )


def _log(table: Table, gm: Viewer) -> Iterator[LogRecord]:
    """Up to the version being exported, and less what players whispered among themselves."""
    events = events_reaching(table.id, gm).filter(number__lte=table.recent[-1].number if table.recent else 0)
    for event in events.values_list(*_LOGGED, named=True).order_by("number").iterator():
        yield LogRecord(
            at=event.created_at,
            seat=_seat_key(table, event.seat_id),
            actor=event.actor,
            session=event.session,
            facts=[told for told in event.facts if not gm.hears.isdisjoint(told["audience"])],
            struck=event.standing in STRUCK,
            undone_by=event.undone_by,
            rolled=event.rolled,
            real_dice=event.real_dice,
            reveals=event.reveals,
        )
