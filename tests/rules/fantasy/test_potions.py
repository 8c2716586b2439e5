from dataclasses import replace
from fractions import Fraction

import pytest

from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.fantasy import potions, trials
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Condition, Want
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import Refusal
from tests.rules.fantasy.casters import RED, CasterFactory, told

RULES = HouseRules()


def drink(sheet, *faces):
    return potions.drink(sheet, "red", 0, RULES, ScriptedRoller(*faces))


def test_a_potion_heals_up_to_the_maximum_and_is_gone():
    after = drink(CasterFactory(wounds=1), 12, 6).state
    assert (after.wounds, after.potions_today, RED in after.items) == (4, 1, False)


def test_an_overdose_comes_as_well_as_the_effect():
    outcome = drink(CasterFactory(wounds=1), 11, 2)
    assert outcome.state.wounds == 3
    assert told(outcome, "overdosed")[0]["overdose"] == RED.overdose


@pytest.mark.parametrize(("d20", "overdoses"), [(13, 1), (14, 0)])
def test_each_earlier_potion_takes_one_off_the_total(d20, overdoses):
    assert len(told(drink(CasterFactory(potions_today=2), d20, 1), "overdosed")) == overdoses


def test_the_deprived_heal_nothing():
    assert drink(CasterFactory(wounds=1, hunger=Want(7, True)), 12, 6).state.wounds == 1


def test_a_potion_does_not_raise_the_downed():
    after = drink(CasterFactory(wounds=0, condition=Condition.DOWNED), 12, 3).state
    assert (after.wounds, after.condition) == (3, Condition.DOWNED)


def test_a_flask_of_several_doses_loses_one():
    assert drink(CasterFactory(items=(replace(RED, uses=3),)), 12, 1).state.item("red").uses == 2


@pytest.mark.parametrize("potion", [replace(RED, place=Place.HOME), replace(RED, uses=0)])
def test_what_is_not_there_cannot_be_drunk(potion):
    with pytest.raises(Refusal, match="Barber's Red"):
        drink(CasterFactory(items=(potion,)))


def test_the_odds_shown_are_those_of_drinking():
    assert trials.chance_at(0, RULES, penalty=3) == Fraction(6, 20)
    sheet = CasterFactory(potions_today=2, highs=(Stat.CON,), items=(replace(RED, heals=0),))
    drunk = distribution(lambda roller: len(told(potions.drink(sheet, "red", 0, RULES, roller), "overdosed")))
    assert trials.chance(sheet, Stat.CON, 0, RULES, penalty=2) == drunk[0]
