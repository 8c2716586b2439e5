"""What a stunt costs its target. The attacker says what it does, and the GM says what that comes to."""

from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import MaxLen

from blackletter.rules.fantasy import traits
from blackletter.rules.fantasy.fighters import Fighter, Victim, discreet, fallen
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import Question

Stunt = Annotated[str, MaxLen(200)]
ARMOUR = "armour"


@dataclass(frozen=True, kw_only=True)
class StuntRuling(Question):
    """It holds nobody up, since most stunts are only story."""

    target: str
    effect: Stunt


@dataclass(frozen=True)
class Loss:
    key: str
    name: str


def losses(target: Fighter) -> tuple[Loss, ...]:
    """Anything held or worn; for an NPC, an attack, Armour, or a Trait that gives either."""
    if fallen(target):
        return ()
    if not isinstance(target, Npc):
        return tuple(Loss(item.id, item.name) for item in target.at(Place.HANDS, Place.WORN))
    return (
        *(Loss(f"attack:{attack.id}", attack.name) for attack in target.attacks),
        *(Loss(trait.id, trait.name) for trait in target.standing_traits if trait.armour or trait.attack),
        *((Loss(ARMOUR, "1 Armour"),) if target.base_armour else ()),
    )


def pulled_off(hit: Outcome[Victim], effect: str) -> Outcome[Victim]:
    target = hit.state
    told = fact("fantasy/attacks.stunt", target=target.ref, effect=effect)
    ruling = (StuntRuling(asks=None, target=target.id, effect=effect),) if losses(target) else ()
    return Outcome(target, (told, *hit.facts), (*hit.questions, *ruling))


def take(target: Fighter, key: str) -> Outcome[Fighter]:
    """A character's loss goes to their Backpack, so that they can take it up again."""
    loss = next((loss for loss in losses(target) if loss.key == key), None)
    if loss is None:
        raise Refusal("gone", f"{target.name} no longer has that.")
    told = fact("fantasy/attacks.stripped", who=target.ref, what=loss.name)
    if not isinstance(target, Npc):
        return Outcome(target.with_item(replace(target.item(key), place=Place.BACKPACK)), (told,))
    if key == ARMOUR:
        return Outcome(replace(target, base_armour=target.base_armour - 1), (discreet(target, told),))
    kept = tuple(attack for attack in target.attacks if f"attack:{attack.id}" != key)
    if kept != target.attacks:
        return Outcome(replace(target, attacks=kept), (told,))
    return traits.strike(target, key)
