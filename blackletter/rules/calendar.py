"""The count of days. Each game says what a day does to those who live it."""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import Thing

LAST_DAY = 999_999


@dataclass(frozen=True, kw_only=True)
class Calendar(Thing):
    day: Annotated[int, Interval(ge=1, le=LAST_DAY)] = 1

    def at(self, day: int) -> "Calendar":
        if not 1 <= day <= LAST_DAY:
            raise Refusal("no_such_day", f"The days run from 1 to {LAST_DAY:,}.")
        return replace(self, day=day)


def correct(calendar: Calendar, day: int) -> Outcome[Calendar]:
    """No time passes."""
    return Outcome(calendar.at(day), (fact("table.redated", was=calendar.day, day=day),))
