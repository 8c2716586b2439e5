"""The dice that a blow deals, and what a given damage does to Armour and Wounds."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cache

from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import Roll, Roller
from blackletter.rules.fantasy.items import Size
from blackletter.rules.fantasy.options import HouseRules


class DamageDice(StrEnum):
    HINDERED = "hindered"
    SMALL = "small"
    NORMAL = "normal"
    LARGE = "large"
    ENHANCED = "enhanced"

    @property
    def label(self) -> str:
        return _LABELS[self]


_LABELS = {
    DamageDice.HINDERED: "d4",
    DamageDice.SMALL: "lower of 2d6",
    DamageDice.NORMAL: "d6",
    DamageDice.LARGE: "higher of 2d6",
    DamageDice.ENHANCED: "d12",
}


def dice_for(size: Size, *, hindered: bool, enhanced: bool) -> DamageDice:
    """Causes do not stack, and one of each cancels out."""
    if hindered == enhanced:
        return DamageDice(size)
    return DamageDice.HINDERED if hindered else DamageDice.ENHANCED


def roll_damage(dice: DamageDice, roller: Roller, by: str | None = None) -> Roll:
    match dice:
        case DamageDice.HINDERED:
            return roller.roll(1, 4, "Hindered damage", by=by)
        case DamageDice.SMALL:
            return roller.roll(2, 6, "Damage", by=by).lowest()
        case DamageDice.NORMAL:
            return roller.roll(1, 6, "Damage", by=by)
        case DamageDice.LARGE:
            return roller.roll(2, 6, "Damage", by=by).highest()
        case DamageDice.ENHANCED:
            return roller.roll(1, 12, "Enhanced damage", by=by)


@cache
def spread(dice: DamageDice) -> tuple[tuple[int, Fraction], ...]:
    """Each total with its exact chance, lowest first."""
    return tuple(sorted(distribution(lambda roller: roll_damage(dice, roller).total).items()))


def counted_armour(armour: int, rules: HouseRules) -> int:
    return armour if rules.negative_armour else max(0, armour)


@dataclass(frozen=True)
class Toll:
    through: int  # what gets past Armour
    lost: int  # Wounds
    critical: bool


def toll(damage: int, armour: int, wounds: int, rules: HouseRules) -> Toll:
    through = max(0, damage - armour)
    critical = through > wounds and (rules.excess_is_critical or wounds == 0)
    return Toll(through, min(through, wounds), critical)
