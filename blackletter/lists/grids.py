"""Rows and columns, from a spreadsheet, delimited text or a Markdown table."""

import re
from dataclasses import dataclass

from blackletter.lists import tables, values
from blackletter.lists.reading import MAX_COLUMNS, Kind, Reading, Row
from blackletter.lists.words import kind_named_in, role_of
from blackletter.rules.outcome import Refusal

HEADINGS_WITHIN = 20
MONSTER_ROLES = {"wounds", "traits", "attacks", "score"}
ITEM_ROLES = {"price", "bulky", "slots", "damage"}


@dataclass(frozen=True)
class Record:
    line: int
    cells: list[str]
    aside: bool = False  # prose or a heading beside a Markdown table

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def heading_strength(record: Record) -> int:
    """How many cells are labels, or 0 if this does not look like a row of headings."""
    filled = record.filled
    if len(filled) < 2 or record.aside or any(values.whole_number(cell) is not None for cell in filled):
        return 0
    roles = {role for cell in filled[:MAX_COLUMNS] if (role := role_of(cell))}
    return len(roles) if len(roles) > 1 or role_of(filled[0]) in ("name", "range", "number") else 0


def find_headings(records: list[Record]) -> int | None:
    """The place of the headings. Titles may stand above them, and so may a row that groups the columns."""
    strengths = [heading_strength(record) for record in records[:HEADINGS_WITHIN]]
    at = next((place for place, strength in enumerate(strengths) if strength), None)
    if at is None:
        return None
    if max(strengths) > 1 and (strengths[at] == 1 or max(strengths[at : at + 2]) > strengths[at]):
        return next(place for place, strength in enumerate(strengths) if place > at and strength > 1)
    # One label alone could be chance, so it counts only with no rows above it.
    wide_above = any(len(record.filled) >= len(records[at].filled) for record in records[:at])
    return None if strengths[at] == 1 and wide_above else at


def read(records: list[Record], at: int, kind: Kind | None) -> Reading:
    """`at` is the place of the headings among `records`, none of which is blank."""
    if any(any(record.cells[MAX_COLUMNS:]) for record in records):
        raise Refusal("columns", f"That list has over {MAX_COLUMNS} columns. Remove those it does not need.")
    above = [" ".join(record.filled) for record in records[:at]]
    headings, body = records[at].cells, records[at + 1 :]
    reading = Reading(kind or Kind.TABLE, title=above[0] if above else "", skipped=above[1:])
    if not kind:
        reading.kind = _kind(headings, body, reading)
    roles = _roles(headings, reading)
    for record in body:
        if record.aside or (reading.kind is not Kind.TABLE and _totals_or_units(record)):
            reading.skipped.append(" ".join(record.filled))
        elif _starts_another_table(record, headings):
            headings, roles = record.cells, _roles(record.cells, reading)
        elif reading.kind is Kind.TABLE:
            reading.rows += _results(record, headings, roles)
        else:
            reading.rows.append(_entry(record, headings, roles))
    if reading.kind is Kind.TABLE:
        reading.dice = tables.dice_in(headings[roles.index("range")]) if "range" in roles else ""
        if "weight" in roles and "range" not in roles:
            _weigh(reading, [record for record in body if not record.aside], roles.index("weight"))
    return reading


def _totals_or_units(record: Record) -> bool:
    totals = re.fullmatch(r"(?i)(sub|grand )?totals?:?", record.filled[0])
    return bool(totals) or all(re.fullmatch(r"[(\[]\D*[)\]]|[-–—]+", cell) for cell in record.filled)


def _starts_another_table(record: Record, headings: list[str]) -> bool:
    first = record.filled[0]
    return record.cells == headings or (role_of(first) in ("name", "range") and heading_strength(record) > 1)


def _kind(headings: list[str], body: list[Record], reading: Reading) -> Kind:
    roles = {role_of(heading) for heading in headings}
    labels = [heading for heading in headings if role_of(heading) == "name"]
    named = kind_named_in(labels[0]) if labels else None
    if roles & MONSTER_ROLES and (named is not Kind.ITEMS or "wounds" in roles):
        return Kind.MONSTERS
    if roles & ITEM_ROLES:
        return named or Kind.ITEMS
    if roles & {"range", "result"}:
        return Kind.TABLE
    if named := named or kind_named_in(reading.title):
        return named
    if body and values.range_in(body[0].filled[0]):
        return Kind.TABLE
    reading.doubts.append("The headings do not say what this is a list of. It was read as items.")
    return Kind.ITEMS


def _roles(headings: list[str], reading: Reading) -> list[str | None]:
    roles = [role_of(heading) for heading in headings]
    if reading.kind is Kind.TABLE:
        return roles if "range" in roles else ["range" if role == "number" else role for role in roles]
    names = [place for place, role in enumerate(roles) if role == "name"]
    for place in names[1:]:
        roles[place] = "traits" if headings[place].lower() == "qualities" else None
    if not names:
        unknown = [place for place, role in enumerate(roles) if role in (None, "result") and headings[place]]
        if not unknown and headings[0]:
            raise Refusal("names", "No column holds the names. Add one, and head it Name.")
        place = unknown[0] if unknown else 0
        roles[place] = "name"
        reading.doubts.append(f"No column is headed Name, so the names are from column {place + 1}.")
    if noted := [
        f"“{heading}”" for heading, role in zip(headings, roles, strict=True) if heading and not role
    ]:
        reading.doubts.append(f"These columns were not recognised, and are in the notes: {', '.join(noted)}.")
    return roles


def _entry(record: Record, headings: list[str], roles: list[str | None]) -> Row:
    row = Row(record.line)
    for place, cell in enumerate(record.cells):
        label, role = (headings[place], roles[place]) if place < len(headings) else ("", None)
        if role == "name":
            row.name = cell.replace("\n", " ")
        elif label or place >= len(headings) or not cell.isdecimal() or place:
            values.put(row, role, label, cell)
            if cell and not label:
                row.doubts.append(f"“{cell}” has no heading above it, so it is only in the note.")
    return row


def _results(record: Record, headings: list[str], roles: list[str | None]) -> list[Row]:
    """A printed table may set its rows side by side, each with a column of numbers."""
    starts = [place for place, role in enumerate(roles) if role == "range"] or [0]
    rows = []
    for start, end in zip([0, *starts[1:]], [*starts[1:], len(record.cells)], strict=True):
        row, parts = Row(record.line), []
        for place, cell in enumerate(record.cells[start:end], start):
            role = roles[place] if place < len(roles) else None
            if not cell or role == "weight":
                continue
            if role != "range":
                parts.append((headings[place] if place < len(headings) else "", cell.replace("\n", " ")))
            elif span := values.range_in(cell):
                row.low, row.high = span
            else:
                row.doubts.append(
                    f"“{cell}” is not a number or range. A spreadsheet may have made it a date."
                )
        row.name = "; ".join(
            f"{label}: {text}" if label and place else text for place, (label, text) in enumerate(parts)
        )
        if row.name or row.low is not None or row.doubts:
            rows.append(row)
    return rows


def _weigh(reading: Reading, body: list[Record], column: int) -> None:
    weights = [
        values.whole_number("".join(record.cells[column : column + 1]).rstrip("% ")) for record in body
    ]
    if len(weights) == len(reading.rows) and all(weights):
        tables.weigh(reading.rows, [weight or 1 for weight in weights])
    else:
        reading.doubts.append("Not every weight is a whole number above 0, so all rows have equal chances.")
