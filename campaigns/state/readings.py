"""A table that notes what it is asked, so that work done on it can stand until an answer changes."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from blackletter.rules.things import Thing
from campaigns.state.table import Table, once_per_version
from campaigns.state.viewers import Sitter

T = TypeVar("T", bound=Thing)
Result = TypeVar("Result")
Answers = dict[tuple[Callable[..., Any], tuple[Hashable, ...]], Any]


@once_per_version
def stamp(table: Table) -> object:
    """Equal only for the very same table, unchanged."""
    return object()


class Reading(Table):
    """It lacks a table's fields, so whatever is not asked through a method here is noted whole."""

    def __init__(self, table: Table) -> None:
        self.source, self.key, self.slug = table, table.key, table.slug  # which never change
        self.answers: Answers = {}

    def _ask(self, question: Callable[..., Result], *about: Any) -> Result:
        answer = self.answers[question, about] = question(self.source, *about)
        return answer

    def __getattr__(self, name: str) -> Any:
        if name == "id":  # the way to the database, where anything may have changed
            self._ask(stamp)
        return self._ask(getattr, name)

    def worked_out(self, work: Callable[..., Result], args: tuple[Any, ...]) -> Result:
        result: Result = self._ask(Table.worked_out, work, args)
        return result

    def all(self, thing_type: type[T]) -> list[T]:
        return list(self.worked_out(Table.all, (thing_type,)))

    def get(self, thing_type: type[T], thing_id: str | None) -> T | None:
        return self._ask(Table.get, thing_type, thing_id)

    def owner(self, thing_id: str | None) -> Sitter | None:
        return self._ask(Table.owner, thing_id)


def still_given(answers: Answers, table: Table) -> bool:
    try:
        for (question, about), was in answers.items():
            now = question(table, *about)
            if now is not was and now != was:
                return False
    except Exception:  # it would no longer be asked; if it would, asking again raises again
        return False
    return True
