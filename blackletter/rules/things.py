"""What every game keeps on the table: things, the figures among them, and open questions."""

import secrets
from dataclasses import dataclass, field, replace
from typing import ClassVar, TypeVar


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True, kw_only=True)
class Thing:
    """A value that keeps its identity as it changes. Undo matches list members by this id."""

    id: str = field(default_factory=new_id)


@dataclass(frozen=True)
class Ref:
    """A figure as a fact names it: the log keeps the name that it had then."""

    id: str
    name: str


@dataclass(frozen=True, kw_only=True)
class Figure(Thing):
    """A character, retainer or foe, in either game."""

    name: str
    arms: str = field(default_factory=new_id)  # the seed of its heraldic shield
    portrait: str = ""
    notes: str = ""
    hidden: bool = False
    absent: bool = False
    dead: bool = False

    @property
    def ref(self) -> Ref:
        return Ref(self.id, self.name)


@dataclass(frozen=True, kw_only=True)
class Question(Thing):
    """A choice in mid-rule. A subclass holds all that the rule needs to go on, its dice included."""

    asks: str | None  # the figure whose player answers; None asks the GM
    involves: tuple[str, ...] = ()  # things that wait for the answer

    consent: ClassVar[bool] = False  # if so, the GM cannot answer for the player


T = TypeVar("T", bound=Thing)


def fresh(thing: T) -> T:
    """A copy to put on the table: two torches, or two wolves, must not share an id."""
    if isinstance(thing, Figure):
        return replace(thing, id=new_id(), arms=new_id())
    return replace(thing, id=new_id())
