"""The bounds on what this game's forms take."""

from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from blackletter.rules.fantasy.items import LONGEST_PROSE, MAX_SILVER
from blackletter.rules.fantasy.trials import MAX_SHIFT
from campaigns.fields import Text

Shift = Annotated[int, Interval(ge=-MAX_SHIFT, le=MAX_SHIFT)]
Amount = Annotated[int, Interval(ge=1, le=MAX_SILVER)]
Word = Annotated[Text, MaxLen(40)]
Passage = Annotated[Text, MaxLen(LONGEST_PROSE)]
Sentence = Annotated[Text, Len(1, LONGEST_PROSE)]
