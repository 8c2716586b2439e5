"""The kinds of entry that a library holds. Each game registers its own."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from blackletter.lists.reading import Kind, Row
from blackletter.lists.words import folded
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Thing
from campaigns.fields import invalid
from campaigns.games import Game, belongs
from campaigns.library.forms import Field
from campaigns.state.kinds import Document

T = TypeVar("T", bound=Thing)


@dataclass(frozen=True)
class Blurb:
    """How an entry is listed, and all that a search can match. Whoever can find it can read this."""

    name: str
    gist: str = ""
    text: str = ""

    @cached_property
    def sort_name(self) -> str:
        return folded(self.name)

    @cached_property
    def words(self) -> str:
        return folded(f"{self.name} {self.gist} {self.text}")


@dataclass(frozen=True, kw_only=True, eq=False)
class Shelf(Generic[T]):
    name: str  # stored with each entry, so it is for ever
    title: str
    one: str  # "item"
    many: str
    type: type[T]
    shipped: Callable[[], Sequence[T]]
    blurb: Callable[[T], Blurb]
    fields: tuple[Field, ...]
    reads: Kind  # the kind of list that it takes in
    from_row: Callable[[Row], T] | None = None  # adds to the row's doubts whatever had to be changed
    caveat: str = ""  # said of every list that it takes in
    gm_only: bool = False
    spoiler: Callable[[T], bool] = lambda thing: False  # a shipped entry that only the GM finds
    checked: Callable[[T], T] = lambda thing: thing  # finishes an edited entry, or refuses it

    @cached_property
    def codec(self) -> TypeAdapter[T]:
        return TypeAdapter(self.type)

    def dump(self, thing: T) -> Document:
        document: Document = self.codec.dump_python(thing, mode="json")
        return document

    def load(self, document: Document) -> T:
        try:
            return self.codec.validate_python(document)
        except ValidationError as error:
            field = error.errors()[0]["loc"][0]
            raise invalid(error, next((f.label for f in self.fields if f.name == field), "")) from None


_SHELVES: list[Shelf[Any]] = []


def register_shelf(shelf: Shelf[T]) -> Shelf[T]:
    """It belongs to the game in whose package its `blurb` is defined, or else to every game."""
    _SHELVES.append(shelf)
    _SHELVES.sort(key=lambda each: each.reads is Kind.TABLE)
    return shelf


def shelves_of(game: Game) -> dict[str, Shelf[Any]]:
    return {shelf.name: shelf for shelf in _SHELVES if belongs(shelf.blurb, game)}


def shelf_named(game: Game, name: str) -> Shelf[Any]:
    if shelf := shelves_of(game).get(name):
        return shelf
    raise Refusal("gone", "The library has no such shelf.")
