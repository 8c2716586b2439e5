"""Omens and Benedictions: promises that stay open, with or without a timer, until they are paid off."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MaxLen

from blackletter.rules.outcome import GM, PUBLIC, Fact, Outcome, Refusal, fact
from blackletter.rules.things import Thing

LONGEST_TIMER = 999


class Clock(StrEnum):
    ROUNDS = "rounds"
    DAYS = "days"


@dataclass(frozen=True, kw_only=True)
class Thread(Thing):
    text: Annotated[str, MaxLen(300)]
    omen: bool  # or else a Benediction
    clock: Clock | None = None
    left: Annotated[int, Interval(ge=0, le=LONGEST_TIMER)] = 0
    hidden: bool = False

    @property
    def due(self) -> bool:
        return self.clock is not None and self.left == 0


def _told(thread: Thread, what: str, **more: object) -> tuple[Fact, ...]:
    told = fact(
        f"threads.{what}", text=thread.text, omen=thread.omen, clock=thread.clock, left=thread.left, **more
    )
    return (told.to(GM if thread.hidden else PUBLIC),)


def begin(thread: Thread) -> Outcome[Thread]:
    return Outcome(thread, _told(thread, "begun"))


def elapse(thread: Thread, clock: Clock, count: int) -> Outcome[Thread]:
    if thread.clock is not clock or thread.due:
        return Outcome(thread)
    after = replace(thread, left=max(0, thread.left - count))
    return Outcome(after, _told(after, "due") if after.due else ())


def wind(thread: Thread, by: int) -> Outcome[Thread]:
    if thread.clock is None:
        raise Refusal("no_timer", "That has no timer.")
    after = replace(thread, left=max(0, min(LONGEST_TIMER, thread.left + by)))
    return Outcome(after, _told(after, "due" if after.due else "wound"))


def turn_over(thread: Thread) -> Outcome[Thread]:
    after = replace(thread, omen=not thread.omen)
    return Outcome(after, _told(after, "turned"))


def closing(thread: Thread, *, paid: bool, how: str = "") -> tuple[Fact, ...]:
    """A secret thread that is paid off is seen by all, since it happens."""
    return _told(replace(thread, hidden=thread.hidden and not paid), "closed", paid=paid, how=how)
