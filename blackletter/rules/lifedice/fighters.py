"""What characters and foes have in common in a fight: what their wounds let them do, and their secrets."""

from typing import Any

from blackletter.rules.encounter import Footing
from blackletter.rules.lifedice.body import Part, Severity, wound_on
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.items import Item, ItemKind, in_use
from blackletter.rules.outcome import GM, NOT_GM, Fact, fact

Fighter = Card | Foe
ARMS = (Part.LEFT_ARM, Part.RIGHT_ARM)


def savaged(fighter: Fighter, part: Part) -> bool:
    wound = wound_on(fighter.wounds, part)
    return wound is not None and wound.severity is Severity.SAVAGED


def wielded(fighter: Fighter) -> Item | None:
    """Either hand will do, so a weapon is useless only when both arms are wounded."""
    return fighter.weapon if any(wound_on(fighter.wounds, arm) is None for arm in ARMS) else None


def shield_of(fighter: Fighter) -> Item | None:
    """A crippled arm can still hold a shield, but the weapon has first claim on a hand."""
    hands = sum(not savaged(fighter, arm) for arm in ARMS) - (wielded(fighter) is not None)
    return in_use(fighter.items, ItemKind.SHIELD) if hands else None


def armour_of(fighter: Fighter) -> int:
    if savaged(fighter, Part.TORSO):
        return 0
    worn = max(
        (item.armour for item in fighter.items if item.kind is ItemKind.ARMOUR and item.in_use), default=0
    )
    return max(worn, fighter.armour) if isinstance(fighter, Foe) else worn


def footing(fighter: Fighter) -> Footing:
    if fighter.defeated or fighter.dead or fighter.hidden or fighter.absent:
        return Footing.OUT
    return Footing.LAST if wound_on(fighter.wounds, Part.HEAD) else Footing.ACTS


def dice_hidden(fighter: Fighter) -> bool:
    return isinstance(fighter, Foe) and fighter.dice_hidden


def nature_hidden(fighter: Fighter) -> bool:
    return isinstance(fighter, Foe) and fighter.nature_hidden


def veiled(full: Fact, secret: bool, **instead: Any) -> tuple[Fact, ...]:
    """If it holds a secret, the GM gets the fact in full and the players get it with these values."""
    if not secret:
        return (full,)
    return (full.to(GM), fact(full.kind, **(full.data | instead)).to(NOT_GM))
