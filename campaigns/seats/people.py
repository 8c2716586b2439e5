"""The People page, and the cards on the table that lead to it."""

from collections.abc import Iterator
from dataclasses import dataclass

from blackletter.rules.things import Figure
from campaigns.bin import KEPT_FOR
from campaigns.models import Campaign, Seat
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import MENU, TOOLS, View
from campaigns.seats.ending import SAMPLE_LASTS
from campaigns.seats.joining import RETURN_DAYS, awaiting_return, may_be_reclaimed
from campaigns.seats.keeper import keeper_of
from campaigns.state.sessions import Sessions
from campaigns.state.table import Table


@dataclass(frozen=True)
class Person:
    key: str
    name: str
    gm: bool
    keeper: bool
    real_dice: bool
    plays: tuple[tuple[str, str], ...]  # each figure's name and arms
    managed: bool  # by this viewer
    reclaimable: bool
    return_token: str | None


def _people(view: View) -> Iterator[Person]:
    table, keeper = view.table, keeper_of(view.table)
    figures = [figure for figure in table.figures(view.viewer) if not figure.dead]
    seats = Seat.objects.filter(campaign_id=table.id, removed=False).select_related("user")
    for seat in seats.order_by("-gm", "id"):
        managed = view.gm and seat.key != view.viewer.seat and (not seat.gm or view.seat == keeper)
        yield Person(
            key=seat.key,
            name=seat.name,
            gm=seat.gm,
            keeper=seat.id == keeper.id,
            real_dice=seat.real_dice,
            plays=tuple((figure.name, figure.arms) for figure in figures if _plays(table, seat, figure)),
            managed=managed,
            reclaimable=managed and may_be_reclaimed(seat),
            return_token=seat.return_token if managed and awaiting_return(seat) else None,
        )


def _plays(table: Table, seat: Seat, figure: Figure) -> bool:
    return bool(table.pieces[figure.id].seat_id == seat.pk)


@page("people", "People", menu=60, icon="people")
def people_page(view: View) -> Panel:
    table = view.table
    private = table.private
    return Panel(
        "people",
        "seats/people.html",
        campaign=table.name,
        table_url=table.url,
        me=view.seat,
        gm=view.gm,
        keeper=view.seat == keeper_of(table),
        people=[] if private else list(_people(view)),
        invite=table.invite if view.gm and not private else None,
        restore_days=KEPT_FOR.days,
        return_days=RETURN_DAYS,
    )


@TOOLS.add(order=1)
def first_steps(view: View) -> Iterator[Panel]:
    """The invite stays to hand until play is under way, since players scan it one after another."""
    table = view.table
    alone = len(table.sitting) == 1
    gathering = (table.holds_whole_log and not table.one(Sessions).number) or (
        alone and not table.one(Sessions).running
    )
    if view.gm and table.purpose == Campaign.Purpose.GROUP and gathering:
        yield Panel("first-invite", "seats/first_invite.html", invite=table.invite, alone=alone)
    elif table.private and table.all(Figure):
        yield Panel("no-campaign", "seats/no_campaign.html")


@MENU.add(order=1)
def sample_badge(view: View) -> Iterator[Panel]:
    if view.gm and view.table.purpose == Campaign.Purpose.SAMPLE:
        players = [(seat.key, seat.name) for seat in view.table.sitting if not seat.gm]
        yield Panel(
            "sample", "seats/sample.html", players=players, table_url=view.table.url, days=SAMPLE_LASTS.days
        )
