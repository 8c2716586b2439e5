"""Numbers for foes that are alike.

A foe takes its number when the players first see it, so no gap in the numbers betrays one still hidden.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import TypeVar

from blackletter.rules.encounter import Combatant, Encounter, join
from blackletter.rules.things import Figure

LONGEST_KIND = 60  # leaves room in a name for its number

Foe = TypeVar("Foe", bound=Figure)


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
