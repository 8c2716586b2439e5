"""The one interface through which rules get chance."""

import random
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, TypeVar

from annotated_types import Interval

Option = TypeVar("Option")
Face = Annotated[int, Interval(ge=1, le=6)]  # of a d6


@dataclass(frozen=True)
class Roll:
    """Dice as they fell. `dropped` holds the positions of those that do not count."""

    sides: int
    faces: tuple[int, ...]
    dropped: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return sum(face for place, face in enumerate(self.faces) if place not in self.dropped)

    def keep(self, place: int) -> "Roll":
        return Roll(self.sides, self.faces, tuple(n for n in range(len(self.faces)) if n != place))

    def highest(self) -> "Roll":
        return self.keep(self.faces.index(max(self.faces)))

    def lowest(self) -> "Roll":
        return self.keep(self.faces.index(min(self.faces)))


class Roller(ABC):
    @abstractmethod
    def faces(self, count: int, sides: int, purpose: str, by: str | None) -> tuple[int, ...]: ...

    @abstractmethod
    def pick(self, options: Sequence[Option]) -> Option:
        """A draw that no one would make with dice, such as a name or a card."""

    def roll(self, count: int, sides: int, purpose: str, *, by: str | None = None) -> Roll:
        """`purpose` is shown to someone who rolls real dice, so it holds no secret.
        `by` is the figure whose player rolls; without it, whoever acted does."""
        return Roll(sides, self.faces(count, sides, purpose, by) if count else ())


class RandomRoller(Roller):
    """The system's secure source, or a seeded one for forecasts and tests."""

    def __init__(self, seed: int | None = None) -> None:
        self._source = random.SystemRandom() if seed is None else random.Random(seed)

    def faces(self, count: int, sides: int, purpose: str, by: str | None) -> tuple[int, ...]:
        return tuple(self._source.randrange(sides) + 1 for _ in range(count))

    def pick(self, options: Sequence[Option]) -> Option:
        return self._source.choice(options)


class OutOfFaces(Exception):
    """A scripted roller was asked for more dice than it holds."""

    def __init__(self, count: int, sides: int) -> None:
        super().__init__(f"No faces are left for {count}d{sides}.")
        self.count = count
        self.sides = sides


class ScriptedRoller(Roller):
    """Gives the faces that it was handed, in order. Every pick takes the first option."""

    def __init__(self, *faces: int) -> None:
        self.left = deque(faces)

    def faces(self, count: int, sides: int, purpose: str, by: str | None) -> tuple[int, ...]:
        if len(self.left) < count:
            raise OutOfFaces(count, sides)
        faces = tuple(self.left.popleft() for _ in range(count))
        for face in faces:
            if not 1 <= face <= sides:
                raise ValueError(f"A d{sides} cannot show {face}.")
        return faces

    def pick(self, options: Sequence[Option]) -> Option:
        return options[0]
