"""The six parts of a body and the wounds that they carry."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.things import Thing


class Part(StrEnum):
    """In the order of the Hit Locator's faces."""

    LEFT_LEG = "left_leg"
    RIGHT_LEG = "right_leg"
    LEFT_ARM = "left_arm"
    RIGHT_ARM = "right_arm"
    TORSO = "torso"
    HEAD = "head"

    @classmethod
    def at(cls, face: int) -> "Part":
        return _PARTS[face - 1]

    @property
    def face(self) -> int:
        return _PARTS.index(self) + 1

    @property
    def label(self) -> str:
        return self.value.replace("_", " ")


_PARTS = tuple(Part)


class Severity(StrEnum):
    CRIPPLED = "crippled"
    SAVAGED = "savaged"

    @property
    def days(self) -> int:
        """How long it takes to heal."""
        return 7 if self is Severity.CRIPPLED else 14


_EFFECTS = {
    "leg": ("bears weight, but cannot run", "cannot bear weight"),
    "arm": ("holds, but cannot wield or parry", "holds nothing"),
    "torso": ("act or run, not both", "act or run, not both; armour gives nothing"),
    "head": ("stunned, so acts last", "stunned, so acts last; short of an eye or an ear"),
}


@dataclass(frozen=True, kw_only=True)
class Wound(Thing):
    """A part has one wound at most."""

    part: Part
    severity: Severity = Severity.CRIPPLED
    days_left: Annotated[int, Interval(ge=1, le=14)] = 7

    @property
    def effect(self) -> str:
        return _EFFECTS[self.part.label.split()[-1]][self.severity is Severity.SAVAGED]


def wound_on(wounds: tuple[Wound, ...], part: Part) -> Wound | None:
    return next((wound for wound in wounds if wound.part is part), None)
