"""Whole lives of random choices: none breaks a rule, or leaves the player with nothing to do."""

import random
from contextlib import suppress

import pytest
from pydantic import TypeAdapter

from blackletter.rules.dice.rollers import RandomRoller
from blackletter.rules.fantasy import dying, gear, ledger, lifepath, memory, muster, rest, skills
from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.ledger import Tally
from blackletter.rules.fantasy.rest import Camp, Fare, Food
from blackletter.rules.fantasy.sheet import Condition, Derived, Sheet, Skill
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.outcome import Refusal
from characters.fantasy.tables import tables
from tests.rules.fantasy.sheets import AS_WRITTEN

CODEC = TypeAdapter(Sheet)


def lived(chooser, roller):
    """Only what the page offers is chosen, so any refusal fails the test."""
    sheet = lifepath.come_of_age(
        Sheet(name="Ash", stage=Stage.YOUTH), *chooser.sample(list(Stat), 2), roller
    ).state
    while not lifepath.must_muster(sheet, AS_WRITTEN) and chooser.random() < 0.96:
        sheet = lifepath.wager(sheet, chooser.choice(list(Stat)), AS_WRITTEN, tables(), roller).state
        if sheet.dead:
            return sheet
        if fates := lifepath.open_fates(sheet):
            sheet = lifepath.settle(sheet, chooser.choice(fates), tables(), roller).state
    sheet = muster.begin(sheet, tables(), roller).state
    while muster.obstacle(sheet):
        sheet = memory.forget(sheet, chooser.choice(sheet.spells + sheet.learning).id).state
    return muster.finish(sheet, tables(), roller).state[0]


def moved(sheet, chooser, roller):
    any_of = chooser.choice
    item, ware = any_of([item.id for item in sheet.items] or ["nothing"]), any_of(tables().common)
    fares = {sheet.id: Fare(any_of(list(Food)), any_of([True, False]), any_of([True, False]))}
    moves = [
        lambda: gear.buy(sheet, ware, ware.price).state,
        lambda: gear.gain(sheet, ware).state,
        lambda: gear.sell(sheet, item, 5).state,
        lambda: gear.move(sheet, item, any_of(list(Place))).state,
        lambda: gear.use(sheet, item).state,
        lambda: skills.buy(sheet, any_of(list(Skill)), any_of(["axe", "mail", "Law"])).state,
        lambda: skills.prepare(sheet, chooser.randint(1, 3), roller).state,
        lambda: skills.produce(sheet, item, ware).state,
        lambda: skills.end_session([sheet]).state[0],
        lambda: memory.memorise(sheet, any_of(tables().spells)).state,
        lambda: ledger.adjust(sheet, any_of(list(Tally)), any_of([-1, 1])).state,
        lambda: ledger.overrule(sheet, any_of([Stat.CON, Derived.MAX_HP]), any_of([None, -3, 2])).state,
        lambda: rest.pass_days(Camp((sheet,), Stash()), 4, fares, AS_WRITTEN, roller).state.sheets[0],
    ]
    with suppress(Refusal):
        return any_of(moves)()
    return sheet


def check(sheet):
    assert 0 <= sheet.wounds <= sheet.max_wounds and 0 <= sheet.hp <= sheet.max_hp
    assert sheet.hands_free >= 0 and sheet.memory_free >= 0 and len(sheet.at(Place.WORN)) <= 1
    assert len({mark.stat for mark in sheet.marks}) == len(sheet.marks)
    assert len({item.id for item in sheet.items}) == len(sheet.items)
    assert not (sheet.has(Skill.CAUTIOUS_CASTING) and sheet.has(Skill.RECKLESS_CASTING))
    assert CODEC.validate_json(CODEC.dump_json(sheet)) == sheet


@pytest.mark.soak
def test_random_lives_keep_every_invariant(soak):
    for seed in range(600 if soak else 25):
        chooser, roller = random.Random(seed), RandomRoller(seed)
        sheet = lived(chooser, roller)
        for _ in range(0 if sheet.dead else 100):
            sheet = moved(sheet, chooser, roller)
            check(sheet)
            if sheet.condition is Condition.DOWNED:
                sheet = dying.steady(sheet).state
