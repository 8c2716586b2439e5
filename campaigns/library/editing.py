"""Adding an entry, changing one, or changing a copy. Like typed text, all of it is outside undo."""

import json
from dataclasses import MISSING, fields
from hashlib import blake2b
from typing import Any

from django.http import Http404
from pydantic_core import to_jsonable_python

from blackletter.rules.outcome import Refusal
from campaigns.library.entries import gone, kept, look_up, shelve, written
from campaigns.library.forms import filled
from campaigns.library.shelves import Shelf, shelf_named
from campaigns.models import LibraryEntry
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import Document


def form_panel(shelf: Shelf[Any], document: Document, **data: Any) -> Panel:
    return Panel("entry-form", "library/form.html", shelf=shelf, document=document, **data)


def edited(play: Play, shelf: Shelf[Any], document: Document) -> Any:
    document = filled(shelf.fields, play.form, "", document)
    if not document.get("name"):
        raise Refusal("invalid", "It needs a name.")
    return shelf.checked(shelf.load(document))


def own_row(play: Play, entry: str) -> LibraryEntry:
    shelf, _, key = entry.partition(":")
    row = kept(play.table.id).filter(shelf=shelf, key=key).first()
    if row is None:
        raise gone()
    return row


@page("entry", "Library", gm=True)
def entry_form(view: View) -> Panel:
    key = view.params.get("entry", "")
    try:
        shelf = shelf_named(view.table.game, key.partition(":")[0] or view.params.get("shelf", ""))
        entry = look_up(view.table, key, gm=True) if key else None
    except Refusal:
        raise Http404 from None
    document = shelf.dump(entry.thing) if entry else blank(shelf)
    secret = bool(entry and entry.secret)
    if entry and entry.own and not view.params.get("copy"):
        return form_panel(
            shelf,
            document,
            title=entry.blurb.name,
            verb="Save",
            action="library.change",
            args={"entry": key, "was": _revision(document)},
            secret=secret,
        )
    return form_panel(
        shelf,
        document,
        title=f"Your own {entry.blurb.name}" if entry else f"A new {shelf.one}",
        verb="Add this copy" if entry else "Add to the library",
        action="library.add",
        args={"shelf": shelf.name, "like": key or None},
        secret=secret,
    )


@action("library.add", gm=True, undo=False)
def add(play: Play, shelf: str, like: str = "", secret: bool = False) -> None:
    chosen = shelf_named(play.table.game, shelf)
    if like and not like.startswith(f"{shelf}:"):
        raise gone()
    start = chosen.dump(look_up(play.table, like, gm=True).thing) if like else blank(chosen)
    thing = edited(play, chosen, start)
    shelve(play, shelf, thing, secret=secret)
    play.notice = f"{thing.name} is in the library."


@action("library.change", gm=True, undo=False)
def change(play: Play, entry: str, was: str, secret: bool = False) -> None:
    row = own_row(play, entry)
    shelf = shelf_named(play.table.game, row.shelf)
    document = shelf.dump(shelf.load(row.document))
    if _revision(document) != was:
        raise Refusal("conflict", "It was changed elsewhere after you opened it. Open it again to see how.")
    row.secret = secret
    written(row, shelf, edited(play, shelf, document)).save()
    play.notice = "Saved. Copies already in play stay as they are."


@action("library.keep_secret", gm=True, undo=False)
def keep_secret(play: Play, entry: str, secret: bool) -> None:
    row = own_row(play, entry)
    row.secret = secret
    row.save(update_fields=["secret"])


def blank(shelf: Shelf[Any]) -> Document:
    defaults = {each.name: each.default for each in fields(shelf.type) if each.default is not MISSING}
    document: Document = to_jsonable_python(defaults)
    return document


def _revision(document: Document) -> str:
    return blake2b(json.dumps(document, sort_keys=True).encode(), digest_size=8).hexdigest()
