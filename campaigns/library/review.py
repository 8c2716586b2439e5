"""The page on which a list is pasted or uploaded, and then shows how each row was understood."""

from typing import Any

from django.db.models import Count, Q
from django.http import Http404
from django.shortcuts import get_object_or_404

from campaigns.library.browsing import PAGE_SIZE, Paging, start_of
from campaigns.library.editing import form_panel
from campaigns.library.forms import Members
from campaigns.library.importing import drafts
from campaigns.library.random_tables import TABLES
from campaigns.library.shelves import Shelf, shelves_of
from campaigns.models import LibraryEntry, ListImport
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View


@page("import", "Bring a list", gm=True)
def import_page(view: View) -> Panel:
    pending = ListImport.objects.filter(campaign_id=view.table.id).defer("source").first()
    shelves = shelves_of(view.table.game)
    frame = Panel("import", "library/import.html", root=view.table.url)
    if pending is None:
        return frame.holding(step=[Panel("paste", "library/paste.html", shelves=list(shelves.values()))])
    shelf, rows = shelves[pending.shelf], drafts(view.table.id).order_by("draft_line", "id")
    wanted = Q(deleted_at=None)
    counts = rows.aggregate(
        total=Count("id"), wanted=Count("id", wanted), doubted=Count("id", wanted & ~Q(doubts=[]))
    )
    only_doubts = bool(view.params.get("doubts") and counts["doubted"])
    total = counts["doubted" if only_doubts else "total"]
    start = start_of(view) if start_of(view) < total else 0
    shown = (rows.filter(wanted).exclude(doubts=[]) if only_doubts else rows)[start : start + PAGE_SIZE]
    review = Panel(
        "review",
        "library/review.html",
        shelf=shelf,
        shelves=list(shelves.values()),
        title=pending.title,
        sheets=pending.sheets,
        doubts=pending.doubts,
        skipped=pending.skipped,
        only_doubts=only_doubts,
        paging=Paging(start, total),
        **counts,
    )
    return frame.holding(step=[review.holding(rows=(_row(view, shelf, row) for row in shown))])


def _row(view: View, shelf: Shelf[Any], row: LibraryEntry) -> Panel:
    thing = shelf.load(row.document)
    data: dict[str, Any] = {"key": row.key, "blurb": shelf.blurb(thing), "doubts": row.doubts}
    if shelf is TABLES:
        start = start_of(view) if start_of(view) < len(thing.results) else 0
        return Panel(
            f"draft-{row.key}",
            "library/draft_table.html",
            results=thing.results[start : start + PAGE_SIZE],
            paging=Paging(start, len(thing.results)),
            **data,
        )
    lists = [(field.label, row.document[field.name]) for field in shelf.fields if isinstance(field, Members)]
    data["besides"] = [
        (label, names)
        for label, members in lists
        if (
            names := [
                member["name"] for member in members if member["name"] not in data["blurb"].gist + label
            ]
        )
    ]
    return Panel(
        f"draft-{row.key}", "library/draft.html", line=row.draft_line, out=bool(row.deleted_at), **data
    )


@page("import-row", "Bring a list", gm=True)
def correction_form(view: View) -> Panel:
    row = get_object_or_404(drafts(view.table.id), key=view.params.get("key", ""))
    shelf = shelves_of(view.table.game).get(row.shelf)
    if shelf is None:
        raise Http404
    return form_panel(
        shelf,
        row.document,
        title=row.document["name"],
        verb="That is right",
        action="import.correct",
        args={"key": row.key},
        secret=row.secret,
        doubts=row.doubts,
    )
