"""Lists that are not in columns: an entry to a line, stat blocks under headings, numbered tables."""

import re
from dataclasses import dataclass, replace

from blackletter.lists import statlines, tables, values
from blackletter.lists.reading import MAX_CELL, MAX_ROWS, Kind, Reading, Row, too_long, too_many_rows
from blackletter.lists.statlines import FOREIGN_STAT
from blackletter.lists.words import kind_named_in, role_of, unmarked

NUMBERED = re.compile(rf"[(\[]?({values.RANGE})(?:[.):\]]+(?!\d)| [-–—]|(?= ))\s*(?P<text>.*)")
_BULLET = re.compile(r"[-*+•·‣▪–—]\s+")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    heading: bool = False
    bullet: bool = False
    indent: int = 0
    after_gap: bool = False


def lines_of(text: str) -> list[Line]:
    lines: list[Line] = []
    for number, raw in enumerate(text.split("\n"), 1):
        if len(raw) > MAX_CELL:
            raise too_long(number)
        body = raw.strip().lstrip("> ")
        after_gap = not lines or lines[-1].number < number - 1
        if not body.strip("-=*_`~ ,;"):
            if body.startswith(("==", "--")) and not after_gap and lines[-1].after_gap:
                lines[-1] = replace(lines[-1], heading=True)
            continue
        heading = bool(re.match(r"#+ |\*\*[^*:]+\*\*$", body))
        bullet = _BULLET.match(body)
        body = body.strip("# ") if heading else body[bullet.end() :] if bullet else body
        if plain := unmarked(body.replace("\t", " – ")):
            lines.append(Line(number, plain, heading, bool(bullet), len(raw) - len(raw.lstrip()), after_gap))
    return lines


def read(lines: list[Line], kind: Kind | None) -> Reading:
    found = kind or _kind(lines)
    reading = Reading(found or Kind.TABLE)
    if not found:
        reading.doubts.append("Nothing says what this is a list of. It was read as a random table.")
    if len(lines) > 1 and _is_title(lines, reading.kind):
        reading.title, lines = lines[0].text.rstrip(":,;"), lines[1:]
    (_read_table if reading.kind is Kind.TABLE else _read_entries)(lines, reading)
    return reading


def _kind(lines: list[Line]) -> Kind | None:
    lines = lines[:200]
    stats = sum(bool(statlines.STAT.search(line.text)) for line in lines)
    prices = sum(
        bool(statlines.PRICE.search(line.text) or statlines.BULKY.search(line.text)) for line in lines
    )
    numbered = sum(
        bool(NUMBERED.match(line.text)) and not statlines.STAT.match(line.text) and not line.heading
        for line in lines
    )
    top = lines[0].text
    if tables.dice_in(top) and not (statlines.STAT.search(top) or statlines.PRICE.search(top)) and numbered:
        return Kind.TABLE
    if stats > prices and 2 * stats >= numbered:
        return Kind.MONSTERS
    if 2 * prices > numbered and 5 * prices >= len(lines):
        return Kind.ITEMS
    if numbered > 1 and 3 * numbered >= len(lines):
        return Kind.TABLE
    if tables.dice_in(top) and len(top) < 60:
        return Kind.TABLE
    return kind_named_in(top) if len(top) < 40 else None


def _is_title(lines: list[Line], kind: Kind) -> bool:
    first, second = lines[:2]
    if first.text.lower().startswith("name: "):
        return False
    if first.bullet or role_of(first.text) == "name":
        return not first.bullet
    if kind is Kind.TABLE:
        set_apart = first.heading or second.bullet or first.text.endswith(":")
        above_rows = set_apart or tables.dice_in(first.text) or NUMBERED.match(second.text)
        return bool(above_rows) and not NUMBERED.match(first.text)
    if statlines.stands_alone(first.text, kind):
        return False
    if kind is Kind.MONSTERS:
        set_apart = second.heading or second.after_gap or statlines.stands_alone(second.text, kind)
        titled = set_apart or role_of(first.text.split()[-1]) == "name"
        return (
            titled
            and not _tells_of_the_line_above(second, kind)
            and not (first.heading and _opens_block(second, kind))
        )
    named = role_of(first.text.split()[-1]) == "name" and first.text.rstrip(":").lower().endswith("s")
    return named or (first.heading and not _opens_block(second, kind))


