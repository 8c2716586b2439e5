"""Finding entries, shipped or a campaign's own, and copying them by value."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from blackletter.lists.words import folded
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Thing, fresh
from campaigns.library.shelves import Blurb, Shelf, shelf_named, shelves_of
from campaigns.models import LibraryEntry
from campaigns.pipeline.play import Play
from campaigns.state.kinds import FORMAT
from campaigns.state.table import Table

T = TypeVar("T", bound=Thing)
MOST_ENTRIES = 20_000
MOST_SEARCH_WORDS = 8


@dataclass(frozen=True)
class Found:
    key: str  # "items:rope"
    thing: Any
    blurb: Blurb
    own: bool
    secret: bool


def kept(campaign_id: int) -> QuerySet[LibraryEntry]:
    """A campaign's own entries, less the deleted and those of an import not yet accepted."""
    return LibraryEntry.objects.filter(campaign_id=campaign_id, deleted_at=None, draft_line=None)


def matching(rows: QuerySet[LibraryEntry], query: str) -> QuerySet[LibraryEntry]:
    return rows.filter(*(Q(words__contains=word) for word in _words(query)))


def _words(query: str) -> list[str]:
    return folded(query).split()[:MOST_SEARCH_WORDS]


def found(shelf: Shelf[Any], row: LibraryEntry) -> Found:
    thing = shelf.load(row.document)
    return Found(f"{shelf.name}:{row.key}", thing, shelf.blurb(thing), own=True, secret=row.secret)


@cache
def shipped(shelf: Shelf[Any]) -> dict[str, Found]:
    return {
        thing.id: Found(f"{shelf.name}:{thing.id}", thing, shelf.blurb(thing), False, shelf.spoiler(thing))
        for thing in shelf.shipped()
    }


def search(
    table: Table,
    shelf: Shelf[Any],
    query: str,
    *,
    gm: bool,
    own_only: bool = False,
    start: int = 0,
    most: int = 30,
) -> tuple[list[Found], int]:
    """A page of the entries that hold every word, and how many do. Matches in the name come first."""
    if shelf.gm_only and not gm:
        return [], 0
    words = _words(query)
    rows = matching(kept(table.id).filter(shelf=shelf.name, **({} if gm else {"secret": False})), query)
    names = [(name, key, True) for name, key in rows.values_list("sort_name", "key")]
    names += [
        (entry.blurb.sort_name, key, False)
        for key, entry in ({} if own_only else shipped(shelf)).items()
        if (gm or not entry.secret) and all(word in entry.blurb.words for word in words)
    ]
    names.sort()
    if words:
        names.sort(key=lambda each: (not each[0].startswith(words[0]), any(w not in each[0] for w in words)))
    page = names[start : start + most]
    own = {row.key: found(shelf, row) for row in rows.filter(key__in=[key for _, key, mine in page if mine])}
    entries = (own.get(key) if mine else shipped(shelf)[key] for _, key, mine in page)
    return [entry for entry in entries if entry], len(names)


def look_up(table: Table, key: str, *, gm: bool) -> Found:
    """What is secret is refused in the same words as what is not there."""
    name, _, ident = key.partition(":")
    shelf = shelves_of(table.game).get(name)
    entry = shipped(shelf).get(ident) if shelf else None
    if shelf and not entry and (row := kept(table.id).filter(shelf=name, key=ident).first()):
        entry = found(shelf, row)
    if not shelf or not entry or (not gm and (shelf.gm_only or entry.secret)):
        raise gone()
    return entry


def blurbs(table: Table, shelf: Shelf[Any], keys: Iterable[str]) -> dict[str, Blurb]:
    """Of those that are still there, in one query at most. It is for the GM, so secrets are included."""
    wanted = {key.partition(":")[2] for key in keys}
    entries = [shipped(shelf)[ident] for ident in wanted & shipped(shelf).keys()]
    own = kept(table.id).filter(shelf=shelf.name, key__in=wanted - shipped(shelf).keys())
    return {entry.key: entry.blurb for entry in (*entries, *(found(shelf, row) for row in own))}


def copy_of(play: Play, thing_type: type[T], key: str) -> T:
    """A copy with an id of its own, which later changes to the library leave alone."""
    thing = look_up(play.table, key, gm=play.seat.gm).thing
    if not isinstance(thing, thing_type):
        raise gone()
    return fresh(thing)


def shelve(play: Play, shelf_name: str, thing: Thing, *, secret: bool = False) -> str:
    """Add a copy to the campaign's library, and give its key. This is outside undo."""
    shelf = shelf_named(play.table.game, shelf_name)
    row = written(LibraryEntry(campaign_id=play.table.id, secret=secret), shelf, thing)
    add_rows(play.table.id, [row])
    return f"{shelf.name}:{row.key}"


def written(row: LibraryEntry, shelf: Shelf[T], thing: T) -> LibraryEntry:
    row.shelf, row.format, row.document = shelf.name, FORMAT, shelf.dump(thing) | {"id": row.key}
    blurb = shelf.blurb(shelf.load(row.document))  # what could not be read back is never written
    row.sort_name, row.words = blurb.sort_name, blurb.words
    return row


def add_rows(campaign_id: int, rows: Iterable[LibraryEntry]) -> None:
    rows = list(rows)
    require_room(campaign_id, len(rows))
    LibraryEntry.objects.bulk_create(rows, batch_size=1000)


def require_room(campaign_id: int, more: int) -> None:
    if kept(campaign_id).count() + more > MOST_ENTRIES:
        raise Refusal("library_full", f"A library holds {MOST_ENTRIES:,} entries of its own at most.")


def gone() -> Refusal:
    return Refusal("gone", "That is no longer in the library.")
