"""What an action changed, field by field, so that undo leaves typed text and all else alone."""

from typing import Any, TypedDict

from campaigns.state.kinds import FORMAT, Document, kind_of
from campaigns.state.table import Placed, Table


class Change(TypedDict):
    """`before` and `after` hold the fields that differ: all of them, if the other is None."""

    id: str
    kind: str
    format: int
    seat: str | None
    position: int
    before: Document | None
    after: Document | None


def changed_ids(old: Table, new: Table) -> list[str]:
    return [key for key in old.pieces | new.pieces if old.pieces.get(key) is not new.pieces.get(key)]


def changes_between(old: Table, new: Table) -> list[Change]:
    changes = []
    for key in changed_ids(old, new):
        placed = new.pieces.get(key) or old.pieces[key]
        kind = kind_of(type(placed.thing))
        before, after = _document(old.pieces.get(key)), _document(new.pieces.get(key))
        if before == after or not kind.undo:
            continue
        if before and after:
            differing = [name for name in after if before[name] != after[name]]
            before, after = ({name: side[name] for name in differing} for side in (before, after))
        seat = new.seats.get(placed.seat_id or 0)
        changes.append(
            Change(
                id=key,
                kind=kind.name,
                format=FORMAT,
                seat=seat.key if seat else None,
                position=placed.position,
                before=before,
                after=after,
            )
        )
    return changes


def _document(placed: Placed | None) -> Document | None:
    return placed.document if placed else None


def merged(start: Any, end: Any, current: Any) -> Any:
    """`current`, changed in the way that turns `start` into `end`."""
    if current == start:
        return end
    if start == end:
        return current
    if all(isinstance(side, dict) for side in (start, end, current)) and start.get("id") == end.get("id"):
        return current | {name: merged(start.get(name), end[name], current.get(name)) for name in end}
    if all(_lists_things(side) for side in (start, end, current)):
        return _merged_things(*({thing["id"]: thing for thing in side} for side in (start, end, current)))
    return end


def _lists_things(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(part, dict) and "id" in part for part in value)


def _merged_things(start: Document, end: Document, current: Document) -> list[Document]:
    kept = [
        merged(start[key], thing, current[key]) if key in start else thing
        for key, thing in end.items()
        if key in current or key not in start
    ]
    return kept + [thing for key, thing in current.items() if key not in start and key not in end]