def _tells_of_the_line_above(line: Line, kind: Kind) -> bool:
    if line.heading or statlines.stands_alone(line.text, kind):
        return False
    mark = statlines.STAT if kind is Kind.MONSTERS else statlines.PRICE
    return bool(statlines.labelled(line.text) or mark.search(line.text) or FOREIGN_STAT.match(line.text))


def _opens_block(following: Line | None, kind: Kind) -> bool:
    """Whether the heading above `following` names one entry, rather than a section of them."""
    if following is None or following.heading or statlines.stands_alone(following.text, kind):
        return False
    return kind is Kind.MONSTERS or not following.bullet or bool(statlines.labelled(following.text))


def _read_table(lines: list[Line], reading: Reading) -> None:
    numbered = 3 * sum(bool(NUMBERED.match(line.text)) for line in lines) >= len(lines)
    indent = 0
    for line in lines:
        found = NUMBERED.match(line.text) if numbered else None
        wrapped = reading.rows and line.indent > indent + 1 and not (found and _follows(found, reading))
        if line.heading or (numbered and not found and not reading.rows):
            reading.skipped.append(line.text)
            reading.dice = reading.dice or ("" if reading.rows else tables.dice_in(line.text))
        elif wrapped or (numbered and not found and not line.after_gap):
            reading.rows[-1].name = f"{reading.rows[-1].name} {line.text}".strip()
        else:
            row, indent = Row(line.number, line.text), line.indent
            if found and (span := values.range_in(found[1])):
                row.name, (row.low, row.high) = found["text"].lstrip("–—- "), span
            reading.rows.append(row)


def _follows(found: re.Match[str], reading: Reading) -> bool:
    return int(found[2]) - 1 == reading.rows[-1].high


def _read_entries(lines: list[Line], reading: Reading) -> None:
    kind, in_block, indent = reading.kind, False, 0
    for line, following in zip(lines, [*lines[1:], None], strict=True):
        text = re.sub(r"(?i)^(?:[0-9]{1,4}[.)]|name:) ", "", line.text)
        line = replace(line, text=text, heading=line.heading or line.text.lower().startswith("name: "))
        alone = statlines.stands_alone(text, kind)
        if line.heading and not alone and not _opens_block(following, kind):
            reading.skipped.append(text)
            in_block = False
            continue
        named = not line.bullet and following is not None and _tells_of_the_line_above(following, kind)
        named = named and (line.after_gap or not in_block) and not _tells_of_the_line_above(line, kind)
        if named and kind is Kind.MONSTERS and not (line.after_gap or alone) and _bare_name(reading.rows):
            reading.rows[-1].doubts.append(f"“{text[:80]}” was taken for its description, not for a name.")
            named, in_block = False, True
        if kind is Kind.MONSTERS:
            belongs = not alone and (in_block or (line.bullet and not lines[0].bullet))
        else:
            belongs = in_block and not (alone and line.after_gap)
        belongs = belongs or _tells_of_the_line_above(line, kind) or (line.indent > indent + 1 and not alone)
        if reading.rows and belongs and not line.heading and not named:
            _add_detail(reading.rows[-1], line, kind)
            continue
        if len(reading.rows) == MAX_ROWS:
            raise too_many_rows()
        reading.rows.append(Row(line.number))
        statlines.read_entry(reading.rows[-1], text, kind)
        in_block, indent = line.heading or (named and not alone), line.indent


def _bare_name(rows: list[Row]) -> bool:
    return bool(rows) and rows[-1] == Row(rows[-1].line, rows[-1].name)


def _add_detail(row: Row, line: Line, kind: Kind) -> None:
    if found := statlines.labelled(line.text):
        values.put(row, *found)
    elif kind is Kind.MONSTERS and row.wounds is not None and line.bullet:
        row.traits.append(line.text.rstrip("."))
    elif kind is Kind.MONSTERS and (statlines.STAT.search(line.text) or FOREIGN_STAT.match(line.text)):
        statlines.read_stats(row, line.text)
    elif kind is Kind.MONSTERS and line.bullet:
        row.traits.append(line.text.rstrip("."))
    elif kind is Kind.ITEMS:
        statlines.read_item(row, line.text)
    else:
        row.add_note(line.text)
