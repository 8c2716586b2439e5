"""Panels that are built again only when something that went into them has changed."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

from campaigns.state.readings import Answers, Reading, stamp, still_given

if TYPE_CHECKING:
    from campaigns.screens.regions import View

About = ParamSpec("About")
Result = TypeVar("Result")
Parts = dict[Hashable, "Built"]


@dataclass(slots=True)
class Built:
    """What a builder gave one viewer of one page, with all that it was given, read, and had built for it."""

    build: Callable[..., Any]
    about: tuple[Any, ...]
    answers: Answers
    parts: Parts
    result: Any
    good_at: object  # the stamp of the last table at which it was found to stand

    def refreshed(self, view: "View", now: object) -> "Built":
        table, parts = view.table, self.parts
        if self.good_at is now:
            return self
        if not self.answers or still_given(self.answers, table):
            for key, part in self.parts.items():
                if (fresh := part.refreshed(view, now)) is not part:
                    parts = parts | {key: fresh}
                    if fresh.result is not part.result:
                        break
            else:
                if parts is not self.parts:
                    return Built(self.build, self.about, self.answers, parts, self.result, now)
                self.good_at = now
                return self
        return _anew(self.build, view, self.about, parts, self.result)


class Building(Reading):
    def __init__(self, view: "View", earlier: Parts) -> None:
        super().__init__(view.table)
        self.view, self.earlier = view, earlier
        self.parts: Parts = {}


def _anew(build: Callable[..., Any], view: "View", about: tuple[Any, ...], earlier: Parts, was: Any) -> Built:
    """A result that comes out the same is kept, so that whatever holds it can stand too."""
    building = Building(view, earlier)
    result = build(type(view)(building, view.viewer, view.params), *about)
    kept = was if result == was else result
    return Built(build, about, building.answers, building.parts, kept, stamp(view.table))


def built(build: Callable[..., Any], view: "View", about: tuple[Any, ...], last: Built | None) -> Built:
    """`last` must have been built for the same viewer and address."""
    if last is None:
        return _anew(build, view, about, {}, None)
    if last.about == about:
        return last.refreshed(view, stamp(view.table))
    return _anew(build, view, about, last.parts, last.result)


def reused(
    build: Callable[Concatenate["View", About], Result],
) -> Callable[Concatenate["View", About], Result]:
    """On a live page, give what it gave last time, unless its arguments or what it read of `view.table`
    have changed. It must not give a generator, and nobody may alter what it gives."""

    @wraps(build)
    def reusing(view: "View", /, *about: About.args, **named: About.kwargs) -> Result:
        around = view.table
        if named or not isinstance(around, Building):
            return build(view, *about, **named)
        page = around.view
        if view.viewer is not page.viewer or view.params is not page.params:
            return build(view, *about, **named)
        key = (build, *[getattr(each, "id", None) for each in about])
        while key in around.parts:  # called again about the same things
            key += (None,)
        part = around.parts[key] = built(build, page, about, around.earlier.get(key))
        result: Result = part.result
        return result

    return reusing
