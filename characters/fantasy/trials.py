"""Tests: tapped on the sheet, called for by the GM, or rolled behind the screen."""

from typing import Any, Literal

from blackletter.rules.fantasy import calls, trials
from blackletter.rules.fantasy.calls import Call
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import GM, Refusal
from campaigns.fields import Line
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer, Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import View
from characters.fantasy.fields import Shift
from characters.fantasy.party import party
from characters.fantasy.sheets import SHIFTS


@action("fantasy.test")
def test_stat(play: Play, sheet: Mine[Sheet], stat: Stat, shift: Shift = 0, secret: bool = False) -> None:
    if sheet.dead:
        raise Refusal("dead", f"{sheet.name} is past all Tests.")
    play.roller.behind_screen = secret
    facts = trials.test(sheet, stat, shift, play.table.one(HouseRules), play.roller).facts
    play.tell(*(told.to(GM + play.seat.audience) if secret else told for told in facts))


def _knows(sheet: Sheet) -> list[str]:
    return [learning.name for learning in sheet.learning if not learning.days_left]


@page("call-test", "Call for a Test", gm=True)
def call_form(view: View) -> Panel:
    rules = view.table.one(HouseRules)
    testers = [
        (
            sheet.ref,
            [(stat, [trials.chance(sheet, stat, shift, rules) for shift in SHIFTS]) for stat in Stat],
            [*(item.name for item in sheet.held), *_knows(sheet)],
        )
        for sheet in party(view.table)
    ]
    return Panel("call-test", "characters/fantasy/call_test.html", testers=testers, shifts=SHIFTS)


@action("fantasy.call_test", gm=True, anytime=True)
def call_test(
    play: Play,
    who: tuple[Mine[Sheet], ...],
    stat: Stat,
    shift: Shift = 0,
    why: Line = "",
    manner: Literal["open", "blind", "secret"] = "open",
) -> None:
    if manner == "secret":
        play.roller.behind_screen = True
        play.apply(calls.in_secret(who, stat, shift, why, play.table.one(HouseRules), play.roller))
    else:
        play.apply(calls.call(who, stat, shift, why, blind=manner == "blind"))


@prompt(Call, "fantasy.call", "characters/fantasy/called.html", waiting="to roll a Test")
def describe_call(view: View, asked: Call) -> dict[str, Any]:
    sheet = view.table.required(Sheet, asked.asks)
    return {
        "name": sheet.name,
        "call": asked,
        "marked": sheet.marked(asked.stat),
        "chance": trials.chance(sheet, asked.stat, asked.shift, view.table.one(HouseRules)),
        "holds": [item.name for item in sheet.held],
        "knows": _knows(sheet),
    }


@action("fantasy.answer_call")
def answer_call(play: Play, question: Answer[Call]) -> None:
    play.roller.automatic = question.blind  # real dice would show the player how it fell
    play.apply(
        calls.answer(
            question, play.table.required(Sheet, question.asks), play.table.one(HouseRules), play.roller
        )
    )
