"""The games that a campaign can play, and the hooks through which upper apps take part."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from blackletter.rules.things import Thing


@dataclass(frozen=True, kw_only=True)
class Game:
    slug: str
    name: str
    tagline: str
    package: str  # whatever is defined in a package of this name belongs to this game alone
    house_rules: type[Thing]


GAMES: dict[str, Game] = {}


def register_game(game: Game) -> None:
    GAMES[game.slug] = game


def belongs(definition: Any, game: Game) -> bool:
    """Whether a function or class is this game's, or is shared by all."""
    return _belongs(definition.__module__, game.package, len(GAMES))


@cache
def _belongs(module: str, package: str, _games_known: int) -> bool:
    path = f"{module}."
    return f".{package}." in path or not any(f".{other.package}." in path for other in GAMES.values())


Listener = TypeVar("Listener", bound=Callable[..., Any])


class Hook(Generic[Listener]):
    """Functions that a lower layer calls without importing them. Use the hook as a decorator."""

    def __init__(self) -> None:
        self._listeners: list[Listener] = []

    def __call__(self, listener: Listener) -> Listener:
        self._listeners.append(listener)
        return listener

    def of(self, game: Game) -> Iterator[Listener]:
        return (listener for listener in self._listeners if belongs(listener, game))
