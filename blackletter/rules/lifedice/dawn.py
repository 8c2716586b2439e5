"""Dawn: the Line is refilled and rolled afresh, Needs build up, and wounds knit."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from blackletter.rules.calendar import Calendar
from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import addictions, lifeline
from blackletter.rules.lifedice.card import Card, Condition, Purse, Today
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.lifeline import Counts, Seating
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import without
from blackletter.rules.outcome import Outcome, fact
from blackletter.rules.things import Question, Thing


@dataclass(frozen=True, kw_only=True)
class Morning:
    """How one character passed the night and met the day."""

    stories: bool = False
    slept: bool = True
    greeted: bool = True  # by a sunrise or a loved one
    breakfast: bool = True  # a hot one


@dataclass(frozen=True, kw_only=True)
class Waking(Seating):
    """Their dawn waits, with the card untouched, until they have chosen which dice to seat."""

    morning: Morning


@dataclass(frozen=True, kw_only=True)
class Hardship(Question):
    """Dawn offers the GM a Condition, after a day with no food or a night with no sleep."""

    card: str
    condition: Condition


def takes_part(card: Card) -> bool:
    return not card.absent and not card.dead


def break_day(
    calendar: Calendar, party: Sequence[tuple[Card, Morning]], rules: HouseRules, roller: Roller
) -> Outcome[tuple[Thing, ...]]:
    """Dawn for everyone in one step. The absent sit it out: nothing on their cards moves."""
    calendar = calendar.at(calendar.day + 1)
    woken = [wake(card, morning, rules, roller) for card, morning in party if takes_part(card)]
    return Outcome(
        (calendar, *(each.state for each in woken)),
        (fact("lifedice/day.dawned", day=calendar.day), *(told for each in woken for told in each.facts)),
        tuple(asked for each in woken for asked in each.questions),
    )


def wake(card: Card, morning: Morning, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    due, room = dice_due(card, morning), lifeline.room_for_dice(card, rules)
    offered = lifeline.evenly(due, room)
    if room and due.total > room and sum(due.of(pool) > 0 for pool in Pool) > 1:
        asked = Waking(
            asks=card.id, involves=(card.id,), due=due, room=room, offered=offered, morning=morning
        )
        return Outcome(
            card, (fact("lifedice/day.crowded", who=card.ref, due=due.total, room=room),), (asked,)
        )
    return rise(card, morning, offered, rules, roller)


def dice_due(card: Card, morning: Morning) -> Counts:
    """Yesterday's Flesh is gone. Mind and Soul refill if their needs were met, or keep what they have."""
    card = _turned(card, morning)
    refills = {
        Pool.FLESH: True,
        Pool.MIND: morning.stories,
        Pool.SOUL: morning.slept and morning.greeted,
    }
    return Counts(
        **{pool.value: lifeline.due(card, pool) if refills[pool] else len(card.pool(pool)) for pool in Pool}
    )


def rise(card: Card, morning: Morning, seated: Counts, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    """The steps of one character's dawn, in order. Defeat is checked only after the last."""
    lifeline.require_seating(seated, dice_due(card, morning), lifeline.room_for_dice(card, rules))
    after = replace(card, dice=without(card.dice, *card.fighting_dice), needs=card.needs[: rules.holes])
    after = lifeline.resized(_turned(lifeline.pocket_purse(after).state, morning), seated)
    runs = (f"{seated.of(pool)} {pool.label}" for pool in Pool if seated.of(pool))
    after = lifeline.rolled(after, after.dice, roller, f"Dawn: {', then '.join(runs)}")
    woke = fact("lifedice/day.woke", who=card.ref, dice=after.dice, morning=morning)
    outcome = Outcome(after, (woke,)).then(
        partial(_place_purse, rules=rules), partial(addictions.crave, rules=rules), heal
    )
    went_without = {Condition.STARVING: not card.today.ate, Condition.EXHAUSTED: not morning.slept}
    offers = tuple(
        Hardship(asks=None, card=card.id, condition=each) for each, so in went_without.items() if so
    )
    return Outcome(outcome.state, outcome.facts + lifeline.defeat_news(card, outcome.state), offers)


def heal(card: Card) -> Outcome[Card]:
    """A day counts towards healing only if every Condition box is empty."""
    if not card.wounds:
        return Outcome(card)
    if card.boxed:
        return Outcome(card, (fact("lifedice/day.festered", who=card.ref),))
    healed = tuple(wound.part.label for wound in card.wounds if wound.days_left == 1)
    wounds = tuple(
        replace(wound, days_left=wound.days_left - 1) for wound in card.wounds if wound.days_left > 1
    )
    left = tuple((wound.part.label, wound.days_left) for wound in wounds)
    return Outcome(
        replace(card, wounds=wounds), (fact("lifedice/day.knitted", who=card.ref, healed=healed, left=left),)
    )


def _turned(card: Card, morning: Morning) -> Card:
    """A new day on the card, before any die has moved."""
    boasts = tuple(replace(boast, told=boast.told or morning.stories) for boast in card.boasts)
    return replace(card, boasts=boasts, today=Today(meals=int(morning.breakfast), ate=morning.breakfast))


def _place_purse(card: Card, rules: HouseRules) -> Outcome[Card]:
    if not card.purse_plan:
        return Outcome(card)
    hindrances = {"love": card.love, "broke": not card.gold, "full": not lifeline.free_holes(card, rules)}
    if why := next((why for why, so in hindrances.items() if so), None):
        return Outcome(card, (fact("lifedice/day.no_purse", who=card.ref, why=why),))
    coins = min(card.purse_plan, card.gold)
    card = replace(card, purse=Purse(coins=coins), gold=card.gold - coins)
    return Outcome(card, (fact("lifedice/day.purse_placed", who=card.ref, coins=coins),))
