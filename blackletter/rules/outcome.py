"""What a rule gives back: the new state with the facts that explain it, or a refusal."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from blackletter.rules.things import Figure, Question

Audience = tuple[str, ...]
PUBLIC: Audience = ("public",)  # every seat, and the table screen
TABLE: Audience = ("table",)  # every seat
GM: Audience = ("gm",)
NOT_GM: Audience = ("players",)  # the veiled twin of a fact that the GM gets in full


class Refusal(Exception):
    """The rules forbid this. `code` names the cause, in snake_case; `reason` is shown to the player."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(reason)
        self.code = code
        self.reason = reason


def in_range(label: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise Refusal("out_of_range", f"{label} must be from {least} to {most:,}.")
    return value


def require_shown(figure: Figure) -> None:
    if figure.hidden:
        raise Refusal("hidden", f"Show {figure.name} to the players first.")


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

    def then(self, *steps: Callable[[State], "Outcome[State]"]) -> "Outcome[State]":
        """Run each step on the state that the last one left, keeping every fact and question."""
        outcome = self
        for step in steps:
            after = step(outcome.state)
            outcome = Outcome(after.state, outcome.facts + after.facts, outcome.questions + after.questions)
        return outcome

    def preceded_by(self, *facts: Fact) -> "Outcome[State]":
        return Outcome(self.state, facts + self.facts, self.questions)
