"""The bounds on what this game's forms take."""

from typing import Annotated

from annotated_types import Interval
from pydantic import StringConstraints

from blackletter.rules.fantasy.items import MAX_SILVER
from blackletter.rules.fantasy.trials import MAX_SHIFT

Shift = Annotated[int, Interval(ge=-MAX_SHIFT, le=MAX_SHIFT)]
Amount = Annotated[int, Interval(ge=1, le=MAX_SILVER)]
Word = Annotated[str, StringConstraints(strip_whitespace=True, max_length=40)]
Passage = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000)]
Sentence = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]
