"""Characters and foes as 6 by 4 inch cards, with holes that take real dice."""

from typing import Any

from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.things import Figure
from campaigns.screens.regions import View
from characters.printing import Press, register_press


def _lay_out(view: View, figures: list[Figure]) -> dict[str, Any]:
    """Only a GM prints foes, and a character's card holds no secret from its player."""
    return {
        "cards": [figure for figure in figures if isinstance(figure, Card)],
        "foes": [figure for figure in figures if isinstance(figure, Foe)],
    }


register_press(
    "life-dice", Press(template="print/lifedice/pages.html", noun="card", foes="Foes", lay_out=_lay_out)
)
