"""The table's roller: the server's dice, or the faces that someone rolled for real."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from blackletter.rules.dice.rollers import RandomRoller, Roller
from campaigns.state.table import Table
from campaigns.state.viewers import Sitter

Option = TypeVar("Option")
MOST_REAL_DICE = 20  # nobody wants to type more faces than this for one roll

server_dice: Roller = RandomRoller()


@dataclass(frozen=True)
class Fall:
    """One use of chance, kept so that running an action again gives the same result."""

    sides: int
    faces: tuple[int, ...]
    real: bool = False


class FacesWanted(Exception):
    def __init__(self, seat: Sitter, count: int, sides: int, purpose: str) -> None:
        self.seat, self.count, self.sides, self.purpose = seat, count, sides, purpose


class TableRoller(Roller):
    def __init__(self, table: Table, actor: Sitter | None) -> None:
        self._table = table
        self._actor = actor
        self.script: list[Fall] = []
        self.falls: list[Fall] = []
        self.behind_screen = False  # a secret roll: whoever acted rolls every die
        self.automatic = False  # too many rolls to ask for by hand, as for a random character

    def faces(self, count: int, sides: int, purpose: str, by: str | None) -> tuple[int, ...]:
        fall = self._fallen(count, sides)
        if fall is None:
            seat = self._whose(by)
            if seat and seat.real_dice and not self.automatic and count <= MOST_REAL_DICE:
                raise FacesWanted(seat, count, sides, purpose)
            fall = Fall(sides, server_dice.faces(count, sides, purpose, by))
        self.falls.append(fall)
        return fall.faces

    def pick(self, options: Sequence[Option]) -> Option:
        fall = self._fallen(1, -len(options))  # negative, so that no die is taken for a draw
        fall = fall or Fall(-len(options), (server_dice.pick(range(len(options))),))
        self.falls.append(fall)
        return options[fall.faces[0]]

    def _fallen(self, count: int, sides: int) -> Fall | None:
        """The state may have changed since these fell, so only dice that still fit are used."""
        if self.script and (len(self.script[0].faces), self.script[0].sides) == (count, sides):
            return self.script.pop(0)
        self.script.clear()
        return None

    def _whose(self, figure_id: str | None) -> Sitter | None:
        if figure_id is None or self.behind_screen:
            return self._actor
        if owner := self._table.owner(figure_id):
            return owner
        if self._actor and self._actor.gm:
            return self._actor
        return next((seat for seat in self._table.sitting if seat.gm), None)

    @property
    def in_the_open(self) -> bool:
        """Whether the table may know that dice are awaited. What a GM sets going may be a secret."""
        return not (self.behind_screen or self._actor is None or self._actor.gm)
