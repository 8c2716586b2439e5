"""The shelf of random tables, which every game has, and rolling on one."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from blackletter.content.loading import document
from blackletter.lists import tables
from blackletter.lists.prose import NUMBERED
from blackletter.lists.reading import Kind, Reading, Row
from blackletter.lists.values import range_in
from blackletter.rules.dice.tables import LONGEST_RESULT, RandomTable, Result, roll_on
from blackletter.rules.outcome import GM, PUBLIC, Refusal
from campaigns.library import fitting
from campaigns.library.entries import copy_of
from campaigns.library.forms import Field
from campaigns.library.shelves import Blurb, Shelf, register_shelf
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play

UNNUMBERED = -1  # a row of an import whose number could not be read


class Results(Field):
    widget = "page"

    def shown(self, value: Any) -> str:
        results = (Result(**result) for result in value or ())
        return "\n".join(f"{'?' if each.low == UNNUMBERED else each.span}. {each.text}" for each in results)

    def value(self, text: str, was: Any) -> list[dict[str, Any]]:
        return [vars(result) for result in _results(text)]


def _results(text: str) -> list[Result]:
    """One to a line. Either all are numbered, or each has the same chance."""
    lines = [line.strip() for line in text.split("\n") if line.strip()]
    matches = [NUMBERED.match(line) for line in lines]
    if 2 * sum(map(bool, matches)) < len(lines):
        return [Result(number, number, line) for number, line in enumerate(lines, 1)]
    results = []
    for line, match in zip(lines, matches, strict=True):
        if not match or not match["text"] or not (span := range_in(match[1])):
            raise Refusal("invalid", f"“{line[:60]}” needs a number and a result, as the other lines have.")
        results.append(Result(*span, match["text"]))
    return results


def _faults(table: RandomTable) -> list[str]:
    ranges = [(each.low, each.high) for each in table.results if each.low != UNNUMBERED]
    faults = tables.faults(table.dice, ranges)
    if len(ranges) < len(table.results) or not all(each.text for each in table.results):
        faults.append("Every row needs a number and a result.")
    return faults


def _checked(table: RandomTable) -> RandomTable:
    if not table.results:
        raise Refusal("invalid", "A table needs at least one result.")
    table = replace(table, dice=table.dice or tables.plain_die(max(each.high for each in table.results)))
    if faults := _faults(table):
        raise Refusal("invalid", " ".join(faults))
    return table


def from_reading(reading: Reading, name: str) -> RandomTable:
    def result(row: Row) -> Result:
        low, high = (UNNUMBERED, UNNUMBERED) if row.low is None or row.high is None else (row.low, row.high)
        return Result(low, high, fitting.text(row, "The result", row.name, LONGEST_RESULT))

    return RandomTable(
        name=(reading.title or name)[: fitting.LONGEST_NAME],
        dice=reading.dice[:40],
        results=tuple(map(result, reading.rows)),
    )


@dataclass(frozen=True)
class _Written:
    name: str
    results: str
    dice: str = ""


@cache
def _shipped() -> list[RandomTable]:
    return [
        _checked(RandomTable(id=key, name=each.name, dice=each.dice, results=tuple(_results(each.results))))
        for key, each in document("tables", dict[str, _Written]).items()
    ]


def _blurb(table: RandomTable) -> Blurb:
    opening = table.results[0].text if table.results else ""
    return Blurb(table.name, f"{table.dice} · {len(table.results):,} results", opening[:300])


TABLES = register_shelf(
    Shelf(
        name="tables",
        title="Tables",
        one="table",
        many="tables",
        type=RandomTable,
        shipped=_shipped,
        blurb=_blurb,
        fields=(
            Field("name", "Name"),
            Field("dice", "Dice", "Such as d20, 2d6 or d66. Left empty, it is one die that fits the rows."),
            Results("results", "Results", "One to a line. Number them (1-3. Rain), or leave all unnumbered."),
        ),
        reads=Kind.TABLE,
        gm_only=True,
        checked=_checked,
    )
)


@action("library.roll", gm=True, undo=False)
def roll_table(play: Play, entry: str, secret: bool = False) -> None:
    play.roller.behind_screen = secret
    told = roll_on(copy_of(play, RandomTable, entry), play.roller)
    play.tell(told.to(GM if secret else PUBLIC))
    play.notice = f"{told.data['total']}: {told.data['text'][:300]}"  # the Library page shows no log
