"""The campaign's day count, which each game moves on in its own way."""

from collections.abc import Callable

from blackletter.rules.calendar import Calendar, correct
from blackletter.rules.outcome import Refusal
from campaigns.games import Hook
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.state.kinds import stored
from campaigns.state.table import Table

stored(Calendar, "calendar")

days_passed: Hook[Callable[[Play, int], None]] = Hook()


def calendar_on(table: Table, day: int) -> Calendar:
    """`day` is the date on the sender's screen, so a late tap cannot pass the same days twice."""
    calendar = table.one(Calendar)
    if day != calendar.day:
        raise Refusal("stale", f"Time has moved on: it is already day {calendar.day}. Open this again.")
    return calendar


def announce_days(play: Play, days: int) -> None:
    """Call this once the party has lived them."""
    for listener in days_passed.of(play.table.game):
        listener(play, days)


@action("calendar.correct", gm=True)
def correct_day(play: Play, day: int) -> None:
    play.apply(correct(play.table.one(Calendar), day))
