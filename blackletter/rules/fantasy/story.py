"""What a lifepath leaves behind: its chapters, and the people and fates met in them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.dice.rollers import Face
from blackletter.rules.fantasy.items import Name, Prose
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.things import Thing

Age = Annotated[int, Interval(ge=0, le=9999)]


class Stage(StrEnum):
    YOUTH = "youth"  # the first High and Low are yet to be named
    WAGERS = "wagers"
    MUSTERING = "mustering"
    COPYING = "copying"  # from a paper sheet, so skills and Memory cost nothing
    PLAYING = "playing"


class Luck(StrEnum):
    DISASTER = "disaster"
    SETBACK = "setback"
    NOTHING = "nothing"
    ADVANCE = "advance"
    FORTUNE = "fortune"

    @classmethod
    def of(cls, total: int) -> "Luck":
        """The row that 3d6 fall on."""
        return tuple(cls)[sum(total >= least for least in (5, 9, 13, 17))]


class Fate(StrEnum):
    """The four banes and the four boons."""

    LOW = "low"
    LOSS = "loss"
    ENEMY = "enemy"
    CURSE = "curse"
    HIGH = "high"
    TREASURE = "treasure"
    ALLY = "ally"
    BLESSING = "blessing"


class Tie(StrEnum):
    ALLY = "ally"
    ENEMY = "enemy"
    BLESSING = "blessing"
    CURSE = "curse"


@dataclass(frozen=True, kw_only=True)
class Connection(Thing):
    tie: Tie
    text: Prose


@dataclass(frozen=True, kw_only=True)
class Chapter(Thing):
    """One wager."""

    stat: Stat
    faces: tuple[Face, Face, Face]
    years: Face
    age: Age  # at its end
    text: Prose = ""
    fate: Fate | None = None  # the bane or boon taken
    gift: Prose = ""  # the item, stat or connection that came or went

    @property
    def luck(self) -> Luck:
        return Luck.of(sum(self.faces))


@dataclass(frozen=True, kw_only=True)
class Recruit(Thing):
    """A retainer-to-be, until mustering out ends."""

    name: Name
    calling: Name  # the name of the listed retainer whose numbers they take
