"""The way in: a file's bytes or pasted text to a `Reading`, or a refusal that names the cause."""

import re

from charset_normalizer import from_bytes

from blackletter.lists import delimited, foundry, grids, prose, tables, workbooks
from blackletter.lists.grids import Record
from blackletter.lists.reading import MAX_BYTES, MAX_LINES, MAX_ROWS, Kind, Reading, too_big, too_many_rows
from blackletter.lists.values import range_in
from blackletter.lists.words import cased, folded
from blackletter.rules.outcome import Refusal

LEGACY = {"cp1252": "Windows-1252", "mac_roman": "Mac Roman"}
ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_32", *LEGACY]


def read_file(data: bytes, kind: Kind | None = None, sheet: str = "") -> Reading:
    """`kind` overrules what the list seems to be; `sheet` picks one from a workbook."""
    if len(data) > MAX_BYTES:
        raise too_big()
    if data.startswith(b"PK\x03\x04"):
        return _finished(_read_workbook(data, kind, sheet))
    text = from_bytes(data, cp_isolation=ENCODINGS, threshold=10).best()
    if text is None or data.startswith((b"%PDF", b"\xd0\xcf", b"{\\rtf")) or str(text).count("\0") > 3:
        raise Refusal("format", "That is not xlsx, or text in an encoding we know. Save it as CSV (UTF-8).")
    reading = read_text(str(text), kind)
    if legacy := LEGACY.get(text.encoding):
        reading.doubts.append(f"It was read as {legacy}. If accents look wrong, save it as UTF-8.")
    return reading


def read_text(text: str, kind: Kind | None = None) -> Reading:
    if len(text.encode(errors="replace")) > MAX_BYTES:
        raise too_big()
    text = re.sub("\r\n?|[\u2028\u2029\x0b\x0c\x85]", "\n", text.lstrip("\ufeff")).rstrip("\x1a")
    text = re.sub(r"(?m)^(```|// ).*|\x1b\[[0-9;]*m", "", text)  # wrapping from a chat or a terminal
    if text.count("\n") > MAX_LINES:
        raise too_many_rows()
    if re.match(r'\s*(\[\s*)?\{\s*"', text):
        return _finished(foundry.read(text))
    if found := delimited.headed(text):
        return _finished(_read_headed(*found, kind))
    if records := delimited.unheaded(text):
        return _finished(_read_unheaded(records, kind))
    return _finished(_read_lines(prose.lines_of(text), kind))


def _read_workbook(data: bytes, kind: Kind | None, wanted: str) -> Reading:
    sheets = workbooks.sheets(data)
    if not sheets:
        raise _empty()
    if wanted and wanted not in sheets:
        raise Refusal("sheet", f"No sheet is called “{wanted}”. There are: {', '.join(sheets)}.")
    headings = {name: grids.find_headings(records) for name, records in sheets.items()}
    name = wanted or min(sheets, key=lambda name: headings[name] is None)
    at = headings[name]
    reading = _read_unheaded(sheets[name], kind) if at is None else _read_headed(sheets[name], at, kind)
    reading.other_sheets = [other for other in sheets if other != name]
    if others := [f"“{other}”" for other in reading.other_sheets]:
        reading.doubts.append(f"Only the sheet “{name}” was read, not {', '.join(others)}.")
    return reading


def _read_headed(records: list[Record], at: int, kind: Kind | None) -> Reading:
    if sum(not record.aside for record in records[at + 1 :]) > MAX_ROWS:
        raise too_many_rows()
    return grids.read(records, at, kind)


def _read_unheaded(records: list[Record], kind: Kind | None) -> Reading:
    lines = [prose.Line(record.line, _as_prose(record.filled), heading=record.aside) for record in records]
    reading = _read_lines(lines, kind)
    if any(len(record.filled) > (2 if reading.kind is Kind.TABLE else 1) for record in records):
        reading.doubts.append("No headings say what the columns hold. Add a first row such as: Name, Wounds.")
    return reading


def _as_prose(cells: list[str]) -> str:
    number = f"{cells[0].rstrip('.):')}. " if len(cells) > 1 and range_in(cells[0]) else ""
    return number + " – ".join(cells[bool(number) :]).replace("\n", " ")


def _read_lines(lines: list[prose.Line], kind: Kind | None) -> Reading:
    if not lines:
        raise _empty()
    return prose.read(lines, kind)


def _empty() -> Refusal:
    return Refusal("empty", "There are no rows in that list.")


def _finished(reading: Reading) -> Reading:
    if not reading.rows:
        raise _empty()
    if len(reading.rows) > MAX_ROWS:
        raise too_many_rows()
    first_at: dict[str, int] = {}
    for row in reading.rows:
        if reading.kind is Kind.TABLE:
            row.doubts += ["It has no result."] * (not row.name)
            continue
        row.name = cased(row.name, each_word=reading.kind is Kind.MONSTERS)
        if not row.name:
            row.doubts.append("It has no name.")
        elif (first := first_at.setdefault(folded(row.name), row.line)) != row.line:
            row.doubts.append(f"Line {first} has the same name.")
        if reading.kind is Kind.MONSTERS and row.wounds is None:
            row.doubts.append("No Wounds were found.")
    if reading.kind is Kind.TABLE:
        tables.settle(reading)
    return reading
