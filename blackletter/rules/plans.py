"""Prepared encounters."""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import Interval, MaxLen

from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Thing

MOST_ALIKE = 20
MOST_LINES = 20


@dataclass(frozen=True, kw_only=True)
class Line(Thing):
    """Some foes in a plan: copies of a library `entry`, or one recurring `figure` as it then stands."""

    name: Annotated[str, MaxLen(200)]
    entry: str = ""
    figure: str = ""
    count: Annotated[int, Interval(ge=1, le=MOST_ALIKE)] = 1
    hidden: bool = False


@dataclass(frozen=True, kw_only=True)
class Plan(Thing):
    """A prepared encounter. Starting it leaves it as it was, to be used again."""

    name: Annotated[str, MaxLen(200)]
    notes: Annotated[str, MaxLen(20_000)] = ""
    lines: Annotated[tuple[Line, ...], MaxLen(MOST_LINES)] = ()


def add_line(plan: Plan, line: Line) -> Plan:
    """More of a foe that the plan already has join its line."""
    for old in plan.lines:
        if line.figure and old.figure == line.figure:
            raise Refusal("already_there", f"{line.name} is already in this encounter.")
        if line.entry and (old.entry, old.hidden) == (line.entry, line.hidden):
            return recount(plan, old.id, old.count + line.count)
    if len(plan.lines) >= MOST_LINES:
        raise Refusal("crowded", f"A prepared encounter holds {MOST_LINES} kinds of foe at most.")
    return replace(plan, lines=(*plan.lines, line))


def recount(plan: Plan, line_id: str, count: int) -> Plan:
    """A count of 0 takes the line out."""
    if count > MOST_ALIKE:
        raise Refusal("crowded", f"One line holds {MOST_ALIKE} foes at most.")
    kept = (line for line in plan.lines if line.id != line_id or count > 0)
    return replace(plan, lines=tuple(replace(one, count=count) if one.id == line_id else one for one in kept))
