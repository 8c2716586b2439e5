"""Many quiet days at once, since a wound takes a week to heal and a road may take longer."""

from collections.abc import Sequence

from blackletter.rules.calendar import Calendar
from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import dawn, lifeline
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.dawn import Morning
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact
from blackletter.rules.things import Question, Thing

MOST_DAYS = 30


def pass_days(
    calendar: Calendar, party: Sequence[tuple[Card, Morning]], days: int, rules: HouseRules, roller: Roller
) -> Outcome[tuple[Thing, ...]]:
    """So many dawns, all alike, with the dice seated evenly. Only what lasts is told."""
    for card, morning in party:
        if not (morning.slept and morning.breakfast):
            raise Refusal(
                "hard_days", f"{card.name} goes without sleep or breakfast, so take these days one at a time."
            )
    rested = [_rest(card, morning, days, rules, roller) for card, morning in party]
    return Outcome(
        (calendar.at(calendar.day + days), *(each.state for each in rested)),
        (fact("lifedice/day.passed", days=days), *(told for each in rested for told in each.facts)),
        tuple(asked for each in rested for asked in each.questions),
    )


def _rest(card: Card, morning: Morning, days: int, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    after = card
    offers: tuple[Question, ...] = ()
    for _ in range(days):
        seated = lifeline.evenly(dawn.dice_due(after, morning), lifeline.room_for_dice(after, rules))
        risen = dawn.rise(after, morning, seated, rules, roller)
        after, offers = risen.state, offers + risen.questions
    return Outcome(after, _changes(card, after), offers)


def _changes(before: Card, after: Card) -> tuple[Fact, ...]:
    facts = []
    sore = {wound.part for wound in after.wounds}
    if healed := tuple(wound.part.label for wound in before.wounds if wound.part not in sore):
        facts.append(fact("lifedice/day.knitted", who=after.ref, healed=healed, left=()))
    if needs := max(0, len(after.needs) - len(before.needs)):
        facts.append(fact("lifedice/day.pined", who=after.ref, needs=needs))
    return (*facts, *lifeline.defeat_news(before, after))
