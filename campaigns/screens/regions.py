"""Named places on a page that any module can put panels in."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Concatenate, Generic, ParamSpec, TypeVar

from django.http import Http404

from blackletter.rules.things import Thing
from campaigns.games import belongs
from campaigns.screens.panels import Panel
from campaigns.screens.reuse import reused
from campaigns.state.table import Table
from campaigns.state.viewers import Sitter, Viewer

T = TypeVar("T", bound=Thing)


@dataclass(frozen=True)
class View:
    """One viewer's look at the table. `params` is the address's query, as the viewer typed it."""

    table: Table
    viewer: Viewer
    params: Mapping[str, str]

    @property
    def gm(self) -> bool:
        return self.viewer.gm

    @property
    def seat(self) -> Sitter | None:
        return self.table.seat(self.viewer.seat)

    def shows(self, thing: Thing) -> bool:
        return self.table.shows(self.viewer, thing)

    def owns(self, thing: Thing) -> bool:
        return self.table.owns(self.viewer, thing)

    def controls(self, thing: Thing) -> bool:
        return self.table.controls(self.viewer, thing)

    def seen(self, thing_type: type[T], param: str) -> T:
        """The thing that the address names, if this viewer can see it."""
        thing = self.table.get(thing_type, self.params.get(param))
        if thing is None or not self.shows(thing):
            raise Http404
        return thing

    def mine(self, thing_type: type[T], param: str) -> T:
        thing = self.seen(thing_type, param)
        if not self.controls(thing):
            raise Http404
        return thing


About = ParamSpec("About")
Filler = Callable[Concatenate[View, About], Iterable[Panel]]


class Region(Generic[About]):
    def __init__(self) -> None:
        self._fillers: list[tuple[int, Filler[About]]] = []
        self._by_game: dict[str, list[Filler[About]]] = {}

    def add(self, order: int = 50) -> Callable[[Filler[About]], Filler[About]]:
        def register(filler: Filler[About]) -> Filler[About]:
            @wraps(filler)
            def listed(view: View, /, *args: About.args, **kwargs: About.kwargs) -> Iterable[Panel]:
                return list(filler(view, *args, **kwargs))

            self._fillers.append((order, reused(listed)))
            self._fillers.sort(key=lambda entry: (entry[0], entry[1].__module__))
            return filler

        return register

    def fill(self, view: View, /, *args: About.args, **kwargs: About.kwargs) -> list[Panel]:
        game = view.table.game
        if game.slug not in self._by_game:
            self._by_game[game.slug] = [filler for _, filler in self._fillers if belongs(filler, game)]
        return [panel for filler in self._by_game[game.slug] for panel in filler(view, *args, **kwargs)]


ALERTS: Region[[]] = Region()  # on top of every live page
TOOLS: Region[[]] = Region()  # controls for the whole party, above it
PARTY: Region[[]] = Region()
SHEET: Region[[]] = Region()
ENCOUNTER: Region[[]] = Region()
TALK: Region[[]] = Region()  # beside the log
MENU: Region[[]] = Region()  # in the bar of every live page
