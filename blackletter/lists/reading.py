"""How a list was understood. Whatever could not be placed is in a note, a doubt or `skipped`."""

from dataclasses import dataclass, field
from enum import StrEnum

from blackletter.rules.outcome import Refusal

MAX_BYTES = 2 * 1024 * 1024
MAX_ROWS = 5000
MAX_LINES = 5 * MAX_ROWS  # a stat block takes several
MAX_COLUMNS = 60
MAX_CELL = 4000


class Kind(StrEnum):
    MONSTERS = "monsters"
    ITEMS = "items"
    SPELLS = "spells"
    TABLE = "table"


@dataclass
class Row:
    """A monster, item or spell, or a table's result, whose text is its `name`."""

    line: int
    name: str = ""
    wounds: int | None = None
    armour: int | None = None
    score: int | None = None
    traits: list[str] = field(default_factory=list)
    attacks: list[str] = field(default_factory=list)
    price: int | None = None
    coin: str = ""
    bulky: bool = False
    damage: str = ""
    low: int | None = None
    high: int | None = None
    note: str = ""
    doubts: list[str] = field(default_factory=list)

    def add_note(self, text: str) -> None:
        if text:
            self.note += f"\n{text}" if self.note else text
        if len(self.note) > 2 * MAX_CELL:
            raise too_long(self.line)


@dataclass
class Reading:
    kind: Kind
    title: str = ""
    dice: str = ""
    rows: list[Row] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # headings and the like, which are not rows
    other_sheets: list[str] = field(default_factory=list)


def too_many_rows() -> Refusal:
    return Refusal("rows", f"That list has over {MAX_ROWS:,} rows. Split it, and bring each part in turn.")


def too_long(line: int) -> Refusal:
    return Refusal("cell", f"Line {line} runs on for over {MAX_CELL:,} characters. Shorten or split it.")


def too_big() -> Refusal:
    return Refusal("size", "That list is over 2 MB. Split it, and bring each part in turn.")
