"""The choices that the essay leaves to each table."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.lifedice.card import MOST_HOLES
from blackletter.rules.things import Thing


@dataclass(frozen=True, kw_only=True)
class HouseRules(Thing):
    holes: Annotated[int, Interval(ge=6, le=MOST_HOLES)] = field(
        default=9,
        metadata={
            "label": "Holes in the Life Line",
            "help": "Life Dice, gold and Needs all compete for them. "
            "A Line that is too long for a new size is trimmed at the next dawn.",
        },
    )
    equal_is_under: bool = field(
        default=False,
        metadata={
            "label": "Rolling under a Score",
            "help": "Whether a die that matches the Score wins its stake.",
            "choices": {False: "Lower than the Score", True: "Lower than the Score, or equal"},
        },
    )
