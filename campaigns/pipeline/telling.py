"""Turning an action's facts into a log entry that gives no hidden figure away."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from blackletter.rules.outcome import GM, NOT_GM, PUBLIC, TABLE, Fact
from blackletter.rules.things import Figure, Ref, new_id
from campaigns.models import Standing
from campaigns.pipeline.changes import Change
from campaigns.pipeline.play import Play
from campaigns.state.entries import Entry
from campaigns.state.sessions import Sessions
from campaigns.wording import as_told

UNSEEN = Ref("", "Something unseen")


def entry_for(play: Play, changes: list[Change]) -> Entry:
    facts = [as_told(told) for fact in play.facts for told in _veiled(play, fact)]
    seat = None if play.unnamed else play.actor
    return Entry(
        number=play.table.recent[-1].number + 1 if play.table.recent else 1,
        key=new_id(),
        seat_id=seat.id if seat else None,
        actor=seat.name if seat else "",
        session=play.table.one(Sessions).number,
        facts=facts,
        audience=sorted({tag for told in facts for tag in told["audience"]}),
        standing=Standing.DONE if play.undoable else Standing.FIXED,
        undone_by="",
        touched=sorted(play.touched | {change["id"] for change in changes}),
        rolled=bool(play.roller.falls),
        real_dice=any(fall.real for fall in play.roller.falls),
        reveals=play.reveals or any(_unhides(change["before"], change["after"]) for change in changes),
    )


def _unhides(before: Any, after: Any) -> bool:
    """Whether a thing, or one that it lists, has stopped being `hidden`."""
    if isinstance(before, list) and isinstance(after, list):
        was = {part["id"]: part for part in before if isinstance(part, dict) and part.get("hidden")}
        return bool(was) and any(_unhides(was.get(part["id"]), part) for part in after)
    if not (isinstance(before, dict) and isinstance(after, dict)):
        return False
    shown = bool(before.get("hidden")) and after.get("hidden") is False
    return shown or any(_unhides(part, after.get(name)) for name, part in before.items())


def _is_hidden(play: Play, ref: Ref) -> bool:
    figure = play.table.get(Figure, ref.id) or play.before.get(Figure, ref.id)
    return figure is not None and figure.hidden


def _veiled(play: Play, fact: Fact) -> Iterator[Fact]:
    """Players hear nothing of hidden figures alone, and no name when one meets a figure they know."""
    hidden = {name for name, value in fact.data.items() if isinstance(value, Ref) and _is_hidden(play, value)}
    if not hidden or fact.audience == GM:
        yield fact
        return
    everyone = fact.audience in (PUBLIC, TABLE)
    if everyone or GM[0] in fact.audience:
        yield fact.to(GM)
    if any(isinstance(value, Ref) and name not in hidden for name, value in fact.data.items()):
        others = NOT_GM if everyone else tuple(tag for tag in fact.audience if tag not in GM)
        yield replace(fact, data=fact.data | dict.fromkeys(hidden, UNSEEN), audience=others)
