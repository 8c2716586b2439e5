"""Which card a question is about, and closing those that no longer matter."""

from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.dawn import Hardship
from blackletter.rules.lifedice.spite import Grievance, Overflow
from blackletter.rules.lifedice.stakes import Call, Worst
from blackletter.rules.things import Figure, Question
from campaigns.pipeline.play import Play
from campaigns.pipeline.saving import after_action
from campaigns.state.table import Table
from characters.moving import figure_moved


def _about(question: Question) -> str | None:
    return question.card if isinstance(question, Hardship | Grievance | Worst) else question.asks


def subject(table: Table, question: Question) -> Card:
    """The card that a question is about, whether it asks their player or the GM."""
    return table.required(Card, _about(question))


@after_action
def drop_moot_questions(play: Play) -> None:
    """These hold nobody up, so nothing else would close them when their character dies or goes."""
    for question in play.table.all(Question):
        if isinstance(question, Hardship | Grievance | Worst | Call | Overflow):
            card = play.table.get(Card, _about(question))
            if card is None or card.dead:
                play.remove(question)


@figure_moved
def leave_questions_behind(old: Play, new: Play, figure: Figure) -> None:
    drop_moot_questions(old)
