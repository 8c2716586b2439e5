"""The pause card, and the table's lines and veils. Nothing records who used them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from annotated_types import MaxLen, MinLen

from blackletter.rules.things import Thing
from campaigns.fields import Line
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ALERTS, MENU, Region, View
from campaigns.state.kinds import stored

Topics = Annotated[tuple[Annotated[str, MaxLen(300)], ...], MaxLen(100)]
Limit = Literal["lines", "veils"]


@dataclass(frozen=True, kw_only=True)
class Safety(Thing):
    paused: bool = False
    lines: Topics = ()
    veils: Topics = ()


stored(Safety, "safety", undo=False)
SAFEGUARDS: Region[[]] = Region()  # a game's own, under the lines and veils


@action("safety.pause", unnamed=True)
def pause(play: Play, paused: bool) -> None:
    play.put(replace(play.table.one(Safety), paused=paused))


@action("safety.add", unnamed=True)
def add_topic(play: Play, limit: Limit, topic: Annotated[Line, MinLen(1)]) -> None:
    _list(play, limit, {*getattr(play.table.one(Safety), limit), topic})


@action("safety.remove", unnamed=True)
def remove_topic(play: Play, limit: Limit, topic: Line) -> None:
    _list(play, limit, {*getattr(play.table.one(Safety), limit)} - {topic})


def _list(play: Play, limit: Limit, topics: set[str]) -> None:
    """Sorted, since the order in which they came could hint at who wrote them."""
    safety, listed = play.table.one(Safety), tuple(sorted(topics, key=str.casefold))
    play.put(replace(safety, lines=listed) if limit == "lines" else replace(safety, veils=listed))


@MENU.add(order=30)  # beside the menu, where nothing that comes and goes can move it
def pause_button(view: View) -> Iterator[Panel]:
    if not view.table.private:
        yield Panel("pause", "safety/button.html")


@ALERTS.add(order=0)
def pause_card(view: View) -> Iterator[Panel]:
    if view.table.one(Safety).paused:
        yield Panel("pause-card", "safety/card.html", seated=view.seat is not None)


@page("safety", "Lines and veils", menu=70, icon="shield")
def lines_and_veils(view: View) -> Panel:
    safety = view.table.one(Safety)
    return Panel("safety", "safety/limits.html", lines=safety.lines, veils=safety.veils).holding(
        safeguards=SAFEGUARDS.fill(view)
    )
