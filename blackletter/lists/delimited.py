"""Finds the rows and columns in text: CSV, TSV, Markdown tables or columns aligned with spaces."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from blackletter.lists import grids
from blackletter.lists.grids import Record
from blackletter.lists.reading import MAX_CELL, too_long
from blackletter.lists.words import tidy, unmarked
from blackletter.rules.outcome import Refusal

SEPARATORS = ("\t", ";", ",", "|", "  ")


def cell_text(text: str, line: int) -> str:
    if len(text) > MAX_CELL:
        raise too_long(line)
    return "\n".join(filter(None, map(tidy, text.splitlines())))


def headed(text: str) -> tuple[list[Record], int] | None:
    """The records and the place of their headings, under the separator that shows the most headings."""
    strengths = {}
    for separator in SEPARATORS:
        top: list[Record] = []
        with suppress(Refusal):  # it is raised again below if this proves to be the separator
            top.extend(islice(_records(text, separator), grids.HEADINGS_WITHIN))
        at = grids.find_headings(top)
        if at is not None:
            strengths[separator] = (grids.heading_strength(top[at]), -top[at].line, at)
    if not strengths:
        return None
    best = max(strengths, key=lambda separator: strengths[separator][:2])
    return list(_records(text, best)), strengths[best][2]


def unheaded(text: str) -> list[Record] | None:
    """Columns with no headings that we know. Commas and semicolons count only beside a bare number."""
    lines = [line for line in text.split("\n") if line.strip()]
    marks = {"\t": r"\S\t", "|": r"\|"} | {c: rf'^"?[\d–-]+"?{c}|[^\d{c}]{c}\d+({c}|$)' for c in ";,"}
    for separator, mark in marks.items():
        if 2 * sum(bool(re.search(mark, line)) for line in lines) > len(lines):
            return list(_records(text, separator))
    return None


def _records(text: str, separator: str) -> Iterator[Record]:
    drawn = separator == "  " or (separator == "|" and re.search(r"(?m)^ ?\||--:? ?\|", text))
    records = _drawn(text, separator) if drawn else _quoted(text, separator)
    return (record for record in records if record.filled)


def _quoted(text: str, separator: str) -> Iterator[Record]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and not _closed(text, cells[-1]):
                raise _open_quote(line)
            if not re.match(r"sep=|# ?-\*-", cells[0] if cells else ""):
                remark = len(cells) == 1 and cells[0].startswith("#")
                cells = [cells[0].lstrip("# ")] if remark else cells
                yield Record(line, [cell_text(cell, line) for cell in cells], aside=remark)
            line = reader.line_num + 1
    except csv.Error:
        raise _open_quote(line) from None


def _closed(text: str, cell: str) -> bool:
    """A quotation mark that is never closed takes the rest of the text for its cell."""
    return "\n" not in cell or not text.endswith(cell)


def _open_quote(line: int) -> Refusal:
    return Refusal("quote", f'A quotation mark (") on line {line} is never closed. Close it or remove it.')


def _drawn(text: str, separator: str) -> Iterator[Record]:
    for number, line in enumerate(text.split("\n"), 1):
        if len(line) > MAX_CELL:
            raise too_long(number)
        line = line.strip()
        if not line.strip("|:+=- \t"):
            continue
        if separator == "|" and "|" in line:
            cells = re.split(r"(?<!\\)\|", line.removeprefix("|"))
            yield Record(number, [unmarked(cell) for cell in cells])
        elif separator == "|" or line.startswith("# "):
            yield Record(number, [unmarked(line.strip("# "))], aside=True)
        else:
            yield Record(number, [tidy(cell) for cell in re.split(r"\s{2,}", line)])
