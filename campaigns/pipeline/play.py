"""What an action works with: a draft of the table, a roller, and the facts told so far."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from django.core.files.uploadedfile import UploadedFile

from blackletter.rules.outcome import Fact, Outcome, Refusal
from blackletter.rules.things import Question, Thing
from campaigns.models import Standing, new_token
from campaigns.pipeline.rolling import TableRoller
from campaigns.state.table import Placed, Table
from campaigns.state.viewers import SCREEN, Sitter, Viewer

State = TypeVar("State")
Form = Mapping[str, Sequence[str]]
MOST_THINGS = 1000


class Play:
    def __init__(self, table: Table, seat: Sitter | None) -> None:
        self.before = table
        self.actor = seat
        self.form: Form = {}
        self.files: Mapping[str, UploadedFile] = {}
        self.start_over()

    def start_over(self) -> None:
        self.table = replace(self.before, pieces=dict(self.before.pieces), memo={})
        self.roller = TableRoller(self.table, self.actor)
        self.facts: list[Fact] = []
        self.touched: set[str] = set()
        self.undoable = False
        self.reveals = False  # if so, undoing it takes it out of players' logs
        self.unnamed = False
        self.rows_changed = False  # set after changing the campaign, its seats or events by the ORM
        self.restanding: dict[str, tuple[Standing, str]] = {}
        self.redirect = ""  # an address, or a bare query for the table page
        self.notice = ""  # a passing word for the sender alone

    @property
    def seat(self) -> Sitter:
        assert self.actor is not None, "only housekeeping plays without a seat"
        return self.actor

    @property
    def viewer(self) -> Viewer:
        return Viewer.at(self.actor) if self.actor else SCREEN

    @property
    def fields(self) -> dict[str, str]:
        """The form in the shape of a page's `params`, for fields that no signature can name."""
        return {name: values[-1] for name, values in self.form.items() if values}

    def put(self, *things: Thing, owner: Sitter | None = None) -> None:
        """Store these. `owner` plays those that are new; the others keep theirs."""
        for thing in things:
            placed = self.table.pieces.get(thing.id)
            if placed is None:
                if len(self.table.pieces) >= MOST_THINGS:
                    raise Refusal("table_full", f"A campaign holds {MOST_THINGS:,} things at most.")
                last = max((other.position for other in self.table.pieces.values()), default=0)
                seat = None if isinstance(thing, Question) else owner
                self.place(thing, seat.id if seat else None, last + 1)
            elif placed.thing != thing:
                self.place(thing, placed.seat_id, placed.position)

    def place(self, thing: Thing, seat_id: int | None, position: int) -> None:
        self.table.pieces[thing.id] = Placed(thing, seat_id, position, new_token())
        self.table.memo.clear()

    def hand_over(self, thing: Thing, owner: Sitter | None) -> None:
        placed = self.table.pieces[thing.id]
        self.place(placed.thing, owner.id if owner else None, placed.position)

    def remove(self, *things: Thing) -> None:
        """Figures and notes go to the bin."""
        for thing in things:
            self.table.pieces.pop(thing.id, None)
        self.table.memo.clear()

    def tell(self, *facts: Fact) -> None:
        self.facts.extend(facts)

    def apply(self, outcome: Outcome[State], *, owner: Sitter | None = None) -> State:
        state: Any = outcome.state
        self.put(*_things_in(state), *outcome.questions, owner=owner)
        self.tell(*outcome.facts)
        return outcome.state


def _things_in(state: Any) -> list[Thing]:
    if isinstance(state, Thing):
        return [state]
    if state is None:
        return []
    return [thing for part in state for thing in _things_in(part)]
