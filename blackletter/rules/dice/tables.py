"""Random tables."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Len, MaxLen

from blackletter.rules.dice.notation import MAX_LENGTH, parse
from blackletter.rules.dice.rollers import Roller
from blackletter.rules.outcome import Fact, Refusal, fact
from blackletter.rules.things import Thing

MOST_RESULTS = 5000
LONGEST_RESULT = 4000


@dataclass(frozen=True)
class Result:
    low: int
    high: int
    text: Annotated[str, MaxLen(LONGEST_RESULT)]

    @property
    def span(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}–{self.high}"


@dataclass(frozen=True, kw_only=True)
class RandomTable(Thing):
    name: Annotated[str, Len(1, 80)]
    dice: Annotated[str, MaxLen(MAX_LENGTH)] = ""
    results: Annotated[tuple[Result, ...], MaxLen(MOST_RESULTS)] = ()


def roll_on(table: RandomTable, roller: Roller) -> Fact:
    rolled = parse(table.dice).roll(roller, "a random table")
    result = next((each for each in table.results if each.low <= rolled.total <= each.high), None)
    if result is None:
        raise Refusal("no_result", f"{table.name} has no row for {rolled.total}.")
    return fact("talk.table", title=table.name, rolls=rolled.rolls, total=rolled.total, text=result.text)
