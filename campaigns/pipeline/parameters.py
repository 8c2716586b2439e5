"""An action's signature says what its form holds, and what rights it needs over each thing."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Question, Thing
from campaigns.fields import invalid
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import may_answer


class Right(Enum):
    SEE = "see"
    CONTROL = "control"
    ANSWER = "answer"


T = TypeVar("T", bound=Thing)
Q = TypeVar("Q", bound=Question)
Seen = Annotated[T, Right.SEE]  # anything that the seat can see
Mine = Annotated[T, Right.CONTROL]  # the seat's own; for a GM, anything
Answer = Annotated[Q, Right.ANSWER]  # a question put to the seat, which the action closes


@dataclass(frozen=True)
class Parameter:
    name: str
    hint: Any
    default: Any
    many: bool
    right: Right | None
    adapter: TypeAdapter[Any] | None
    thing_type: Any

    def read(self, play: Play) -> Any:
        values = list(play.form.get(self.name, ()))
        if self.many or _bare(self.hint) is not str:
            values = [value.strip() for value in values]
            if not self.many or self.right:
                values = [value for value in values if value]
        if not values and self.default is not inspect.Parameter.empty:
            return self.default
        if not values and not self.many:
            raise Refusal("invalid", f"{self.name.replace('_', ' ').capitalize()} is needed.")
        if self.adapter is None:
            things = tuple(self._thing(play, value) for value in dict.fromkeys(values))
            return things if self.many else things[-1]
        try:
            return self.adapter.validate_python(values if self.many else values[-1])
        except ValidationError as error:
            raise invalid(error, self.name) from None

    def _thing(self, play: Play, thing_id: str) -> Thing:
        table, viewer = play.table, play.viewer
        thing: Thing | None = table.get(self.thing_type, thing_id)
        if self.right is Right.ANSWER:
            if not isinstance(thing, Question) or not may_answer(table, viewer, thing):
                raise Refusal("gone", "That question is no longer waiting for you.")
        elif thing is None or not table.shows(viewer, thing):
            raise Refusal("gone", "That is no longer on the table.")
        elif self.right is Right.CONTROL and not table.controls(viewer, thing):
            raise Refusal("not_yours", "Only its player or the GM can do that.")
        return thing


def parameters_of(function: Callable[..., None]) -> tuple[Parameter, ...]:
    hints = get_type_hints(function, include_extras=True)
    _play, *rest = inspect.signature(function).parameters.values()
    return tuple(_parameter(each.name, hints[each.name], each.default) for each in rest)


def _parameter(name: str, hint: Any, default: Any) -> Parameter:
    many = get_origin(_bare(hint)) in (tuple, list)
    single = _required(get_args(_bare(hint))[0] if many else hint)
    right = next((mark for mark in getattr(single, "__metadata__", ()) if isinstance(mark, Right)), None)
    if right:
        return Parameter(name, hint, default, many, right, None, get_args(single)[0])
    return Parameter(name, hint, default, many, None, TypeAdapter(hint), None)


def _required(hint: Any) -> Any:
    if get_origin(hint) in (Union, UnionType) and NoneType in get_args(hint):
        return next(option for option in get_args(hint) if option is not NoneType)
    return hint


def _bare(hint: Any) -> Any:
    hint = _required(hint)
    return get_args(hint)[0] if get_origin(hint) is Annotated else hint
