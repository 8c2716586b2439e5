"""Making a new campaign from an export, whole or not at all."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import connection, transaction

from blackletter.accounts.models import User
from blackletter.rules.things import new_id
from campaigns.archive.reading import Archive, damaged, opened
from campaigns.archive.records import LibraryRecord, LogRecord
from campaigns.games import GAMES
from campaigns.library.entries import MOST_ENTRIES, written
from campaigns.library.shelves import shelf_named
from campaigns.models import Campaign, Image, LibraryEntry, Piece, Seat, Standing
from campaigns.pipeline.play import MOST_THINGS
from campaigns.screens.pages import HOME, whole_page
from campaigns.seats.founding import found
from campaigns.state.entries import Told
from campaigns.state.kinds import FORMAT, kind_of
from campaigns.state.loading import load
from campaigns.state.viewers import Viewer
from campaigns.wording import quoted, search_terms

MOST_LOG_ENTRIES = 500_000
MOST_THINGS_WITH_THE_BIN = 10 * MOST_THINGS
Seats = dict[str | None, Seat]


@transaction.atomic
def import_campaign(user: User, upload: UploadedFile | None) -> Campaign:
    with opened(upload, "campaign") as archive:
        manifest = archive.manifest
        game, group = GAMES[manifest.game], Campaign.Purpose.GROUP
        gm = found(user=user, game=game, name=manifest.name, purpose=group, seat_name=str(user))
        campaign, seats = gm.campaign, _seats(archive, gm)
        _insert(_pieces(archive, campaign, seats))
        _insert(_library(archive, campaign))
        _copy(_events(archive, campaign, seats))
        for key, data in archive.images():
            Image.objects.create(campaign=campaign, key=key, data=data)
        _try_out(gm)
    return campaign


def _insert(rows: Iterator[Piece] | Iterator[LibraryEntry]) -> None:
    while batch := list(islice(rows, 200)):
        type(batch[0])._default_manager.bulk_create(batch)


def _copy(events: Iterator[dict[str, Any]]) -> None:
    """Years of entries would take the ORM several times as long."""
    while batch := list(islice(events, 2000)):
        statement = f"COPY campaigns_event ({', '.join(batch[0])}) FROM STDIN"
        with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as rows:
            for event in batch:
                rows.write_row(tuple(event.values()))


def _seats(archive: Archive, gm: Seat) -> Seats:
    """The importer takes the exporter's seat. The others stay empty, so their characters are the GM's."""
    seats: Seats = {}
    for record in archive.manifest.seats:
        seat = gm if record.key == archive.manifest.exported_by else Seat(campaign=gm.campaign, removed=True)
        seat.key, seat.name, seat.gm = record.key, record.name, record.gm or seat is gm
        seat.save()
        seats[record.key] = seat
    return seats


def _pieces(archive: Archive, campaign: Campaign, seats: Seats) -> Iterator[Piece]:
    standing = 0
    for position, (record, thing) in enumerate(archive.things(MOST_THINGS_WITH_THE_BIN), 1):
        standing += record.deleted_at is None
        if standing > MOST_THINGS:
            raise damaged(f"it has more than the {MOST_THINGS:,} things that a campaign holds")
        yield Piece(
            campaign=campaign,
            key=thing.id,
            kind=record.kind,
            seat=seats.get(record.seat),
            position=position,
            format=FORMAT,
            document=kind_of(type(thing)).dump(thing),
            deleted_at=record.deleted_at,
        )


def _library(archive: Archive, campaign: Campaign) -> Iterator[LibraryEntry]:
    for record in archive.records("library.jsonl", LibraryRecord, 2 * MOST_ENTRIES):
        shelf = shelf_named(GAMES[campaign.game], record.shelf)
        thing = shelf.checked(shelf.load(record.document))
        row = LibraryEntry(
            campaign=campaign, key=thing.id, secret=record.secret, deleted_at=record.deleted_at
        )
        yield written(row, shelf, thing)


def _events(archive: Archive, campaign: Campaign, seats: Seats) -> Iterator[dict[str, Any]]:
    for number, record in enumerate(archive.records("log.jsonl", LogRecord, MOST_LOG_ENTRIES), 1):
        facts = [Told(kind=each.kind, data=each.data, audience=each.audience) for each in record.facts]
        try:
            terms = search_terms(campaign.id, facts)
        except Exception:  # wording is the only test of a fact's data, and bad data fails it in any way
            raise damaged(f"{archive.place} is not a log entry") from None
        yield {
            "campaign_id": campaign.id,
            "number": number,
            "key": new_id(),
            "seat_id": seats[record.seat].id if record.seat in seats else None,
            "facts": json.dumps(facts),
            "audience": sorted({tag for told in facts for tag in told["audience"]}),
            "search": " ".join(map(quoted, terms)),
            "standing": (Standing.DROPPED if record.struck else Standing.FIXED).value,
            "changes": "[]",
            "touched": "{}",
            "created_at": record.at,
            **record.model_dump(include={"actor", "session", "undone_by", "rolled", "real_dice", "reveals"}),
        }


def _try_out(gm: Seat) -> None:
    """Each thing may be sound and yet not fit the rest, as when a fight has lost its foes."""
    table = load(gm.campaign_id)
    try:
        whole_page(table, Viewer.at(table.seats[gm.id]), HOME, "")
    except Exception:
        raise damaged("its parts do not fit together") from None
