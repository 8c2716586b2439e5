"""What danger asks of anyone, whether they have a sheet or Traits."""

from typing import TypeVar

from blackletter.rules.encounter import Footing
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Condition, Sheet
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.outcome import GM, Fact, Refusal

Fighter = Sheet | Npc
Victim = TypeVar("Victim", bound=Fighter)


def fallen(fighter: Fighter) -> bool:
    """Beyond further harm. The Downed are not: one more blow kills them."""
    return fighter.defeated if isinstance(fighter, Npc) else fighter.dead


def standing(fighter: Fighter) -> bool:
    if fallen(fighter) or fighter.absent:
        return False
    return isinstance(fighter, Npc) or (
        fighter.stage is Stage.PLAYING and fighter.condition is Condition.STANDING
    )


def downed(fighter: Fighter) -> bool:
    return isinstance(fighter, Sheet) and not fighter.dead and fighter.condition is Condition.DOWNED


def footing(fighter: Fighter) -> Footing:
    """The Downed keep their turn, since its end is what kills them."""
    return Footing.ACTS if standing(fighter) or (downed(fighter) and not fighter.absent) else Footing.OUT


def secretive(fighter: Fighter) -> bool:
    return fighter.secretive if isinstance(fighter, Npc) else fighter.npc


def discreet(fighter: Fighter, told: Fact) -> Fact:
    """Keep to the GM a fact that would give away secret Wounds or Armour."""
    return told.to(GM) if secretive(fighter) else told


def run_by(fighter: Fighter) -> str | None:
    """Their id if a player chooses for them, or None if the GM does."""
    return fighter.id if (fighter.employer if isinstance(fighter, Npc) else not fighter.npc) else None


def require_standing(fighter: Fighter) -> None:
    if downed(fighter):
        raise Refusal("downed", f"{fighter.name} is Downed, and can only crawl and whisper.")
    if not standing(fighter):
        raise Refusal("cannot_act", f"{fighter.name} is in no state to act.")


def require_unfallen(fighter: Fighter) -> None:
    if fallen(fighter):
        raise Refusal("fallen", f"{fighter.name} has already fallen.")
