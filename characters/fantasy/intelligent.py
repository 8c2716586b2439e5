"""Intelligent items at the table: the Test to wield one, its ideas, consent, and the off switch."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from annotated_types import MaxLen, MinLen

from blackletter.rules.fantasy import intelligent
from blackletter.rules.fantasy.intelligent import (
    GoalOffer,
    GoalWanted,
    IdeasWanted,
    Voices,
    Whisper,
    Wielding,
)
from blackletter.rules.fantasy.items import Prose
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.outcome import Refusal, fact
from campaigns.fields import Line
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer, Mine
from campaigns.pipeline.play import Play
from campaigns.pipeline.saving import after_action
from campaigns.safety import SAFEGUARDS
from campaigns.screens.panels import Panel
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import View
from campaigns.state.kinds import stored
from campaigns.state.table import Table
from campaigns.wording import NOTEWORTHY
from characters.fantasy.fields import Shift
from characters.fantasy.sheets import SHEET_MAGIC
from characters.fantasy.sway import odds_by_shift

stored(Voices, "fantasy.voices", undo=False)
NOTEWORTHY.update({"fantasy/intelligent.planted", "fantasy/intelligent.accepted"})


def _silenced(table: Table) -> bool:
    return table.one(Voices).silenced


def _require_voices(table: Table) -> None:
    if _silenced(table):
        raise Refusal("silenced", "Intelligent items are switched off in this campaign.")


def _subject(play: Play, question: Whisper) -> Sheet:
    _require_voices(play.table)
    return play.table.required(Sheet, question.sheet)


@after_action
def notice_wielding(play: Play) -> None:
    """However an item comes to be in hand, its player is asked before anything is rolled."""
    if _silenced(play.table) or not play.undoable:
        return
    for sheet in play.table.all(Sheet):
        before = play.before.get(Sheet, sheet.id)
        if before is None or before is sheet or sheet.dead or sheet.stage is not Stage.PLAYING:
            continue
        # What was packed into their hands before they set out has not been Tested for.
        already = {item.id for item in intelligent.wielded(before) if before.stage is Stage.PLAYING}
        for item in intelligent.wielded(sheet):
            if item.id not in already:
                play.apply(intelligent.reach_for(sheet, item))


def _described(view: View, question: Whisper) -> dict[str, Any]:
    sheet = view.table.get(Sheet, question.sheet)
    items = sheet.items if sheet else ()
    return {
        "name": sheet.name if sheet else "Someone",
        "item": question.item_name,
        "personality": next((item.personality for item in items if item.id == question.item_id), ""),
    }


@prompt(Wielding, "fantasy.wielding", "characters/fantasy/wielding.html")
def describe_wielding(view: View, question: Wielding) -> dict[str, Any]:
    sheet = view.table.get(Sheet, question.sheet)
    return _described(view, question) | {"odds": odds_by_shift(view.table, sheet, Stat.ATT) if sheet else []}


@action("fantasy.wield")
def wield(play: Play, question: Answer[Wielding], agreed: bool, shift: Shift = 0) -> None:
    if _silenced(play.table):
        return  # undo brought the question back, and answering merely closes it
    sheet = _subject(play, question)
    if agreed:
        play.apply(intelligent.wield(sheet, question.item_id, shift, play.table.one(HouseRules), play.roller))
    else:
        play.apply(intelligent.put_away(sheet, question.item_id))


@prompt(IdeasWanted, "fantasy.ideas_wanted", "characters/fantasy/ideas_wanted.html")
def describe_ideas_wanted(view: View, question: IdeasWanted) -> dict[str, Any]:
    return _described(view, question) | {"count": question.count}


@action("fantasy.plant_ideas")
def plant_ideas(
    play: Play,
    question: Answer[IdeasWanted],
    idea: Annotated[tuple[Line, ...], MaxLen(intelligent.MOST_IDEAS)],
) -> None:
    ideas = tuple(filter(None, idea))
    if not ideas:
        raise Refusal("invalid", "Write at least one idea.")
    play.apply(intelligent.plant(_subject(play, question), question.item_id, question.item_name, ideas))


@action("fantasy.reject_idea")
def reject_idea(play: Play, sheet: Mine[Sheet], idea: str, shift: Shift = 0) -> None:
    _require_voices(play.table)
    play.apply(intelligent.reject(sheet, idea, shift, play.table.one(HouseRules), play.roller))


@prompt(GoalWanted, "fantasy.goal_wanted", "characters/fantasy/goal_wanted.html")
def describe_goal_wanted(view: View, question: GoalWanted) -> dict[str, Any]:
    return _described(view, question)


@action("fantasy.offer_goal", undo=False)
def offer_goal(play: Play, question: Answer[GoalWanted], goal: Annotated[Line, MinLen(1)]) -> None:
    _subject(play, question)
    play.apply(intelligent.propose(question, (goal,)))


@prompt(GoalOffer, "fantasy.goal_offer", "characters/fantasy/goal_offer.html", undo=False)
def describe_goal_offer(view: View, question: GoalOffer) -> dict[str, Any]:
    return _described(view, question) | {"goal": question.text}


@action("fantasy.accept_goal", undo=False)
def accept_goal(play: Play, question: Answer[GoalOffer], goal: Prose = "") -> None:
    play.apply(intelligent.accept(question, _subject(play, question), goal.strip()))


@action("fantasy.decline_goal", undo=False)
def decline_goal(play: Play, question: Answer[GoalOffer], another: bool = False) -> None:
    """Saying no makes no line in the log."""
    if another and not _silenced(play.table):
        play.apply(intelligent.propose(question, question.others))


@action("fantasy.give_up_goal", undo=False)
def give_up_goal(play: Play, sheet: Mine[Sheet], goal: str) -> None:
    play.apply(intelligent.give_up(sheet, goal))


@action("fantasy.silence_items", unnamed=True)
def silence_items(play: Play) -> None:
    play.apply(intelligent.silence(play.table.one(Voices), tuple(play.table.all(Sheet))))
    play.remove(*play.table.all(Whisper))


@action("fantasy.restore_items", gm=True, undo=False)
def restore_items(play: Play) -> None:
    if _silenced(play.table):
        play.put(replace(play.table.one(Voices), silenced=False))
        play.tell(fact("fantasy/intelligent.restored"))


@SAFEGUARDS.add()
def off_switch(view: View) -> Iterator[Panel]:
    yield Panel("voices", "characters/fantasy/voices.html", silenced=_silenced(view.table), gm=view.gm)


@SHEET_MAGIC.add(order=34)
def influence(view: View, sheet: Sheet) -> Iterator[Panel]:
    # Undo can bring back an idea after the items were silenced, so it is hidden here too.
    ideas = () if _silenced(view.table) else sheet.ideas
    if ideas or sheet.goals:
        mine = view.controls(sheet) and not sheet.dead
        yield Panel(
            f"influence-{sheet.id}",
            "characters/fantasy/influence.html",
            sheet=sheet.id,
            mine=mine,
            ideas=ideas,
            goals=sheet.goals,
            odds=odds_by_shift(view.table, sheet, Stat.ATT) if mine and ideas else [],
        )
