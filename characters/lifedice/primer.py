"""The game in a few lines, for someone who has sat down without reading it."""

from collections.abc import Iterator

from blackletter.rules.calendar import Calendar
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ENCOUNTER, View

TEMPLATE = "characters/lifedice/primer.html"


@page("lifedice.primer", "How to play")
def primer(view: View) -> Panel:
    return Panel("primer", TEMPLATE, folded=False)


@ENCOUNTER.add(order=90)
def primer_at_the_table(view: View) -> Iterator[Panel]:
    """For the first day. After that it is a tap away, under the card."""
    if view.seat and not view.gm and view.table.one(Calendar).day == 1:
        yield Panel("primer-at-hand", TEMPLATE, folded=True)
