"""Bringing foes to an encounter: prepared plans, and numbers for foes that are alike.

A foe takes its number when the players first see it, so no gap in the numbers betrays one still hidden.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Annotated, TypeVar

from annotated_types import Interval, MaxLen

from blackletter.rules.encounter import Combatant, Encounter, join
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure, Thing

MOST_ALIKE = 20
MOST_LINES = 20
LONGEST_KIND = 60  # leaves room in a name for its number

Foe = TypeVar("Foe", bound=Figure)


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


def _unseen_name(kind: str, place: int) -> str:
    return f"{kind} ({ascii_lowercase[place % len(ascii_lowercase)]})"


def unlettered(foe: Foe, place: Combatant) -> Foe:
    """Without the letter that it went by unseen. A name that the GM gave it is left alone."""
    lettered = place.unnumbered and foe.name[:-2] == _unseen_name(place.unnumbered, 0)[:-2]
    return replace(foe, name=place.unnumbered) if lettered else foe


def enlist(encounter: Encounter, foes: Sequence[Foe]) -> tuple[Encounter, tuple[Foe, ...]]:
    """Add fresh foes. The hidden go by letters, for the GM, until they are seen."""
    named = []
    for foe in foes:
        kind = foe.name[:LONGEST_KIND]
        earlier = encounter.seen.count(kind) + sum(one.unnumbered == kind for one in encounter.combatants)
        encounter = join(encounter, [Combatant(id=foe.id, passing=True, unnumbered=kind)])
        alone = not earlier and sum(other.name == foe.name for other in foes) == 1
        named.append(replace(foe, name=kind if alone else _unseen_name(kind, earlier)))
    encounter, numbered = number_the_seen(encounter, named)
    return encounter, (*numbered, *(foe for foe in named if foe.hidden))


def number_the_seen(encounter: Encounter, foes: Iterable[Foe]) -> tuple[Encounter, tuple[Foe, ...]]:
    """Number whichever of these are in view for the first time. One that appears alone keeps a bare name."""
    arrivals = [
        (foe, place)
        for foe in foes
        if not foe.hidden and (place := encounter.place_of(foe.id)) and place.unnumbered
    ]
    all_seen = (*encounter.seen, *(place.unnumbered for _, place in arrivals))
    numbered = []
    for foe, place in arrivals:
        kind = place.unnumbered
        encounter = replace(join(encounter, [replace(place, unnumbered="")]), seen=(*encounter.seen, kind))
        name = f"{kind} {encounter.seen.count(kind)}" if all_seen.count(kind) > 1 else kind
        numbered.append(replace(foe, name=name) if unlettered(foe, place).name == kind else foe)
    return encounter, tuple(numbered)
