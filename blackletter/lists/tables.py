"""Random tables: finds their dice, orders their rows, and names gaps and overlaps."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from blackletter.lists.reading import Reading, Row
from blackletter.rules.dice.notation import parse
from blackletter.rules.outcome import Refusal

DICE = re.compile(r"(?i)(?<!\w)\d{0,3}d(?:\d{1,5}\b|%)(?: ?\+ ?(?:\d?d)?\d{1,3}\b)*")
USUAL_DICE = ("2d4", "2d6", "2d8", "2d10", "2d12", "3d6", "d66")


def plain_die(sides: int) -> str:
    """The zero keeps a die of 66 sides from being read as two d6."""
    return f"d0{sides}" if sides in (66, 666) else f"d{sides}"


def dice_in(text: str) -> str:
    found = DICE.search(text)
    return re.sub(r"^1d", "d", found[0].lower().replace(" ", "")) if found else ""


def settle(reading: Reading) -> None:
    reading.dice = reading.dice or dice_in(reading.title)
    reading.title = " ".join(re.sub(r"[(\[]\s*[)\]]", "", DICE.sub("", reading.title)).split()).strip(
        " :-–—,"
    )
    rows = reading.rows
    if {(row.low, row.high) for row in rows} in ({(None, None)}, {(1, 1)}):  # Markdown may number all 1
        for number, row in enumerate(rows, 1):
            row.low = row.high = number
    rows.sort(key=lambda row: (row.low is None, row.low or 0))
    ranges = [(row.low, row.high) for row in rows if row.low is not None and row.high is not None]
    reading.dice = reading.dice or _dice_for(ranges, reading)
    for row in rows:
        if row.low is None and not row.doubts:
            row.doubts.append("It has no number.")
    reading.doubts += faults(reading.dice, ranges)


def faults(dice: str, ranges: Iterable[tuple[int, int]]) -> list[str]:
    """What stands between these rows and exactly one result for every roll."""
    try:
        totals = parse(dice).totals()
    except Refusal as refusal:
        return [refusal.reason]
    found, reached, covered = [], totals[0] - 1, set[int]()
    for low, high in sorted(ranges):
        span = str(low) if low == high else f"{low}–{high}"
        if low > high:
            found.append(f"{span} runs backwards.")
        elif low < totals[0] or high > totals[-1]:
            found.append(f"{dice} cannot roll all of {span}.")
        elif low <= reached:
            found.append(f"More than one row has {low}.")
        covered.update(range(max(low, reached + 1), min(high, totals[-1]) + 1))
        reached = max(reached, high)
    if missing := [total for total in totals if total not in covered]:
        found.append(f"No row has {_runs(missing)}, which {dice} can roll.")
    return found if len(found) <= 6 else [*found[:5], f"There are {len(found) - 5} more such faults."]


def weigh(rows: Sequence[Row], weights: Sequence[int]) -> None:
    reached = 0
    for row, weight in zip(rows, weights, strict=True):
        row.low, row.high = reached + 1, reached + weight
        reached += weight


def _dice_for(ranges: list[tuple[int, int]], reading: Reading) -> str:
    straight = plain_die(max(high for _, high in ranges))
    if ranges[0][0] > 1:
        for dice in USUAL_DICE:
            if not faults(dice, ranges):
                reading.doubts.append(f"No dice are named. The numbers fit {dice}.")
                return dice
    return straight


def _runs(numbers: list[int]) -> str:
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    shown = ", ".join(str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs[:8])
    return shown + (" and more" if len(runs) > 8 else "")
