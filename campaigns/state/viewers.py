"""Who is looking, and so which facts they may read."""

from dataclasses import dataclass
from functools import lru_cache

from blackletter.rules.outcome import GM, NOT_GM, PUBLIC, TABLE, Audience


@dataclass(frozen=True)
class Sitter:
    """A seat, as the table knows it."""

    id: int
    key: str
    user_id: int | None
    name: str
    gm: bool
    real_dice: bool
    removed: bool

    @property
    def audience(self) -> Audience:
        """This seat alone. Add audiences together to widen them: `GM + seat.audience`."""
        return (f"seat:{self.key}",)


@dataclass(frozen=True)
class Viewer:
    seat: str | None
    gm: bool
    hears: frozenset[str]

    @staticmethod
    @lru_cache(maxsize=4096)  # the same object each time, which is quick to compare
    def at(seat: Sitter) -> "Viewer":
        return Viewer(
            seat.key, seat.gm, frozenset(PUBLIC + TABLE + seat.audience + (GM if seat.gm else NOT_GM))
        )

    @classmethod
    def over_the_shoulder_of(cls, seat: Sitter) -> "Viewer":
        """What a GM sees of a player's screen: all but what was whispered to them."""
        return cls(seat.key, False, ANY_PLAYER.hears)


ANY_PLAYER = Viewer(None, False, frozenset(PUBLIC + TABLE + NOT_GM))
SCREEN = Viewer(None, False, frozenset(PUBLIC + NOT_GM))
