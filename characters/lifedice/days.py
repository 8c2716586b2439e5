"""The day on the screen: dawn, meals, stories, boasts, addictions, and the end of a mission."""

from collections.abc import Iterator
from typing import Annotated, Any

from annotated_types import Interval

from blackletter.rules.calendar import Calendar
from blackletter.rules.encounter import Encounter
from blackletter.rules.lifedice import addictions, conditions, dawn, days, lifeline, respite
from blackletter.rules.lifedice.card import MOST_ENTRIES, Card
from blackletter.rules.lifedice.dawn import Hardship, Morning, Waking
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.lifeline import Counts, Crowding, Seating
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.outcome import Refusal, fact
from campaigns.calendar import announce_days, calendar_on
from campaigns.fields import Name, Words
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer, Mine
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import require_free
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import TOOLS, View
from characters.lifedice.party import present
from characters.lifedice.questions import subject

Cards = tuple[Mine[Card], ...]
Count = Annotated[int, Interval(ge=0, le=MOST_ENTRIES)]


@TOOLS.add(order=30)
def day_tools(view: View) -> Iterator[Panel]:
    if not view.table.private:
        party = present(view.table) if view.gm else []
        yield Panel(
            "day-tools",
            "characters/lifedice/tools.html",
            day=view.table.one(Calendar).day,
            gm=view.gm,
            party=[card.id for card in party],
            hungry=[card.id for card in party if days.is_hungry(card)],
            silent=[card.id for card in party if not card.today.stories],
        )


@page("lifedice.dawn", "Dawn", gm=True)
def dawn_form(view: View) -> Panel:
    party = [(card.ref, card.today) for card in present(view.table)]
    away = [card.name for card in view.table.all(Card) if card.absent and not card.dead]
    day = view.table.one(Calendar).day
    return Panel(
        "dawn", "characters/lifedice/dawn.html", party=party, away=away, day=day, most=respite.MOST_DAYS
    )


@action("lifedice.dawn", gm=True)
def break_day(
    play: Play,
    day: int,
    cards: Cards,
    stories: tuple[str, ...],
    slept: tuple[str, ...],
    greeted: tuple[str, ...],
    breakfast: tuple[str, ...],
    dawns: Annotated[int, Interval(ge=1, le=respite.MOST_DAYS)] = 1,
) -> None:
    """`day` is the one that is ending. The four after `cards` list those of whom each is true."""
    calendar, party = calendar_on(play.table, day), present(play.table)
    if {card.id for card in cards} != {card.id for card in party}:
        raise Refusal("stale", "The party has changed. Close this and open Dawn again.")
    mornings = [
        Morning(
            stories=c.id in stories, slept=c.id in slept, greeted=c.id in greeted, breakfast=c.id in breakfast
        )
        for c in party
    ]
    rules = play.table.one(HouseRules)
    play.remove(*play.table.all(Hardship))  # yesterday's, which the GM let pass
    if dawns > 1:
        play.roller.automatic = True  # the last dawn rolls every die again
        resting = list(zip(party, mornings, strict=True))
        play.apply(respite.pass_days(calendar, resting, dawns - 1, rules, play.roller))
        play.roller.automatic = False
    woken = list(zip(present(play.table), mornings, strict=True))
    play.apply(dawn.break_day(play.table.one(Calendar), woken, rules, play.roller))
    announce_days(play, dawns)


@action("lifedice.seat")
def seat_dice(
    play: Play, question: Answer[Seating], soul: Count = 0, mind: Count = 0, flesh: Count = 0
) -> None:
    card, rules = subject(play.table, question), play.table.one(HouseRules)
    chosen = Counts(soul=soul, mind=mind, flesh=flesh)
    if isinstance(question, Waking):
        play.apply(dawn.rise(card, question.morning, chosen, rules, play.roller))
    elif isinstance(question, Crowding):
        play.apply(lifeline.make_room(question, chosen, card, rules, play.roller))


def describe_seating(view: View, asked: Seating) -> dict[str, Any]:
    card = subject(view.table, asked)
    return {
        "who": card.ref,
        "asked": asked,
        "pools": tuple(Pool),
        "purse": bool(card.purse or card.purse_plan),
    }


for kind, name in ((Waking, "lifedice.waking"), (Crowding, "lifedice.crowding")):
    prompt(kind, name, "characters/lifedice/seating.html", waiting="to seat their dice")(describe_seating)


@prompt(Hardship, "lifedice.hardship", "characters/lifedice/hardship.html", waiting="to rule on a Condition")
def describe_hardship(view: View, asked: Hardship) -> dict[str, Any]:
    return {"who": subject(view.table, asked).ref, "condition": asked.condition}


@action("lifedice.hardship", gm=True)
def answer_hardship(play: Play, question: Answer[Hardship], suffers: bool) -> None:
    card = subject(play.table, question)
    if suffers:
        require_free(play.table, card)
        play.apply(conditions.gain(card, question.condition))
    else:
        play.tell(fact("lifedice/conditions.spared", who=card.ref, condition=question.condition.label))


def _someone(cards: Cards) -> Cards:
    if not cards:
        raise Refusal("nobody", "There is nobody to do that.")
    return cards


@action("lifedice.eat")
def eat(play: Play, cards: Cards, feast: bool = False) -> None:
    if not play.seat.gm and any(not fight.paused for fight in play.table.all(Encounter)):
        raise Refusal("no_time", "A hot meal takes ten minutes. In a fight, only the GM can allow one.")
    for card in _someone(cards):
        play.apply(days.eat(card, play.table.one(HouseRules), play.roller, feast=feast))


@action("lifedice.eat_cold")
def eat_cold(play: Play, cards: Cards) -> None:
    for card in _someone(cards):
        play.apply(days.eat_cold(card))


@action("lifedice.stories")
def tell_stories(play: Play, cards: Cards) -> None:
    for card in _someone(cards):
        play.apply(days.tell_stories(card))


@action("lifedice.end_mission", gm=True)
def end_mission(play: Play, cards: Cards) -> None:
    for card in _someone(cards):
        play.apply(days.end_mission(card, play.roller))


@action("lifedice.boast")
def boast(play: Play, card: Mine[Card], text: Words) -> None:
    play.apply(days.boast(card, text))


@action("lifedice.end_boast")
def end_boast(play: Play, card: Mine[Card], kept: bool) -> None:
    play.apply(days.complete_boast(card) if kept else days.fail_boast(card))


@action("lifedice.addiction")
def take_up(play: Play, card: Mine[Card], name: Name) -> None:
    play.apply(addictions.take_up(card, name))


@action("lifedice.feed")
def feed(play: Play, card: Mine[Card], addiction: str) -> None:
    play.apply(addictions.feed(card, addiction))


@action("lifedice.kick")
def kick(play: Play, card: Mine[Card], addiction: str) -> None:
    play.apply(addictions.kick(card, addiction))
