"""Everything on the table at one version. Once committed, a table never changes."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure, Thing
from campaigns.games import GAMES, Game
from campaigns.models import Campaign
from campaigns.state.entries import Entry
from campaigns.state.kinds import Document, kind_of
from campaigns.state.viewers import Sitter, Viewer

T = TypeVar("T", bound=Thing)
Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
RECENT_ENTRIES = 60


@dataclass(frozen=True)
class Placed:
    thing: Thing
    seat_id: int | None
    position: int
    revision: str

    @cached_property
    def document(self) -> Document:
        return kind_of(type(self.thing)).dump(self.thing)


@dataclass(eq=False, kw_only=True)
class Table:
    id: int
    key: str
    name: str
    slug: str  # of the game
    purpose: str
    invite: str
    screen: str | None
    deleted: bool
    version: str
    changes: int
    seats: dict[int, Sitter]
    pieces: dict[str, Placed]  # in the order in which they came
    recent: tuple[Entry, ...]  # oldest first
    memo: dict[Hashable, Any] = field(default_factory=dict)

    @property
    def game(self) -> Game:
        return GAMES[self.slug]

    @property
    def private(self) -> bool:
        """It only holds one person's characters: there is no GM to answer to, and no days or fights."""
        return self.purpose == Campaign.Purpose.PRIVATE

    @property
    def url(self) -> str:
        return f"/t/{self.key}/"

    @property
    def sitting(self) -> list[Sitter]:
        return [seat for seat in self.seats.values() if not seat.removed]

    def seat(self, key: str | None) -> Sitter | None:
        return next((seat for seat in self.seats.values() if seat.key == key and not seat.removed), None)

    def all(self, thing_type: type[T]) -> list[T]:
        return [placed.thing for placed in self.pieces.values() if isinstance(placed.thing, thing_type)]

    def get(self, thing_type: type[T], thing_id: str | None) -> T | None:
        placed = self.pieces.get(thing_id or "")
        return placed.thing if placed and isinstance(placed.thing, thing_type) else None

    def required(self, thing_type: type[T], thing_id: str | None) -> T:
        """For the things that a question names."""
        thing = self.get(thing_type, thing_id)
        if thing is None:
            raise Refusal("gone", "Someone whom that concerns is no longer on the table.")
        return thing

    def one(self, thing_type: type[T]) -> T:
        """The campaign's only thing of this type, which has its defaults until someone changes it."""
        blank: T = kind_of(thing_type).blank
        return self.get(thing_type, blank.id) or blank

    def owner(self, thing_id: str | None) -> Sitter | None:
        """The seat that plays this thing. What has none is the GM's."""
        placed = self.pieces.get(thing_id or "")
        seat = self.seats.get(placed.seat_id) if placed and placed.seat_id else None
        return seat if seat and not seat.removed else None

    def owns(self, viewer: Viewer, thing: Thing) -> bool:
        owner = self.owner(thing.id)
        return owner is not None and owner.key == viewer.seat

    def controls(self, viewer: Viewer, thing: Thing) -> bool:
        return viewer.gm or (self.owns(viewer, thing) and self.shows(viewer, thing))

    def shows(self, viewer: Viewer, thing: Thing) -> bool:
        """A thing with a true `hidden` attribute is for the GM alone; with `private`, its owner too."""
        if viewer.gm:
            return True
        return (
            self.owns(viewer, thing)
            if getattr(thing, "private", False)
            else not getattr(thing, "hidden", False)
        )

    def figures(self, viewer: Viewer) -> list[Figure]:
        return [figure for figure in self.all(Figure) if self.shows(viewer, figure)]

    def worked_out(self, work: Callable[..., Result], args: tuple[Any, ...]) -> Result:
        try:
            result: Result = self.memo[work, args]
        except KeyError:
            result = self.memo[work, args] = work(self, *args)
        return result

    @property
    def holds_whole_log(self) -> bool:
        return len(self.recent) < RECENT_ENTRIES


def once_per_version(
    work: Callable[Concatenate[Table, Arguments], Result],
) -> Callable[Concatenate[Table, Arguments], Result]:
    """Remember a function of a table and hashable positional arguments until the table changes.
    A panel that reads the table through it is built again only if its result changes."""

    @wraps(work)
    def remembered(table: Table, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        return table.worked_out(work, args)

    return remembered
