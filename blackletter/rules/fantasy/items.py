"""What a character can own or know: items and spells."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from blackletter.rules.things import Thing

MAX_SILVER = 9_999_999
MAX_USES = 999
LONGEST_PROSE = 2000

Name = Annotated[str, Len(1, 80)]
Word = Annotated[str, MaxLen(40)]
Prose = Annotated[str, MaxLen(LONGEST_PROSE)]
Silver = Annotated[int, Interval(ge=0, le=MAX_SILVER)]
Uses = Annotated[int, Interval(ge=0, le=MAX_USES)]


class Kind(StrEnum):
    GEAR = "gear"
    WEAPON = "weapon"
    ARMOUR = "armour"
    SHIELD = "shield"
    RATIONS = "rations"  # one use feeds one person for a day
    LIGHT = "light"
    SPELLBOOK = "spellbook"
    SCROLL = "scroll"
    POTION = "potion"
    PREPARED = "prepared"  # a slot bought with Preparation, yet to become an item


class Place(StrEnum):
    HANDS = "hands"
    WORN = "worn"  # armour only; it still fills Backpack slots
    BACKPACK = "backpack"
    HOME = "home"


class Size(StrEnum):
    SMALL = "small"
    NORMAL = "normal"
    LARGE = "large"


class Weight(StrEnum):
    LIGHT = "light"
    HEAVY = "heavy"


@dataclass(frozen=True, kw_only=True)
class Spell(Thing):
    name: Name
    text: Prose = ""


@dataclass(frozen=True, kw_only=True)
class Item(Thing):
    name: Name
    text: Prose = ""  # what it is; for a potion, its effect
    kind: Kind = Kind.GEAR
    bulky: bool = False
    uncommon: bool = False
    price: Silver = 0
    uses: Uses | None = None  # uses left; None for what never runs out
    place: Place = Place.BACKPACK

    weapon_type: Word = ""  # what Weapon Training names, such as "axe"
    size: Size = Size.NORMAL
    ranged: bool = False

    armour_type: Word = ""  # what Armour Training names, such as "mail"
    weight: Weight = Weight.LIGHT

    spells: Annotated[tuple[Spell, ...], MaxLen(12)] = ()  # of a spellbook or scroll
    overdose: Prose = ""
    heals: Annotated[int, Interval(ge=0, le=10)] = 0  # d6s of Wounds that a potion restores

    personality: Prose = ""  # an item of any kind is intelligent if it has one
    ideas: Annotated[tuple[Prose, ...], MaxLen(20)] = ()
    goals: Annotated[tuple[Prose, ...], MaxLen(20)] = ()

    @property
    def slots(self) -> int:
        """Backpack slots when packed or worn, hands when held."""
        return 2 if self.bulky else 1

    @property
    def intelligent(self) -> bool:
        return bool(self.personality)

    @property
    def protection(self) -> int:
        """The Armour that it gives where it is now: armour must be worn, and a shield held."""
        if self.kind is Kind.ARMOUR and self.place is Place.WORN:
            return 2 if self.weight is Weight.HEAVY else 1
        return int(self.kind is Kind.SHIELD and self.place is Place.HANDS)
