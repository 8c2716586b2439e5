"""Long runs of random moves on one card, checking after each what must always hold."""

import random
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from blackletter.rules.dice.rollers import RandomRoller
from blackletter.rules.lifedice import (
    addictions,
    conditions,
    dawn,
    days,
    gear,
    hearts,
    lifeline,
    spite,
    spoils,
    stakes,
    wounds,
)
from blackletter.rules.lifedice.card import Card, Condition, Graft, Heart
from blackletter.rules.lifedice.dice import DieKind, Pool
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.wagers import Stake
from blackletter.rules.outcome import Outcome, Refusal
from tests.rules.lifedice.cards import card
from tests.rules.lifedice.ledger import audit

CODEC = TypeAdapter(Card)


def random_move(who, rules, chance, roller):
    def any_id(entries):
        return chance.choice(entries).id if entries else "none"

    def test():
        first, second = stakes.suggest(who, {stake: chance.choice(list(Pool)) for stake in list(Stake)[:2]})
        extra = tuple(die.id for die in spite.extras(who) if chance.random() < 0.2)
        attempt = stakes.Attempt(placings=(replace(first, dice=first.dice + extra), second), long_odds=True)
        return stakes.test(who, attempt, rules, roller)

    box = chance.choice(list(Condition))
    return chance.choice(
        [
            test,
            lambda: dawn.wake(
                who,
                dawn.Morning(**{key: chance.random() < 0.7 for key in vars(dawn.Morning())}),
                rules,
                roller,
            ),
            lambda: days.eat(who, rules, roller, feast=chance.random() < 0.5),
            lambda: days.boast(who, "Watch me"),
            lambda: days.complete_boast(who),
            lambda: days.fail_boast(who),
            lambda: days.plan_purse(who, chance.randint(0, 6)),
            lambda: days.end_mission(who, roller),
            lambda: hearts.gain(who, Heart(name="Beast"), rules, roller),
            lambda: hearts.lose(who, any_id(who.hearts)),
            lambda: hearts.love(who, chance.choice("AB"), None, rules, roller),
            lambda: conditions.gain(who, box),
            lambda: conditions.possess(who, box),
            lambda: conditions.address(who, box, rules),
            lambda: conditions.exorcise(who, box),
            lambda: wounds.mishap(who, None, None, True, "", roller),
            lambda: spite.gain(who, spite.Cause.INSULT),
            lambda: addictions.take_up(who, "gin") if len(who.addictions) < 2 else Outcome(who),
            lambda: addictions.feed(who, any_id(who.addictions)),
            lambda: gear.graft(who, Graft(name="Liver", room=2, drawback="Hiccups")),
            lambda: gear.cut_out(who, any_id(who.grafts)),
        ]
    )()


def offered_answer(asked, who, rules, chance, roller):
    """Whatever the app offers must be legal, so nothing here may be refused."""
    if isinstance(asked, dawn.Waking):
        return dawn.rise(who, asked.morning, asked.offered, rules, roller)
    if isinstance(asked, lifeline.Crowding):
        return lifeline.make_room(asked, asked.offered, who, rules, roller)
    if isinstance(asked, spite.Overflow):
        return spite.settle(
            asked, chance.choice([None, *(box.condition for box in who.boxes if len(box.dice) < 2)]), who
        )
    if isinstance(asked, dawn.Hardship):
        return conditions.gain(who, asked.condition)
    return Outcome(who)


def wealth(who):
    return who.gold + spoils.purse_of(who)


def check(before, outcome, rules):
    after = outcome.state
    audit(before, after, outcome.facts)
    assert after.holes_filled <= rules.holes
    assert len(after.liver) <= after.liver_size
    assert after.dice == tuple(die for pool in Pool for die in after.pool(pool))
    assert {die.kind for die in after.dice} <= {DieKind.LIFE}
    for pool in (Pool.SOUL, Pool.MIND):
        assert len(after.pool(pool)) <= lifeline.earned(after, pool)
    spilt = sum(told.data["coins"] for told in outcome.facts if told.kind == "lifedice/harm.spilt")
    assert wealth(after) == wealth(before) - spilt
    assert CODEC.validate_json(CODEC.dump_json(after)) == after


def recovered(who, rules, roller):
    for addiction in who.addictions:
        who = addictions.kick(who, addiction.id).state
    for box in who.boxes:
        if any(die.pool for die in box.dice):
            who = conditions.address(who, box.condition, rules).state
    morning = dawn.Morning(stories=True)
    return dawn.rise(
        who, morning, lifeline.evenly(dawn.dice_due(who, morning), rules.holes), rules, roller
    ).state


@pytest.mark.soak
@pytest.mark.parametrize("holes", [6, 9, 12])
def test_no_die_is_duplicated_or_lost_without_a_rule_and_no_card_is_a_dead_end(holes, soak):
    rules, chance, roller = HouseRules(holes=holes), random.Random(holes), RandomRoller(holes)
    for _ in range(300 if soak else 5):
        who, waiting = card(gold=9), []
        for _ in range(150):
            if waiting:
                outcome = offered_answer(waiting.pop(), who, rules, chance, roller)
            else:
                try:
                    outcome = random_move(who, rules, chance, roller)
                except Refusal:
                    continue
            check(who, outcome, rules)
            who, waiting = outcome.state, waiting + list(outcome.questions)
        assert not recovered(who, rules, roller).defeated
