"""A read-only view of the public facts, in large type, for a television or a stream."""

from campaigns.models import Campaign, new_token
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.log import log_panel
from campaigns.screens.pages import SCREEN_PAGE, page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ENCOUNTER, PARTY, View
from campaigns.screens.table_page import stack


@page(SCREEN_PAGE, "Table screen")
def screen(view: View) -> Panel:
    return Panel("screen", "campaigns/screen.html").holding(
        party=[stack("party", PARTY.fill(view))],
        encounter=[stack("encounter", ENCOUNTER.fill(view))],
        log=[log_panel(view)],
    )


@page("screen-link", "Table screen", gm=True, menu=20, icon="eye")
def screen_link(view: View) -> Panel:
    return Panel("screen-link", "campaigns/screen_link.html", token=view.table.screen)


@action("screen.link", gm=True, undo=False)
def set_screen_link(play: Play, on: bool) -> None:
    Campaign.objects.filter(id=play.table.id).update(screen=new_token() if on else None)
    play.rows_changed = True
    play.notice = "Any earlier link has stopped working." if play.table.screen else ""
