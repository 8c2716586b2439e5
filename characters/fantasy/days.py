"""The day count, and the GM's passing of time."""

from collections.abc import Iterator
from typing import Annotated, Literal

from annotated_types import Interval

from blackletter.rules.calendar import Calendar
from blackletter.rules.fantasy import rest
from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.rest import Camp, Fare, Food
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.outcome import fact
from campaigns.calendar import announce_days, calendar_on
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import require_free
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import TOOLS, View
from characters.fantasy.party import party

AsParty = Literal[""]


@TOOLS.add(order=30)
def calendar(view: View) -> Iterator[Panel]:
    if not view.table.private:
        yield Panel(
            "calendar", "characters/fantasy/calendar.html", day=view.table.one(Calendar).day, gm=view.gm
        )


@page("pass-time", "Pass time", gm=True)
def time_form(view: View) -> Panel:
    return Panel(
        "pass-time",
        "characters/fantasy/pass_time.html",
        day=view.table.one(Calendar).day,
        party=[(s.ref, rest.meals(s.carried), s.hunger.days, s.fatigue.days) for s in party(view.table)],
        stashed=rest.meals(view.table.one(Stash).items),
    )


@action("fantasy.pass_days", gm=True)
def pass_days(
    play: Play,
    day: int,
    days: Annotated[int, Interval(ge=1, le=rest.MAX_DAYS)] = 1,
    food: Food = Food.RATIONS,
    sleep: bool = True,
    rushing: bool = False,
    who: tuple[str, ...] = (),
    own_food: tuple[Food | AsParty, ...] = (),
    own_sleep: tuple[bool | AsParty, ...] = (),
    own_rushing: tuple[bool | AsParty, ...] = (),
) -> None:
    """`day` is the date on the GM's screen. The `own_` fields run beside `who`, and blank is as the party."""
    table, today = play.table, calendar_on(play.table, day)
    sheets = tuple(party(table))
    require_free(table, *sheets)
    fares = {sheet.id: Fare(food, sleep, rushing) for sheet in sheets}
    for sheet_id, eats, sleeps, rushes in zip(who, own_food, own_sleep, own_rushing, strict=False):
        fares[sheet_id] = Fare(
            eats or food, sleep if sleeps == "" else sleeps, rushing if rushes == "" else rushes
        )
    play.roller.automatic = days > 1
    masters = fares.keys() | {sheet.id for sheet in table.all(Sheet) if sheet.dead}
    retainers = tuple(npc for npc in table.all(Npc) if npc.employer in masters and not npc.absent)
    camp = Camp(sheets, table.one(Stash), retainers)
    lived = rest.pass_days(camp, days, fares, table.one(HouseRules), play.roller)
    camp, today = lived.state, today.at(day + lived.state.days)
    play.put(*camp.sheets, *camp.retainers, camp.stash, today)
    play.tell(fact("fantasy/rest.passed", days=camp.days, day=today.day), *lived.facts)
    announce_days(play, camp.days)
