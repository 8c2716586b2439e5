"""The bounds on what this game's forms take."""

from typing import Annotated

from annotated_types import Interval, MaxLen

from blackletter.rules.lifedice.card import MOST_GOLD
from blackletter.rules.lifedice.items import LONGEST_PROSE
from campaigns.fields import Text

Amount = Annotated[int, Interval(ge=1, le=MOST_GOLD)]
Passage = Annotated[Text, MaxLen(LONGEST_PROSE)]
