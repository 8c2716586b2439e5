"""Real dice: an action stops where it needs faces, and runs again once they are typed."""

import json
from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen
from django.db import transaction
from django.http import Http404

from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Question
from campaigns.pipeline import rolling
from campaigns.pipeline.actions import Action, action, open_to
from campaigns.pipeline.parameters import Answer
from campaigns.pipeline.play import Form, Play
from campaigns.pipeline.rolling import MOST_REAL_DICE, FacesWanted, Fall


@dataclass(frozen=True, kw_only=True)
class RealDice(Question):
    action: str
    form: str  # as JSON
    actor: str
    falls: tuple[Fall, ...]
    count: int
    sides: int
    purpose: str
    private: bool = True


def attempt(play: Play, chosen: Action, form: Form, falls: tuple[Fall, ...] = ()) -> None:
    """Run the action; if it needs real dice, leave no trace of it but the question."""
    play.roller.script = list(falls)
    if not any(seat.real_dice for seat in play.table.sitting):
        chosen.run(play, form)
        return
    closed = [placed.thing for key, placed in play.before.pieces.items() if key not in play.table.pieces]
    try:
        with transaction.atomic():
            chosen.run(play, form)
    except FacesWanted as wanted:
        question = RealDice(
            asks=None,
            involves=tuple(sorted(play.touched & play.before.pieces.keys() - {q.id for q in closed})),
            action=chosen.name,
            form=json.dumps(form),
            actor=play.seat.key,
            falls=tuple(play.roller.falls),
            count=wanted.count,
            sides=wanted.sides,
            purpose=wanted.purpose,
            private=not play.roller.in_the_open,
        )
        play.start_over()
        play.remove(*closed)
        play.put(question)
        play.hand_over(question, wanted.seat)


def _resume(play: Play, question: RealDice, fall: Fall) -> None:
    actor = play.table.seat(question.actor)
    play.actor = actor or play.actor
    play.start_over()
    play.remove(question)
    try:
        if actor is None:
            raise Http404
        attempt(play, open_to(play, question.action), json.loads(question.form), (*question.falls, fall))
    except (Refusal, Http404):
        # The table has moved on. The reason may be the GM's business, so it is not passed along.
        play.start_over()
        play.remove(question)
        play.notice = "Things have changed since that roll was asked for, so it no longer applies."


@action("dice.type", undo=False)
def type_faces(
    play: Play, question: Answer[RealDice], faces: Annotated[tuple[int, ...], MaxLen(MOST_REAL_DICE)]
) -> None:
    if len(faces) != question.count:
        raise Refusal("faces", f"Give a face for each of the {question.count} dice.")
    for face in faces:
        if not 1 <= face <= question.sides:
            raise Refusal("faces", f"A d{question.sides} cannot show {face}.")
    _resume(play, question, Fall(question.sides, faces, real=True))


@action("dice.leave", undo=False)
def leave_to_server(play: Play, question: Answer[RealDice]) -> None:
    faces = rolling.server_dice.faces(question.count, question.sides, question.purpose, None)
    _resume(play, question, Fall(question.sides, faces))
