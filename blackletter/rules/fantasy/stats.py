"""The six stats, and numbers that can say how they were reached."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


class Stat(StrEnum):
    STR = "STR"
    DEX = "DEX"
    CON = "CON"
    EDU = "EDU"
    ATT = "ATT"
    CHA = "CHA"

    @classmethod
    def at(cls, face: int) -> "Stat":
        """The stat that a d6 names."""
        return tuple(cls)[face - 1]


@dataclass(frozen=True)
class Part:
    """One term of a sum: an item's name, a stat or a few words, and what it adds."""

    source: str
    amount: int


@dataclass(frozen=True)
class Reckoning:
    """A derived number with its reasons. `ruled` is the GM's override, which wins over the sum."""

    parts: tuple[Part, ...]
    floor: int | None = None
    ruled: int | None = None

    @property
    def by_the_book(self) -> int:
        total = sum(part.amount for part in self.parts)
        return total if self.floor is None else max(self.floor, total)

    @cached_property
    def value(self) -> int:
        return self.by_the_book if self.ruled is None else self.ruled
