"""Who answers an open question, whom it holds up, and when it lapses."""

from blackletter.rules.outcome import GM, Audience, Refusal, fact
from blackletter.rules.things import Figure, Question, Thing
from campaigns.pipeline.play import Play
from campaigns.state.table import Table
from campaigns.state.viewers import Sitter, Viewer


def addressee(table: Table, question: Question) -> Sitter | None:
    """None is the GM."""
    return table.owner(question.id) or table.owner(question.asks)


def is_asked(table: Table, viewer: Viewer, question: Question) -> bool:
    seat = addressee(table, question)
    if seat is None:
        return viewer.gm
    return seat.key == viewer.seat or (viewer.gm and seat.user_id is None)  # nobody sits there to answer


def may_answer(table: Table, viewer: Viewer, question: Question) -> bool:
    return is_asked(table, viewer, question) or (viewer.gm and not question.consent)


def privy(table: Table, question: Question) -> Audience:
    seat = addressee(table, question)
    return GM + (seat.audience if seat else ())


def require_free(table: Table, *things: Thing) -> None:
    for question in table.all(Question):
        for thing in things:
            if thing.id in question.involves:
                who = thing.name if isinstance(thing, Figure) else "That"
                raise Refusal("waiting", f"{who} is waiting on an open question. Settle that first.")


def lapse(play: Play) -> None:
    """Close each question whose subject has left the table."""
    pieces = play.table.pieces
    while lapsed := [
        question
        for question in play.table.all(Question)
        if any(subject not in pieces for subject in (question.asks, *question.involves) if subject)
    ]:
        play.tell(*(fact("table.lapsed").to(privy(play.table, question)) for question in lapsed))
        play.remove(*lapsed)
