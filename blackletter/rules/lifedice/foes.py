"""A foe: one row of Life Dice, all of them Fighting Dice, and one Score."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MaxLen

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice.body import Wound
from blackletter.rules.lifedice.card import (
    MOST_GOLD,
    MOST_SETBACK,
    Condition,
    Entries,
    Graft,
    Heart,
    Quality,
    Score,
    Vendetta,
)
from blackletter.rules.lifedice.dice import Die, Pool
from blackletter.rules.lifedice.items import Item, ItemKind, Name, Prose, in_use
from blackletter.rules.things import Figure, Thing

MOST_FOE_DICE = 12
MOST_TRICKS = 6


class Effect(StrEnum):
    """What a trick does to the card that it lands on."""

    POSSESS = "possess"
    AFFLICT = "afflict"
    EAT_HEART = "eat_heart"
    EAT_BOAST = "eat_boast"
    STEAL_MEAL = "steal_meal"
    STEAL_GOLD = "steal_gold"
    STEAL_LOVE = "steal_love"
    DRINK_SPITE = "drink_spite"
    MOCK = "mock"
    SAP = "sap"
    RUST = "rust"
    HOOK = "hook"

    def rule(self, box: str) -> str:
        return _RULES[self].format(box=box)


_RULES = {
    Effect.POSSESS: "Puts the GM's own die in their {box} box",
    Effect.AFFLICT: "Moves a Life Die to their {box} box",
    Effect.EAT_HEART: "Takes a Heart, and grows a Life Die",
    Effect.EAT_BOAST: "Makes their current boast fail",
    Effect.STEAL_MEAL: "Takes a FLSH die for its own row",
    Effect.STEAL_GOLD: "Takes their purse, or 1d6 gold",
    Effect.STEAL_LOVE: "Takes the Love out of their Heart",
    Effect.DRINK_SPITE: "Turns the Spite in their Liver into its own Life Dice",
    Effect.MOCK: "Gives them a Spite",
    Effect.SAP: "Turns their rightmost Life Die to 1",
    Effect.RUST: "Scratches their weapon, which may break",
    Effect.HOOK: "Gives them an addiction, named after the trick",
}


@dataclass(frozen=True, kw_only=True)
class Trick(Thing):
    """An attack on the card itself. It is rolled as a Maneuver, and lands in place of the setback."""

    name: Name
    effect: Effect
    condition: Condition = Condition.SICK  # for the effects that fill a box
    text: Prose = ""

    @property
    def rule(self) -> str:
        return self.effect.rule(self.condition.label)


@dataclass(frozen=True, kw_only=True)
class StolenHeart(Heart):
    owner: Name = ""  # the id of whoever it was taken from, to whom it is still what it was


@dataclass(frozen=True, kw_only=True)
class Foe(Figure):
    look: Prose = ""  # what anyone can see
    wants: Prose = ""  # for the GM alone

    life: Annotated[int, Interval(ge=1, le=MOST_FOE_DICE)] = 2  # how many dice it has when whole
    dice: Annotated[tuple[Die, ...], MaxLen(MOST_FOE_DICE)] = ()
    skill: Score = 3  # its one Score
    armour: Annotated[int, Interval(ge=0, le=2)] = 0
    parries: bool = False
    items: Annotated[tuple[Item, ...], Entries] = ()
    qualities: Annotated[tuple[Quality, ...], Entries] = ()
    tricks: Annotated[tuple[Trick, ...], MaxLen(MOST_TRICKS)] = ()

    wounds: Annotated[tuple[Wound, ...], MaxLen(6)] = ()
    lost: Annotated[tuple[Name, ...], Entries] = ()
    setback: Annotated[int, Interval(ge=0, le=MOST_SETBACK)] = 0
    felled_by: Name = ""
    vendettas: Annotated[tuple[Vendetta, ...], Entries] = ()

    gold: Annotated[int, Interval(ge=0, le=MOST_GOLD)] = 0
    hearts: Annotated[tuple[StolenHeart, ...], Entries] = ()
    heart: Name = ""  # a monster's own, until it is cut out
    organ: Graft | None = None  # worth grafting
    returns: Prose = ""  # what may come back if it is killed without a vendetta

    # Dice lie on the table for all to see, unless the GM cups a hand over them.
    dice_hidden: bool = False
    # Its Score, armour, Qualities and tricks.
    nature_hidden: bool = True

    def score(self, pool: Pool) -> int:
        """The same for every pool."""
        return self.skill

    @property
    def fighting_dice(self) -> tuple[Die, ...]:
        return self.dice

    @property
    def defeated(self) -> bool:
        return not self.dice

    @property
    def weapon(self) -> Item | None:
        return in_use(self.items, ItemKind.WEAPON)


def roll_life_dice(foe: Foe, roller: Roller) -> Foe:
    """Roll a whole row of Life Dice, as when it comes to the table or has slept off a beating."""
    roll = roller.roll(foe.life, 6, "a foe's Life Dice", by=foe.id)
    return replace(foe, dice=tuple(Die(face=face) for face in roll.faces))
