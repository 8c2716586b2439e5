"""NPCs, who have Traits in place of stats. A retainer is an NPC with an employer."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, MaxLen

from blackletter.rules.fantasy.damage import DamageDice, dice_for
from blackletter.rules.fantasy.items import Prose, Size
from blackletter.rules.things import Figure, Thing

MOST_WOUNDS = 999
MOST_ARMOUR = 20
MOST_TRAITS = 20
MOST_ATTACKS = 10

Name = Annotated[str, MaxLen(80)]
Wounds = Annotated[int, Interval(ge=0, le=MOST_WOUNDS)]
Armour = Annotated[int, Interval(ge=0, le=MOST_ARMOUR)]


@dataclass(frozen=True, kw_only=True)
class Attack(Thing):
    name: Name
    size: Size = Size.NORMAL
    enhanced: bool = False  # always rolls the d12, as a dragon's breath might
    weapon: bool = True  # blades, arrows, claws and teeth; Hit Protection cannot stop a breath or a curse
    text: Prose = ""

    @property
    def dice(self) -> DamageDice:
        return dice_for(self.size, hindered=False, enhanced=self.enhanced)


@dataclass(frozen=True, kw_only=True)
class Trait(Thing):
    """Its Armour and its attack go when it is struck."""

    name: Name
    text: Prose = ""
    armour: Armour = 0
    attack: Attack | None = None
    hidden: bool = False
    struck: bool = False


@dataclass(frozen=True, kw_only=True)
class Npc(Figure):
    description: Prose = ""  # what anyone can see
    tactics: Prose = ""  # for the GM alone
    max_wounds: Wounds = 3
    wounds_lost: Wounds = 0
    base_armour: Armour = 0  # besides any that its Traits give
    traits: Annotated[tuple[Trait, ...], MaxLen(MOST_TRAITS)] = ()
    attacks: Annotated[tuple[Attack, ...], MaxLen(MOST_ATTACKS)] = ()  # besides those of its Traits
    fallen: bool = False
    numbers_shown: bool = False  # whether players may see its Wounds and Armour
    employer: str | None = None  # the character whose player runs it

    @property
    def wounds(self) -> int:
        return max(0, self.max_wounds - self.wounds_lost)

    @property
    def standing_traits(self) -> tuple[Trait, ...]:
        return tuple(trait for trait in self.traits if not trait.struck)

    @property
    def armour(self) -> int:
        return self.base_armour + sum(trait.armour for trait in self.standing_traits)

    @property
    def usable_attacks(self) -> tuple[Attack, ...]:
        return (*self.attacks, *(trait.attack for trait in self.standing_traits if trait.attack))

    @property
    def defeated(self) -> bool:
        return self.dead or self.fallen or (bool(self.traits) and not self.standing_traits)

    @property
    def secretive(self) -> bool:
        """Whether its Wounds and Armour are the GM's secret. A retainer's never are."""
        return not self.numbers_shown and self.employer is None
