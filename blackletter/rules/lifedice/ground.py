"""Giving ground: a side's situation worsens by steps, and a fighter is set back by degrees."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.encounter import Side
from blackletter.rules.lifedice.card import MOST_SETBACK
from blackletter.rules.lifedice.fighters import Fighter, wielded
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.items import ItemKind
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import Thing

MOST_STEPS = 3
Steps = Annotated[int, Interval(ge=0, le=MOST_STEPS)]


@dataclass(frozen=True, kw_only=True)
class Ground(Thing):
    """How many steps each side has given in this fight."""

    party: Steps = 0
    foes: Steps = 0
    parried: tuple[str, ...] = ()  # those who have parried since their last turn
    allies: tuple[str, ...] = ()  # foes who stand with the party, and so share its steps

    def side_of(self, fighter: Fighter) -> Side:
        return Side.FOES if isinstance(fighter, Foe) and fighter.id not in self.allies else Side.PARTY

    def steps(self, side: Side) -> int:
        return self.party if side is Side.PARTY else self.foes


class Price(StrEnum):
    """What a parry costs."""

    STEP = "step"
    DEGREE = "degree"


def why_no_parry(fighter: Fighter, ground: Ground, price: Price | None = None) -> str:
    """Empty if they can parry: at this price, or with none named, at either."""
    if isinstance(fighter, Foe) and not fighter.parries:
        return f"{fighter.name} does not parry."
    if fighter.weapon is None:
        broken = any(item.kind is ItemKind.WEAPON and item.broken for item in fighter.items)
        return "A broken weapon cannot parry." if broken else f"{fighter.name} has no weapon in hand."
    if wielded(fighter) is None:
        return f"Both of {fighter.name}'s arms are wounded, and a crippled arm cannot parry."
    no_step, no_degree = ground.steps(ground.side_of(fighter)) == MOST_STEPS, fighter.setback == MOST_SETBACK
    if no_step and no_degree:
        return "With three steps and three degrees given, there is no ground left to parry with."
    if price is Price.STEP and no_step:
        return "The situation is already three steps worse, and can get no worse."
    if price is Price.DEGREE and no_degree:
        return f"{fighter.name} is already set back three degrees."
    return ""


def parry(fighter: Fighter, ground: Ground, price: Price) -> Outcome[tuple[Fighter, Ground]]:
    if reason := why_no_parry(fighter, ground, price):
        raise Refusal("cannot_parry", reason)
    ground = replace(ground, parried=tuple(dict.fromkeys((*ground.parried, fighter.id))))
    parried = fact("lifedice/violence.parried", who=fighter.ref)
    if price is Price.STEP:
        worse = step(ground, ground.side_of(fighter), 1)
        return Outcome((fighter, worse.state), (parried, *worse.facts))
    back = set_back(fighter)
    return Outcome((back.state, ground), (parried, *back.facts))


def step(ground: Ground, side: Side, by: int) -> Outcome[Ground]:
    steps = ground.steps(side) + by
    if not 0 <= steps <= MOST_STEPS:
        raise Refusal("out_of_range", f"A side's situation runs from 0 to {MOST_STEPS} steps.")
    moved = replace(ground, party=steps) if side is Side.PARTY else replace(ground, foes=steps)
    return Outcome(moved, (fact("lifedice/violence.stepped", side=side.value, steps=steps, worse=by > 0),))


def set_back(fighter: Fighter) -> Outcome[Fighter]:
    """As the result of a Test, which stands even if they can go no further."""
    if fighter.setback == MOST_SETBACK:
        return Outcome(fighter, (fact("lifedice/violence.floored", who=fighter.ref),))
    return shift(fighter, 1)


def shift(fighter: Fighter, by: int) -> Outcome[Fighter]:
    degrees = fighter.setback + by
    if not 0 <= degrees <= MOST_SETBACK:
        raise Refusal("out_of_range", f"A setback runs from 0 to {MOST_SETBACK} degrees.")
    shifted = fact("lifedice/violence.set_back", who=fighter.ref, degrees=degrees, worse=by > 0)
    return Outcome(replace(fighter, setback=degrees), (shifted,))


def why_no_recovery(fighter: Fighter, ground: Ground) -> str:
    if fighter.dead or fighter.defeated:
        return f"{fighter.name} is in no state to get up."
    if not fighter.setback:
        return f"{fighter.name} is not set back."
    if fighter.id in ground.parried:
        return f"{fighter.name} has parried since their last turn, so cannot recover in this one."
    return ""


def recover(fighter: Fighter, ground: Ground) -> Outcome[Fighter]:
    """Spend an action to win back a degree."""
    if reason := why_no_recovery(fighter, ground):
        raise Refusal("cannot_recover", reason)
    return shift(fighter, -1)


def after_turns(ground: Ground, ids: Collection[str]) -> Ground:
    return replace(ground, parried=tuple(who for who in ground.parried if who not in ids))


def after_fight(ground: Ground, fighters: Iterable[Fighter]) -> tuple[Ground | Fighter, ...]:
    return (Ground(id=ground.id), *(replace(one, setback=0) for one in fighters if one.setback))
