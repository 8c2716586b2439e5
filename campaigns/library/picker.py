"""What the picker of `library/picker.html` loads once it is opened."""

from django.http import Http404

from campaigns.library.entries import search
from campaigns.library.shelves import shelves_of
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View


@page("pick", "Library")
def pick(view: View) -> Panel:
    shelf = shelves_of(view.table.game).get(view.params.get("shelf", ""))
    if shelf is None or (shelf.gm_only and not view.gm):
        raise Http404
    entries, total = search(view.table, shelf, view.params.get("q", ""), gm=view.gm)
    return Panel(
        f"picks-{shelf.name}",
        "library/picks.html",
        entries=[(entry.key, entry.blurb, entry.secret) for entry in entries],
        more=total - len(entries),
        many=shelf.many,
    )
