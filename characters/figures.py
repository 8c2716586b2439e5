"""How each game tells the shared screens what its figures are and how to draw them."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from typing import Any, Generic, TypeVar

from blackletter.rules.things import Figure
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import stored
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer

F = TypeVar("F", bound=Figure)


class Role(Enum):
    CHARACTER = "character"
    FOLLOWER = "follower"  # listed with the party, under its leader
    NPC = "npc"  # only a GM, or a player to whom it is handed, opens its sheet


@dataclass(frozen=True, kw_only=True)
class Presenter(Generic[F]):
    role: Callable[[F], Role]
    card: Callable[[View, F], Panel]  # in the party list
    sheet: Callable[[View, F], Panel]  # between the name and the notes, which are drawn for it
    leader: Callable[[F], str | None] = lambda figure: None
    epitaph: Callable[[F], str] = lambda figure: ""
    without_secrets: Callable[[F], F] = lambda figure: figure  # as a player may take it away


_PRESENTERS: dict[type[Figure], Presenter[Any]] = {}


def register_figure(figure_type: type[F], name: str, presenter: Presenter[F]) -> None:
    stored(figure_type, name, binned=True)
    _PRESENTERS[figure_type] = presenter


def presenter(figure: F) -> Presenter[F]:
    return _PRESENTERS[type(figure)]


def role(figure: Figure) -> Role:
    return presenter(figure).role(figure)


def followers(table: Table, leader: Figure) -> list[Figure]:
    return [figure for figure in table.all(Figure) if presenter(figure).leader(figure) == leader.id]


@dataclass(frozen=True)
class Picture:
    arms: str
    portrait: str  # empty, or an address relative to the live page


def picture(figure: Figure) -> Picture:
    return Picture(figure.arms, figure.portrait and f"images/{figure.portrait}")


def retinue(table: Table, viewer: Viewer, leader: Figure) -> list[Figure]:
    """A character and its followers as they leave with this viewer: what the GM hid in them stays behind."""
    figures = [leader, *(each for each in followers(table, leader) if table.controls(viewer, each))]
    return figures if viewer.gm else [presenter(figure).without_secrets(figure) for figure in figures]
