"""Print, as JSON, how a list of monsters, items, spells or table results would be read."""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path

from blackletter.lists.reader import read_file
from blackletter.lists.reading import MAX_BYTES, Kind, Reading
from blackletter.rules.outcome import Refusal
from blackletter.server.problems import Problem

FIELDS = {
    Kind.MONSTERS: ("name", "wounds", "armour", "traits"),
    Kind.ITEMS: ("name", "price", "bulky"),
    Kind.SPELLS: ("name", "note"),
    Kind.TABLE: ("name", "low", "high"),
}


def arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="text, CSV, TSV, xlsx, Markdown or JSON; - for stdin")
    parser.add_argument("--kind", type=Kind, choices=list(Kind), help="read it as this, whatever it seems")
    parser.add_argument("--sheet", default="", help="the sheet of a workbook to read")


def run(options: Namespace) -> None:
    try:
        with sys.stdin.buffer if options.file == "-" else Path(options.file).open("rb") as file:
            reading = read_file(file.read(MAX_BYTES + 1), options.kind, options.sheet)
    except OSError as error:
        raise Problem(f"{options.file} cannot be read: {error.strerror}.") from error
    except Refusal as refusal:
        raise Problem(refusal.reason) from refusal
    sys.stdout.buffer.write(json.dumps(_shown(reading), indent=2, ensure_ascii=False).encode() + b"\n")


def _shown(reading: Reading) -> dict[str, object]:
    """Rows show the fields of their kind, and any other that was filled. A doubted row shows its line."""
    rows = [
        {
            name: value
            for name, value in asdict(row).items()
            if name in FIELDS[reading.kind] or (row.doubts if name == "line" else value)
        }
        for row in reading.rows
    ]
    return {**vars(reading), "rows": rows}
