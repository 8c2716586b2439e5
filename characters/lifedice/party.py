"""Who is in the party."""

from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.dawn import takes_part
from campaigns.state.table import Table


def present(table: Table) -> list[Card]:
    """Those who share the party's days."""
    return [card for card in table.all(Card) if takes_part(card)]
