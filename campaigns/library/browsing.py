"""The GM's Library page."""

from dataclasses import dataclass
from typing import Any

from blackletter.lists.reading import Kind
from campaigns.library.entries import Found, search
from campaigns.library.shelves import Shelf, shelves_of
from campaigns.models import ListImport
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View

PAGE_SIZE = 40


@dataclass(frozen=True)
class Paging:
    start: int
    total: int
    size: int = PAGE_SIZE


def start_of(view: View) -> int:
    typed = view.params.get("from", "")
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 7 else 0


@page("library", "Library", gm=True, menu=15, icon="pack")
def library(view: View) -> Panel:
    shelves = shelves_of(view.table.game)
    shelf = shelves.get(view.params.get("shelf", "")) or next(iter(shelves.values()))
    query, own, start = view.params.get("q", ""), bool(view.params.get("own")), start_of(view)
    entries, total = search(view.table, shelf, query, gm=True, own_only=own, start=start, most=PAGE_SIZE)
    # A search that finds nothing here is often just on the wrong shelf.
    elsewhere = [
        (other.name, other.one, other.many, count)
        for other in (shelves.values() if query and not total else ())
        if (count := search(view.table, other, query, gm=True, own_only=own, most=0)[1])
    ]
    return Panel(
        "library",
        "library/page.html",
        shelves=list(shelves.values()),
        shelf=shelf,
        query=query,
        own=own,
        paging=Paging(start, total),
        elsewhere=elsewhere,
        root=view.table.url,
        importing=ListImport.objects.filter(campaign_id=view.table.id).exists(),
    ).holding(entries=(_listed(shelf, entry) for entry in entries))


def _listed(shelf: Shelf[Any], entry: Found) -> Panel:
    return Panel(
        f"shelved-{entry.key.replace(':', '-')}",
        "library/entry.html",
        key=entry.key,
        blurb=entry.blurb,
        own=entry.own,
        secret=entry.secret,
        public=not shelf.gm_only,
        rolls=shelf.reads is Kind.TABLE,
    )
