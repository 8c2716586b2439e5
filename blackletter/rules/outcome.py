"""What a rule gives back: the new state with the facts that explain it, or a refusal."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from blackletter.rules.things import Question

Audience = tuple[str, ...]
PUBLIC: Audience = ("public",)  # every seat, and the table screen
TABLE: Audience = ("table",)  # every seat
GM: Audience = ("gm",)
NOT_GM: Audience = ("players",)  # the veiled twin of a fact that the GM gets in full


class Refusal(Exception):
    """The rules forbid this. `code` names the cause for tests; `reason` is shown to the player."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


@dataclass(frozen=True)
class Fact:
    """One thing that happened. The kind `fantasy/harm.marked` is worded by the macro `marked`
    in `templates/facts/fantasy/harm.html`, which takes `data` as its arguments."""

    kind: str
    data: dict[str, Any]
    audience: Audience = PUBLIC

    def to(self, audience: Audience) -> "Fact":
        return Fact(self.kind, self.data, audience)


def fact(kind: str, /, **data: Any) -> Fact:
    return Fact(kind, data)


State = TypeVar("State", covariant=True)


@dataclass(frozen=True)
class Outcome(Generic[State]):
    """`state` is the changed thing, a tuple of them, or None."""

    state: State
    facts: tuple[Fact, ...] = ()
    questions: tuple[Question, ...] = ()
