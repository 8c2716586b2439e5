"""The register of actions, and the checks that each passes before it runs."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from django.http import Http404

from blackletter.rules.things import Thing
from campaigns.games import belongs
from campaigns.pipeline.parameters import Parameter, Right, parameters_of
from campaigns.pipeline.play import Form, Play
from campaigns.pipeline.questions import require_free

Function = TypeVar("Function", bound=Callable[..., None])


@dataclass(frozen=True)
class Action:
    name: str
    function: Callable[..., None]
    gm: bool
    undo: bool
    anytime: bool
    unnamed: bool

    @cached_property
    def parameters(self) -> tuple[Parameter, ...]:
        return parameters_of(self.function)

    def run(self, play: Play, form: Form) -> None:
        play.form, play.undoable, play.unnamed = form, self.undo, self.unnamed
        arguments = {parameter.name: parameter.read(play) for parameter in self.parameters}
        named = [
            (parameter.right, thing)
            for parameter in self.parameters
            for thing in _each(arguments[parameter.name])
        ]
        play.touched.update(thing.id for _, thing in named)
        answered = [thing for right, thing in named if right is Right.ANSWER]
        if not self.anytime:
            require_free(play.table, *(answered or (thing for _, thing in named)))
        play.remove(*answered)
        self.function(play, **arguments)


def _each(argument: object) -> list[Thing]:
    return [
        part for part in (argument if isinstance(argument, tuple) else [argument]) if isinstance(part, Thing)
    ]


ACTIONS: dict[str, Action] = {}


def action(
    name: str, *, gm: bool = False, undo: bool = True, anytime: bool = False, unnamed: bool = False
) -> Callable[[Function], Function]:
    """`gm`: for a GM only. `undo=False`: for chat, typed text, seats, safety and consent.
    `anytime`: open questions do not hold it up, as is so of all that are outside undo.
    `unnamed`: nothing stored or shown says who did it, so doing it twice must be harmless."""

    def register(function: Function) -> Function:
        if name in ACTIONS:
            raise ValueError(f"Two actions are named {name}.")
        in_undo = undo and not unnamed
        ACTIONS[name] = Action(name, function, gm, in_undo, anytime or not in_undo, unnamed)
        return function

    return register


def open_to(play: Play, name: str) -> Action:
    found = ACTIONS.get(name)
    if found is None or not belongs(found.function, play.table.game) or (found.gm and not play.seat.gm):
        raise Http404
    return found
