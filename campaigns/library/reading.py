"""An entry set out like a page of a rulebook, from the same fields that edit it."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import Http404

from blackletter.rules.outcome import Refusal
from campaigns.library.editing import blank
from campaigns.library.entries import look_up
from campaigns.library.forms import Field, Lines, Members, Paragraph, Part
from campaigns.library.random_tables import TABLES
from campaigns.library.shelves import shelf_named
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import Document

MOST_RESULTS = 200


@dataclass(frozen=True)
class Passage:
    name: str = ""
    notes: tuple[str, ...] = ()
    text: str = ""


def _member(field: Members | Part, document: Document) -> Passage:
    notes: list[str] = []
    text = ""
    for each in field.fields[1:]:
        value = document.get(each.name)
        if isinstance(each, Paragraph):
            text = value or ""
        elif not isinstance(each, Part):
            notes.append(each.told(value, field.defaults.get(each.name)))
        elif value:
            part = _member(each, value)
            notes += [part.name, *part.notes]
    return Passage(document["name"], tuple(filter(None, notes)), text)


def _sections(
    fields: tuple[Field, ...], document: Document, usual: Document
) -> Iterator[tuple[str, list[Passage]]]:
    """The gist says what the short fields at the top of the form hold, so only folded ones are told."""
    folded: dict[str, list[str]] = {}
    for field in fields:
        if not (value := document.get(field.name)):
            continue
        if isinstance(field, Members):
            yield field.label, [_member(field, each) for each in value]
        elif isinstance(field, Lines):
            yield field.label, [Passage(text=line) for line in value]
        elif isinstance(field, Paragraph):
            yield field.label, [Passage(text=value)]
        elif field.section and (words := field.told(value, usual.get(field.name))):
            folded.setdefault(field.section, []).append(words)
    yield from ((section, [Passage(notes=tuple(notes))]) for section, notes in folded.items())


@page("read", "Library", gm=True)
def read_entry(view: View) -> Panel:
    try:
        entry = look_up(view.table, view.params.get("entry", ""), gm=True)
    except Refusal:
        raise Http404 from None
    shelf = shelf_named(view.table.game, entry.key.partition(":")[0])
    results = entry.thing.results if shelf is TABLES else ()
    return Panel(
        "entry-read",
        "library/read.html",
        key=entry.key,
        blurb=entry.blurb,
        own=entry.own,
        sections=list(_sections(shelf.fields, shelf.dump(entry.thing), blank(shelf))),
        results=results[:MOST_RESULTS],
        more=len(results[MOST_RESULTS:]),
    )
