"""The table: sheet, party, encounter and log together."""

from collections.abc import Iterator

from campaigns.screens.log import latest_panel, log_panel
from campaigns.screens.pages import HOME, page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ENCOUNTER, PARTY, SHEET, TALK, TOOLS, View
from campaigns.state.sessions import Sessions


def stack(name: str, panels: list[Panel]) -> Panel:
    """A wrapper that keeps a change in what a pane holds from redrawing the whole page."""
    return Panel(f"{name}-stack", "campaigns/stack.html").holding(panels=panels)


@page(HOME, "Table", menu=0, icon="die")
def table_page(view: View) -> Panel:
    """A player's sheet has its pane to itself, and the party stands beside it."""
    sheet, party = SHEET.fill(view), TOOLS.fill(view) + PARTY.fill(view)
    return Panel("table", "campaigns/table.html", has_sheet=bool(sheet)).holding(
        party=[stack("party", sheet + party if view.gm else sheet)],
        beside=[] if view.gm else [stack("beside", party)],
        encounter=[stack("encounter", ENCOUNTER.fill(view))],
        log=[*TALK.fill(view), log_panel(view)],
        latest=[latest_panel(view)],
    )


@TOOLS.add(order=0)
def who_is_here(view: View) -> Iterator[Panel]:
    table = view.table
    if not table.private:
        seats = [(seat.key, seat.name, seat.gm) for seat in table.sitting]
        sessions = table.one(Sessions)
        yield Panel("company", "campaigns/company.html", seats=seats, sessions=sessions, gm=view.gm)
