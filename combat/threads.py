"""Open threads on the table: their timers, and paying them off."""

from collections.abc import Iterator
from typing import Annotated

from annotated_types import Interval

from blackletter.rules import threads
from blackletter.rules.encounter import Encounter
from blackletter.rules.threads import LONGEST_TIMER, Clock, Thread
from campaigns.calendar import days_passed
from campaigns.fields import Line, Words
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import stored
from campaigns.wording import NOTEWORTHY
from combat.games import FIELD, GM_TOOLS, round_began, tool

Timer = Annotated[int, Interval(ge=0, le=LONGEST_TIMER)]

stored(Thread, "thread")
NOTEWORTHY.update({"threads.begun", "threads.closed"})


@action("thread.begin", gm=True)
def begin_thread(
    play: Play, text: Words, omen: bool, timer: Timer = 0, clock: Clock = Clock.ROUNDS, hidden: bool = False
) -> None:
    thread = Thread(text=text, omen=omen, clock=clock if timer else None, left=timer, hidden=hidden)
    play.apply(threads.begin(thread))


@action("thread.wind", gm=True)
def wind_thread(play: Play, thread: Mine[Thread], by: Annotated[int, Interval(ge=-1, le=1)]) -> None:
    play.apply(threads.wind(thread, by))


@action("thread.close", gm=True)
def close_thread(play: Play, thread: Mine[Thread], paid: bool, how: Line = "") -> None:
    play.remove(thread)
    play.tell(*threads.closing(thread, paid=paid, how=how))
    play.reveals |= thread.hidden


def _elapse(play: Play, clock: Clock, count: int) -> None:
    for thread in play.table.all(Thread):
        play.apply(threads.elapse(thread, clock, count))


@round_began
def a_round_passes(play: Play, encounter: Encounter) -> None:
    _elapse(play, Clock.ROUNDS, 1)


@days_passed
def days_pass(play: Play, days: int) -> None:
    _elapse(play, Clock.DAYS, days)


@FIELD.add(order=80)
def open_threads(view: View, encounter: Encounter | None) -> Iterator[Panel]:
    shown = [thread for thread in view.table.all(Thread) if view.shows(thread)]
    if shown:
        yield Panel("threads", "combat/threads.html", threads=shown, gm=view.gm)


@GM_TOOLS.add(order=80)
def thread_button(view: View) -> Iterator[Panel]:
    yield tool("new-thread", "Omen or Benediction", "hourglass")


@page("new-thread", "A new thread", gm=True)
def thread_form(view: View) -> Panel:
    return Panel("new-thread", "combat/new_thread.html")
