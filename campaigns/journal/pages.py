"""The journal's page, and a handout opened from the log."""

from markdown_it import MarkdownIt
from markupsafe import Markup

from campaigns.journal.notes import Note
from campaigns.journal.writing import may_write
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.wording import search_words, templates

# Pictures come from uploads, never from an address that would tell another site who is reading.
_MARKDOWN = MarkdownIt("js-default", {"breaks": True, "maxNesting": 20}).disable("image")


def markdown(text: str) -> Markup:
    return Markup(_MARKDOWN.render(text))


templates().filters.update(markdown=markdown)


@page("journal", "Journal", menu=30, icon="quill")
def journal(view: View) -> Panel:
    notes = _readable(view)
    chosen = next((note for note in notes if note.id == view.params.get("note")), None)
    if wanted := search_words(view.params.get("q", "")):
        notes = [note for note in notes if _mentions(note, wanted)]
    contents = Panel(
        "contents",
        "journal/contents.html",
        notes=[(note.id, note.name, note.private, _writer(view, note), note.text[:200]) for note in notes],
        chosen=chosen and chosen.id,
        searching=bool(wanted),
    )
    return Panel("journal", "journal/journal.html", q=view.params.get("q", "")).holding(
        contents=[contents], note=[_open_note(view, chosen)] if chosen else []
    )


@page("handout", "Handout")
def handout(view: View) -> Panel:
    note = view.seen(Note, "note")
    return Panel(
        "handout",
        "journal/handout.html",
        name=note.name,
        note=note.id,
        url=view.table.url,
        revealable=note.private and view.controls(note),
    ).holding(reading=[_reading(note, "handout-text", removable=False)])


@page("notes", "Journal")
def notes_to_hand(view: View) -> Panel:
    """To read without leaving the table."""
    notes = [(note.id, note.name, note.private) for note in _readable(view)]
    return Panel("notes-to-hand", "journal/to_hand.html", notes=notes, url=view.table.url)


def _readable(view: View) -> list[Note]:
    return [note for note in reversed(view.table.all(Note)) if view.shows(note)]


def _writer(view: View, note: Note) -> str:
    writer = view.table.owner(note.id)
    return writer.name if writer else ""


def _mentions(note: Note, wanted: list[str]) -> bool:
    words = " " + " ".join(search_words(f"{note.name} {note.text}"))
    return all(f" {word}" in words for word in wanted)


def _reading(note: Note, panel_id: str, *, removable: bool) -> Panel:
    return Panel(
        panel_id,
        "journal/reading.html",
        note=note.id,
        text=note.text,
        plates=note.plates,
        removable=removable,
    )


def _open_note(view: View, note: Note) -> Panel:
    mine = view.controls(note)
    writable = may_write(view.table, view.viewer, note)
    return Panel(
        f"note-{note.id}",
        "journal/note.html",
        note=note.id,
        name=note.name,
        private=note.private,
        communal=note.communal,
        writer=_writer(view, note),
        mine=mine,
    ).holding(
        reading=[_reading(note, f"reading-{note.id}", removable=mine)],
        pen=[Panel(f"pen-{note.id}", "journal/pen.html", note=note.id, text=note.text)] if writable else [],
    )
