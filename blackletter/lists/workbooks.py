"""Opens an xlsx workbook, having first made sure that it is no bigger than it looks."""

import io
import re
import zipfile
import zlib
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook

from blackletter.lists.delimited import cell_text
from blackletter.lists.grids import HEADINGS_WITHIN, Record
from blackletter.lists.reading import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, too_many_rows
from blackletter.rules.outcome import Refusal

MAX_UNPACKED = 20 * 1024 * 1024
MAX_PARTS = 200
MAX_TEXT = 4 * MAX_BYTES
LAST_ROW = MAX_ROWS + HEADINGS_WITHIN


def sheets(data: bytes) -> dict[str, list[Record]]:
    """The sheets that hold anything, by name."""
    try:
        workbook = CalamineWorkbook.from_filelike(_checked(data))
        if len(workbook.sheet_names) > MAX_PARTS // 4:
            raise _unpacks_huge()
        found = {name: _records(workbook, name) for name in workbook.sheet_names}
    except (zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError, *_ODD_ZIP) as error:
        raise Refusal("workbook", "That is not an xlsx workbook that can be read. Save it as CSV.") from error
    return {name: records for name, records in found.items() if records}


_ODD_ZIP = (EOFError, LookupError, RuntimeError, ValueError, OSError)


def _records(workbook: CalamineWorkbook, name: str) -> list[Record]:
    rows = workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
    records = [
        Record(n, [cell_text(_shown(cell), n) for cell in row]) for n, row in enumerate(rows, 1) if row
    ]
    return [record for record in records if record.filled]


def _shown(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def _unpacks_huge() -> Refusal:
    return Refusal("unpacked", "That workbook unpacks to far more than a list needs. Save one sheet as CSV.")


def _checked(data: bytes) -> io.BytesIO:
    """A fresh archive of the parts that were measured, so that the reader can meet nothing else."""
    checked = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(checked, "w") as copy:
        parts = {part.filename: part for part in source.infolist()}
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts.values()) > MAX_UNPACKED:
            raise _unpacks_huge()
        if "xl/workbook.xml" not in parts or any(part.compress_type > 8 for part in parts.values()):
            raise zipfile.BadZipFile
        survey = _Survey()
        for name in sorted(parts, key=lambda name: "sharedstrings" not in name.lower()):
            if name.endswith((".xml", ".rels")):
                with source.open(parts[name]) as part:
                    xml = part.read(parts[name].file_size)
                survey.measure(xml)
                copy.writestr(name, xml)
    checked.seek(0)
    return checked


class _Survey:
    """The reader lays a sheet out in full, so one far cell or one long shared string can cost gigabytes."""

    def __init__(self) -> None:
        self.shared: list[int] = []  # the length of each shared string
        self.text = self.row = self.column = 0
        self.tag = self.cell_type = ""

    def measure(self, xml: bytes) -> None:
        self.row = self.column = 0
        self.cell_type = ""
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler = self._doctype
        parser.StartElementHandler = self._start
        parser.CharacterDataHandler = self._text
        parser.Parse(xml, True)

    def _doctype(self, *_: object) -> None:
        raise zipfile.BadZipFile

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self.tag = name.rpartition(":")[2]
        match self.tag:
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "c":
                self.cell_type = attributes.get("t", "")
                self.row, self.column = _place(attributes.get("r", "")) or (self.row, self.column + 1)
            case "v" | "is":
                _check_place(self.row, self.column)
            case "dimension":
                _check_place(*_place(attributes.get("ref", "").rpartition(":")[2]) or (0, 0))
            case "si":
                self.shared.append(0)
            case "sst" if int(attributes.get("uniqueCount", 0)) > MAX_UNPACKED // 10:
                raise _unpacks_huge()

    def _text(self, text: str) -> None:
        if self.tag == "t" and self.shared and not self.row:
            self.shared[-1] += len(text)
        elif self.tag == "v" and self.cell_type == "s" and text.strip():
            self.text += self.shared[int(text)]
            if self.text > MAX_TEXT:
                raise _unpacks_huge()


def _place(reference: str) -> tuple[int, int] | None:
    if not reference:
        return None
    found = re.fullmatch(r"([A-Z]{1,9})([0-9]{1,12})", reference.upper().replace("$", ""))
    if not found:
        raise zipfile.BadZipFile
    return int(found[2]), sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(found[1])))


def _check_place(row: int, column: int) -> None:
    if row > LAST_ROW:
        raise too_many_rows()
    if column > MAX_COLUMNS:
        raise Refusal("columns", f"That workbook has over {MAX_COLUMNS} columns. Copy the list to a new one.")
