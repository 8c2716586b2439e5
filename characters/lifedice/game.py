"""Life Dice as a game that a campaign can play."""

from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.dawn import Hardship, takes_part
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.spite import Grievance, Overflow
from blackletter.rules.lifedice.stakes import Call, Worst
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure, Question
from campaigns.games import Game, register_game
from campaigns.pipeline.play import Play
from campaigns.pipeline.saving import after_action
from campaigns.state.kinds import stored
from campaigns.state.table import Table
from campaigns.wording import NOTEWORTHY
from characters.moving import figure_moved

register_game(
    Game(
        slug="life-dice",
        name="Life Dice",
        tagline="Your life is a row of dice in a piece of cardboard. Eat something hot.",
        package="lifedice",
        house_rules=HouseRules,
        scripts=("js/life-dice.js",),
    )
)
NOTEWORTHY.update(
    f"lifedice/{kind}"
    for kind in (
        "card.created",
        "day.boasted",
        "day.made_good",
        "day.ate_words",
        "day.hooked",
        "day.kicked",
        "day.improved",
        "gear.grafted",
        "hearts.filled",
        "line.emptied",
        "test.worst",
    )
)
stored(HouseRules, "lifedice.house_rules")


def house_rules(table: Table) -> HouseRules:
    return table.one(HouseRules)


def present(table: Table) -> list[Card]:
    """Those who share the party's days."""
    return [card for card in table.all(Card) if takes_part(card)]


def _about(table: Table, question: Question) -> Card | None:
    return table.get(
        Card, question.card if isinstance(question, Hardship | Grievance | Worst) else question.asks
    )


def subject(table: Table, question: Question) -> Card:
    """The card that a question is about, whether it asks their player or the GM."""
    card = _about(table, question)
    if card is None:
        raise Refusal("gone", "That character is no longer on the table.")
    return card


@after_action
def drop_moot_questions(play: Play) -> None:
    """These hold nobody up, so nothing else would close them when their character dies or goes."""
    for question in play.table.all(Question):
        if isinstance(question, Hardship | Grievance | Worst | Call | Overflow):
            card = _about(play.table, question)
            if card is None or card.dead:
                play.remove(question)


@figure_moved
def leave_questions_behind(old: Play, new: Play, figure: Figure) -> None:
    drop_moot_questions(old)
