"""Items: each is a small card of its own."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MaxLen

from blackletter.rules.things import Thing

MOST_SCRATCHES = 13  # the first count that no quality die can survive
HELMET_BLOWS = 2
LONGEST_PROSE = 500

Name = Annotated[str, MaxLen(80)]
Prose = Annotated[str, MaxLen(LONGEST_PROSE)]


class ItemKind(StrEnum):
    WEAPON = "weapon"
    ARMOUR = "armour"
    HELMET = "helmet"
    SHIELD = "shield"
    GEAR = "gear"


class Craft(StrEnum):
    """A weapon's quality, named apart from the Qualities in a character's deck."""

    POOR = "poor"
    COMMON = "common"
    FINE = "fine"
    MASTERWORK = "masterwork"

    @property
    def sides(self) -> int:
        return {"poor": 4, "common": 6, "fine": 8, "masterwork": 12}[self.value]


@dataclass(frozen=True, kw_only=True)
class Item(Thing):
    name: Name
    kind: ItemKind = ItemKind.GEAR
    text: Prose = ""
    craft: Craft = Craft.COMMON  # weapons
    scratches: Annotated[int, Interval(ge=0, le=MOST_SCRATCHES)] = 0  # weapons
    armour: Annotated[int, Interval(ge=0, le=2)] = 0  # armour
    dents: Annotated[int, Interval(ge=0, le=HELMET_BLOWS)] = 0  # helmets
    broken: bool = False
    stowed: bool = False  # carried, but neither wielded nor worn

    @property
    def rare(self) -> bool:
        return self.craft is Craft.MASTERWORK or self.armour > 1

    @property
    def in_use(self) -> bool:
        return not self.broken and not self.stowed


def in_use(items: tuple[Item, ...], kind: ItemKind) -> Item | None:
    """The first whole item of a kind that is wielded or worn."""
    return next((item for item in items if item.kind is kind and item.in_use), None)
