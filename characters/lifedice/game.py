"""Life Dice as a game that a campaign can play."""

from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.dawn import Calendar, takes_part
from blackletter.rules.lifedice.options import HouseRules
from campaigns.games import Game, register_game
from campaigns.state.kinds import stored
from campaigns.state.table import Table

register_game(
    Game(
        slug="life-dice",
        name="Life Dice",
        tagline="Your life is a row of dice in a piece of cardboard. Eat something hot.",
        package="lifedice",
        house_rules=HouseRules,
    )
)
stored(HouseRules, "lifedice.house_rules")
stored(Calendar, "lifedice.calendar")


def house_rules(table: Table) -> HouseRules:
    return table.one(HouseRules)


def present(table: Table) -> list[Card]:
    """Those who share the party's days."""
    return [card for card in table.all(Card) if takes_part(card)]
