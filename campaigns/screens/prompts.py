"""Open questions, shown to those who can answer them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from blackletter.rules.outcome import fact
from blackletter.rules.things import Figure, Question, Thing
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Seen
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import addressee, is_asked, may_answer, privy
from campaigns.pipeline.real_dice import RealDice
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ALERTS, View
from campaigns.state.kinds import stored

Q = TypeVar("Q", bound=Question)
Describer = Callable[[View, Q], Mapping[str, Any]]


@dataclass(frozen=True)
class Prompt:
    template: str
    describe: Describer[Any]
    waiting: str


PROMPTS: dict[type[Question], Prompt] = {}


def prompt(
    question_type: type[Q], name: str, template: str, *, waiting: str = "", undo: bool = True
) -> Callable[[Describer[Q]], Describer[Q]]:
    """Register a question, on a function that gives its template's data. The template also gets
    `question`, the id. With `waiting` ("to spend HP"), the rest of the table is told what is awaited."""

    def register(describe: Describer[Q]) -> Describer[Q]:
        stored(question_type, name, undo=undo)
        PROMPTS[question_type] = Prompt(template, describe, waiting)
        return describe

    return register


@ALERTS.add()
def open_questions(view: View) -> Iterator[Panel]:
    questions = view.table.all(Question)
    held_up = {thing for question in questions if view.shows(question) for thing in question.involves}
    awaited: dict[str, list[str]] = {}  # names, by what is awaited of them
    for question in sorted(questions, key=lambda each: not is_asked(view.table, view.viewer, each)):
        if question.id in held_up:
            continue
        if view.gm or may_answer(view.table, view.viewer, question):
            yield _prompt_panel(view, question)
        elif (waiting := PROMPTS[type(question)].waiting) and _in_view(view, question):
            awaited.setdefault(waiting, []).append(_who(view, question))
    if awaited:
        yield Panel("awaited", "campaigns/awaited.html", awaited=list(awaited.items()))


def _in_view(view: View, question: Question) -> bool:
    things = (view.table.get(Thing, key) for key in (question.id, question.asks, *question.involves))
    return all(view.shows(thing) for thing in things if thing)


def _who(view: View, question: Question) -> str:
    figure, seat = view.table.get(Figure, question.asks), addressee(view.table, question)
    return (figure.name if figure else seat.name) if seat else "the GM"


def _prompt_panel(view: View, question: Question) -> Panel:
    table, registered = view.table, PROMPTS[type(question)]
    body = []
    if may_answer(table, view.viewer, question):
        data = {"question": question.id, **registered.describe(view, question)}
        body.append(Panel(f"answer-{question.id}", registered.template, **data))
    return Panel(
        f"prompt-{question.id}",
        "campaigns/prompt.html",
        question=question.id,
        yours=is_asked(table, view.viewer, question),
        who=_who(view, question),
        waiting=registered.waiting or "to answer",
        gm=view.gm,
    ).holding(body=body)


@action("question.cancel", gm=True, anytime=True)
def cancel_question(play: Play, question: Seen[Question]) -> None:
    play.tell(fact("table.cancelled").to(privy(play.table, question)))
    play.remove(question)
    play.undoable = not isinstance(question, RealDice)


@prompt(RealDice, "real_dice", "campaigns/real_dice.html", waiting="to roll their own dice", undo=False)
def describe_real_dice(view: View, question: RealDice) -> dict[str, Any]:
    return {"count": question.count, "sides": question.sides, "purpose": question.purpose}
