"""The game in a few lines, for someone who has sat down without reading it."""

from collections.abc import Iterator

from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ENCOUNTER, View

TEMPLATE = "characters/lifedice/primer.html"


@page("lifedice.primer", "How to play")
def primer(view: View) -> Panel:
    return Panel("primer", TEMPLATE, folded=False)


@ENCOUNTER.add(order=90)
def primer_at_the_table(view: View) -> Iterator[Panel]:
    if view.seat and not view.gm:
        yield Panel("primer-at-hand", TEMPLATE, folded=True)
