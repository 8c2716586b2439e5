"""An encounter in either game: who takes part, in what order, and whose turn it is.

Combatants stand in ordered groups, and those in one group act in any order. The encounter holds
only ids. The game says who can act by passing `Footings`, so a stun or a death needs no bookkeeping here.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MaxLen

from blackletter.rules import chaos
from blackletter.rules.dice.rollers import Roller
from blackletter.rules.members import with_id
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import Thing

MOST_COMBATANTS = 60
MOST_EFFECTS = 8
# The groups, in order. The party stands before or after the NPCs; only a footing sends anyone last.
BEFORE, NPCS, AFTER, LAST = range(4)


class Side(StrEnum):
    PARTY = "party"
    FOES = "foes"


class Footing(StrEnum):
    ACTS = "acts"
    LAST = "last"
    # The fallen and the absent, but the hidden too: a turn that waited on one would betray it.
    OUT = "out"


Footings = Mapping[str, Footing]  # by figure id; anyone missing is out


@dataclass(frozen=True, kw_only=True)
class Effect(Thing):
    """A reminder, such as a spell or a sprawl in the mud. It changes no number, and ends with the fight."""

    name: Annotated[str, MaxLen(80)]


@dataclass(frozen=True, kw_only=True)
class Combatant(Thing):
    """A figure's place in the encounter. Its `id` is the figure's."""

    side: Side = Side.FOES
    group: Annotated[int, Interval(ge=BEFORE, le=AFTER)] = NPCS
    acted: bool = False
    moved: bool = False
    done: bool = False  # has ended this round's turn
    fled: bool = False
    passing: bool = False  # a foe that is cleared away when the fight ends
    effects: Annotated[tuple[Effect, ...], MaxLen(MOST_EFFECTS)] = ()
    unnumbered: Annotated[str, MaxLen(200)] = ""  # its kind, while it waits to be seen and given a number


@dataclass(frozen=True, kw_only=True)
class Encounter(Thing):
    name: Annotated[str, MaxLen(200)] = ""  # this and the notes are for the GM alone
    notes: Annotated[str, MaxLen(20_000)] = ""
    paused: bool = False
    combatants: Annotated[tuple[Combatant, ...], MaxLen(MOST_COMBATANTS)] = ()
    round: Annotated[int, Interval(ge=0)] = 0
    reached: Annotated[int, Interval(ge=0, le=LAST)] = 0  # groups before this have had their turn
    uses_chaos: bool = True
    chaos_face: Annotated[int, Interval(ge=0, le=chaos.SIDES)] = 0  # 0 when none was rolled this round
    seen: tuple[str, ...] = ()  # the kind of each foe that the players have seen, for numbering the next

    @property
    def chaos(self) -> chaos.Chaos | None:
        return chaos.result_of(self.chaos_face) if self.chaos_face else None

    def place_of(self, figure_id: str) -> Combatant | None:
        return with_id(self.combatants, figure_id)

    def present(self, side: Side | None = None) -> tuple[str, ...]:
        """The ids of those who have not fled."""
        return tuple(one.id for one in self.combatants if not one.fled and side in (None, one.side))


def group_of(combatant: Combatant, footings: Footings) -> int:
    return LAST if footings.get(combatant.id) is Footing.LAST else combatant.group


def _still_to_act(encounter: Encounter, footings: Footings) -> list[tuple[int, str]]:
    return [
        (group, one.id)
        for one in encounter.combatants
        if not (one.done or one.fled) and footings.get(one.id, Footing.OUT) is not Footing.OUT
        if (group := group_of(one, footings)) >= encounter.reached
    ]


def current_group(encounter: Encounter, footings: Footings) -> int | None:
    """None when nobody is left to act this round."""
    return min((group for group, _ in _still_to_act(encounter, footings)), default=None)


def whose_turn(encounter: Encounter, footings: Footings) -> tuple[str, ...]:
    current = current_group(encounter, footings)
    return tuple(who for group, who in _still_to_act(encounter, footings) if group == current)


def amend(encounter: Encounter, ids: Collection[str], **changes: object) -> Encounter:
    """Change the places of these figures. Any that take no part are passed over."""
    places = (replace(one, **changes) if one.id in ids else one for one in encounter.combatants)  # type: ignore[arg-type]
    return replace(encounter, combatants=tuple(places))


def affect(encounter: Encounter, place: Combatant, name: str) -> Encounter:
    """With no room, the oldest reminder gives way."""
    others = (effect for effect in place.effects if effect.name != name)
    return amend(encounter, [place.id], effects=(*others, Effect(name=name))[-MOST_EFFECTS:])


def join(encounter: Encounter, newcomers: Iterable[Combatant]) -> Encounter:
    """Someone whose group has already gone this round first acts in the next."""
    arriving = {one.id: one for one in newcomers}
    combatants = (*(one for one in encounter.combatants if one.id not in arriving), *arriving.values())
    if len(combatants) > MOST_COMBATANTS:
        raise Refusal("crowded", f"An encounter holds {MOST_COMBATANTS} at most. Clear the fallen first.")
    return replace(encounter, combatants=combatants)


def leave(encounter: Encounter, ids: Collection[str]) -> Encounter:
    return replace(encounter, combatants=tuple(one for one in encounter.combatants if one.id not in ids))


def next_round(encounter: Encounter, roller: Roller) -> Outcome[Encounter]:
    fresh = amend(encounter, encounter.present(), acted=False, moved=False, done=False)
    fresh = replace(fresh, round=encounter.round + 1, reached=0, chaos_face=0)
    began = fact("encounter.round", number=fresh.round)
    if not encounter.uses_chaos:
        return Outcome(fresh, (began,))
    roll = chaos.roll_chaos(roller, by=encounter.id)  # nobody plays the encounter, so the GM rolls
    rolled = fact("encounter.chaos", roll=roll, result=chaos.result_of(roll.total))
    return Outcome(replace(fresh, chaos_face=roll.total), (began, rolled))


def require_round(encounter: Encounter, round: int) -> None:
    """A tap names the round that it was meant for, so a late one cannot end somebody's next turn."""
    if encounter.paused:
        raise Refusal("paused", "The fight is paused.")
    if round != encounter.round:
        raise Refusal("stale_turn", f"That was meant for round {round}; it is now round {encounter.round}.")


def end_turns(encounter: Encounter, ids: Collection[str], footings: Footings) -> Encounter:
    """Afterwards, if `whose_turn` is empty, the round is over."""
    current = current_group(encounter, footings)
    if current is None or not set(ids) <= set(whose_turn(encounter, footings)):
        raise Refusal("not_their_turn", "That turn is over, or has not yet come.")
    after = amend(encounter, ids, done=True)
    following = current_group(after, footings)
    return replace(after, reached=current if following is None else following)
