"""The dice that sit in a card. Each keeps its id as it moves from hole to hole."""

from dataclasses import dataclass
from enum import StrEnum

from blackletter.rules.dice.rollers import Face
from blackletter.rules.things import Thing


class Pool(StrEnum):
    """In the order that they sit on the Life Line, left to right."""

    SOUL = "soul"
    MIND = "mind"
    FLESH = "flesh"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @property
    def short(self) -> str:
        return {"soul": "SOL", "mind": "MND", "flesh": "FLSH"}[self.value]

    @property
    def mark(self) -> str:
        """What losing the pool's last die to damage leaves behind."""
        return {"soul": "Trauma", "mind": "Memory", "flesh": "Scar"}[self.value]


class DieKind(StrEnum):
    LIFE = "life"
    SPITE = "spite"
    LOVE = "love"
    GM = "gm"  # the GM's own die, which stays in its box until exorcised
    MARKER = "marker"  # fills a Condition hole in place of someone's last Life Die


@dataclass(frozen=True, kw_only=True)
class Die(Thing):
    kind: DieKind = DieKind.LIFE
    pool: Pool | None = None  # a player's Life Dice have one, even in a Condition box
    face: Face = 1

    @property
    def noun(self) -> str:
        if self.kind is DieKind.LIFE:
            return f"{self.pool.label} die" if self.pool else "plain die"
        return {"spite": "Spite", "love": "Love", "gm": "GM's die", "marker": "marker"}[self.kind.value]
