"""A Life Dice character: one cardboard card, with holes for dice."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from blackletter.rules.dice.rollers import Face
from blackletter.rules.lifedice.body import Wound
from blackletter.rules.lifedice.dice import Die, Pool
from blackletter.rules.lifedice.items import Item, ItemKind, Name, Prose, in_use
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure, Thing

MOST_HOLES = 12
LIVER_SIZE = 5
MOST_GRAFTS = 4
MOST_GRAFT_ROOM = 5
MOST_MEALS = 3
MOST_SETBACK = 3
MOST_GOLD = 999_999
MOST_ENTRIES = 100  # in any one of a card's lists
LEAST_SCORE = 2
MOST_SCORE = 6  # no d6 rolls higher, so no Score rises past it

Score = Annotated[int, Interval(ge=LEAST_SCORE, le=MOST_SCORE)]


class Condition(StrEnum):
    """In card order, which is the way that a full box explodes."""

    STARVING = "starving"
    EXHAUSTED = "exhausted"
    SICK = "sick"
    ISOLATED = "isolated"

    @property
    def label(self) -> str:
        return self.value.capitalize()


@dataclass(frozen=True, kw_only=True)
class Box(Thing):
    condition: Condition
    dice: Annotated[tuple[Die, ...], MaxLen(2)] = ()  # oldest first: Warning, then Danger


@dataclass(frozen=True, kw_only=True)
class Purse(Thing):
    """Gold standing in for a Life Die. Its coins have left the pocket."""

    coins: Face


@dataclass(frozen=True, kw_only=True)
class Addiction(Thing):
    name: Name
    fed: bool = False  # since the last dawn


@dataclass(frozen=True, kw_only=True)
class Need(Thing):
    addiction: Name  # its id


@dataclass(frozen=True, kw_only=True)
class Boast(Thing):
    text: Prose
    completed: bool = False
    told: bool = False  # it earns no die until an evening of stories


class HeartKind(StrEnum):
    OWN = "own"
    MONSTER = "monster"  # cut out, or stolen
    LOVE = "love"


@dataclass(frozen=True, kw_only=True)
class Heart(Thing):
    name: Name  # whose it is, or was
    kind: HeartKind = HeartKind.MONSTER
    born_in: Name = ""  # the id of the character whose own it was, while someone else has it


@dataclass(frozen=True, kw_only=True)
class Quality(Thing):
    name: Name
    negative: bool = False
    text: Prose = ""
    source: Name = ""  # who was loved or killed for it


@dataclass(frozen=True, kw_only=True)
class Mark(Thing):
    """A Scar, Memory or Trauma, as its pool says. It has no text until the player writes it."""

    pool: Pool
    text: Prose = ""


@dataclass(frozen=True, kw_only=True)
class Vendetta(Thing):
    against: Prose  # their name
    figure: Name = ""  # their id, if they are at the table
    raw: bool = False  # from a scarring that they have yet to get up from


@dataclass(frozen=True, kw_only=True)
class Graft(Thing):
    name: Name
    room: Annotated[int, Interval(ge=0, le=MOST_GRAFT_ROOM)] = 1  # more holes in the Liver
    drawback: Prose = ""


@dataclass(frozen=True, kw_only=True)
class Today:
    """What has happened since the last dawn, which the next one reads."""

    meals: Annotated[int, Interval(ge=0, le=MOST_MEALS)] = 0  # hot ones
    ate: bool = False  # anything at all
    stories: bool = False


EMPTY_BOXES = tuple(Box(id=condition.value, condition=condition) for condition in Condition)
Entries = MaxLen(MOST_ENTRIES)


@dataclass(frozen=True, kw_only=True)
class Card(Figure):
    flesh: Score = 4
    mind: Score = 4
    soul: Score = 4

    # The Life Line, left to right: Needs, then SOL, MND and FLSH dice, then the purse.
    needs: Annotated[tuple[Need, ...], MaxLen(MOST_HOLES)] = ()
    dice: Annotated[tuple[Die, ...], MaxLen(MOST_HOLES)] = ()
    purse: Purse | None = None

    liver: Annotated[tuple[Die, ...], MaxLen(LIVER_SIZE + MOST_GRAFTS * MOST_GRAFT_ROOM)] = ()
    love: Die | None = None
    boxes: Annotated[tuple[Box, ...], Len(4, 4)] = EMPTY_BOXES

    wounds: Annotated[tuple[Wound, ...], MaxLen(6)] = ()
    lost: Annotated[tuple[Name, ...], Entries] = ()  # eyes and ears, which never come back
    setback: Annotated[int, Interval(ge=0, le=MOST_SETBACK)] = 0  # in degrees

    felled_by: Name = ""  # the id of whoever last Defeated them
    boasts: Annotated[tuple[Boast, ...], Entries] = ()
    hearts: Annotated[tuple[Heart, ...], Entries] = ()
    qualities: Annotated[tuple[Quality, ...], Entries] = ()
    marks: Annotated[tuple[Mark, ...], Entries] = ()
    vendettas: Annotated[tuple[Vendetta, ...], Entries] = ()
    addictions: Annotated[tuple[Addiction, ...], Entries] = ()
    grafts: Annotated[tuple[Graft, ...], MaxLen(MOST_GRAFTS)] = ()
    items: Annotated[tuple[Item, ...], Entries] = ()
    gold: Annotated[int, Interval(ge=0, le=MOST_GOLD)] = 0  # in the pocket
    purse_plan: Annotated[int, Interval(ge=0, le=6)] = 0  # coins to put on the Line each dawn

    today: Today = Today()

    def score(self, pool: Pool) -> int:
        return {Pool.FLESH: self.flesh, Pool.MIND: self.mind, Pool.SOUL: self.soul}[pool]

    def pool(self, pool: Pool) -> tuple[Die, ...]:
        """A pool's Life Dice on the Line."""
        return tuple(die for die in self.dice if die.pool is pool)

    def box(self, condition: Condition) -> Box:
        return next(box for box in self.boxes if box.condition is condition)

    @property
    def fighting_dice(self) -> tuple[Die, ...]:
        return self.pool(Pool.FLESH)

    @property
    def boxed(self) -> tuple[Die, ...]:
        return tuple(die for box in self.boxes for die in box.dice)

    @property
    def holes_filled(self) -> int:
        return len(self.needs) + len(self.dice) + (self.purse is not None)

    @property
    def liver_size(self) -> int:
        return LIVER_SIZE + sum(graft.room for graft in self.grafts)

    @property
    def current_boast(self) -> Boast | None:
        return next((boast for boast in self.boasts if not boast.completed), None)

    @property
    def defeated(self) -> bool:
        return not self.dice

    @property
    def weapon(self) -> Item | None:
        return in_use(self.items, ItemKind.WEAPON)


def living(card: Card) -> Card:
    if card.dead:
        raise Refusal("dead", f"{card.name} is dead.")
    return card
