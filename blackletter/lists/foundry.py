"""A RollTable exported from Foundry VTT, in its old shape or its new one."""

import html
import re

from pydantic import BaseModel, Field, ValidationError

from blackletter.lists import tables
from blackletter.lists.reading import MAX_CELL, MAX_ROWS, Kind, Reading, Row, too_long, too_many_rows
from blackletter.lists.words import tidy
from blackletter.rules.outcome import Refusal


class _Result(BaseModel):
    range: tuple[int, int] | None = None
    weight: int | None = Field(default=None, ge=0)
    name: str | None = None
    text: str | None = None
    description: str | None = None


class _RollTable(BaseModel):
    name: str | None = None
    formula: str | None = None
    results: list[_Result]


def read(text: str) -> Reading:
    try:
        table = _RollTable.model_validate_json(text)
    except ValidationError as error:
        reason = f"That is not a Foundry RollTable: {_fault(error)}. Export one table as JSON."
        raise Refusal("json", reason) from None
    if len(table.results) > MAX_ROWS:
        raise too_many_rows()
    rows = [_row(number, result) for number, result in enumerate(table.results, 1)]
    if all(row.low is None for row in rows):
        tables.weigh(rows, [result.weight or 1 for result in table.results])
    dice = re.sub(r"^1d", "d", tidy(table.formula or "").lower())
    return Reading(Kind.TABLE, title=tidy(table.name or ""), dice=dice, rows=rows)


def _fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    match fault["loc"]:
        case ("results", int(place), name, *_):
            return f"the {name} of result {place + 1} cannot be read"
        case ("results", int(place)):
            return f"result {place + 1} cannot be read"
        case ("name" | "formula" as name,):
            return f"its {name} is not text"
    if fault["type"] == "json_invalid":
        return f"it is cut short or damaged at {fault['msg'].rpartition(' at ')[2]}"
    return "it has no list of results"


def _row(number: int, result: _Result) -> Row:
    parts = [part for part in (result.name, result.text, result.description) if part]
    if sum(map(len, parts)) > MAX_CELL:
        raise too_long(number)
    row = Row(number, ": ".join(dict.fromkeys(filter(None, map(_plain, parts)))))
    if result.range:
        row.low, row.high = result.range
    return row


def _plain(markup: str) -> str:
    text = re.sub(r"(?i)</?(?:p|br|div|li|h\d|td)\b[^<>]*>", " ", markup)
    text = re.sub(r"</?[a-zA-Z][^<>]*>", "", text)
    text = re.sub(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}", r"\1", text)  # a link to a document, with its label
    text = re.sub(r"\[\[(?:/\w+ )?([^\[\]]*)\]\]", r"\1", text)  # an inline roll
    return tidy(html.unescape(text))
