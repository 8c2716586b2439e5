"""Days passing."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackletter.rules.dice.rollers import RandomRoller, ScriptedRoller
from blackletter.rules.fantasy import rest
from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.rest import Camp, Fare, Food
from blackletter.rules.fantasy.sheet import Condition, Learning, Mark, Skill, Want
from blackletter.rules.fantasy.stats import Stat
from tests.rules.fantasy.sheets import AS_WRITTEN, ItemFactory, someone
from tests.rules.outcomes import kinds, refused

INN = Fare(Food.PROVIDED)
FASTING = Fare(Food.NONE)
SLEEPLESS = Fare(Food.PROVIDED, rest=False)


def passing(camp, days, fare, *faces):
    roller = ScriptedRoller(*faces)
    outcome = rest.pass_days(camp, days, {sheet.id: fare for sheet in camp.sheets}, AS_WRITTEN, roller)
    assert not roller.left
    return outcome


def after(sheet, days, fare, *faces):
    return passing(Camp((sheet,), Stash()), days, fare, *faces).state.sheets[0]


def test_a_night_with_food_and_rest_restores_1d6_wounds_and_all_hit_protection():
    sheet = someone(wounds=1, skills=[Skill.COMBAT_VETERAN], potions_today=2)
    rested = after(sheet, 1, INN, 3)
    assert (rested.wounds, rested.hp, rested.potions_today) == (4, 2, 0)
    assert after(sheet, 5, INN, 3, 6).wounds == 6


@pytest.mark.parametrize("fare", [FASTING, SLEEPLESS])
def test_nothing_heals_without_both(fare):
    sheet = after(someone(wounds=1, skills=[Skill.COMBAT_VETERAN]), 1, fare)
    assert (sheet.wounds, sheet.hp) == (1, 0)


def test_the_overloaded_do_not_heal():
    assert after(someone(*ItemFactory.build_batch(7), wounds=1), 1, INN).wounds == 1


def test_a_mark_clears_after_7_days_and_study_ends_on_its_day():
    sheet = after(
        someone(marks=(Mark(stat=Stat.DEX),), learning=(Learning(name="Law", days_left=7),)), 6, INN
    )
    assert (sheet.marked(Stat.DEX), sheet.learning[0].days_left) == (True, 1)
    assert kinds(passing(Camp((sheet,), Stash()), 2, INN)) == ["rest.cleared", "skills.learned"]


@pytest.mark.parametrize("fare", [FASTING, SLEEPLESS])
@pytest.mark.parametrize(("rushing", "limit"), [(False, 7), (True, 3)])
def test_going_without_deprives_and_then_wounds_through_any_armour(fare, rushing, limit):
    sheet, fare = someone(DEX=3), replace(fare, rushing=rushing)
    assert not after(sheet, limit - 1, fare).deprived
    assert after(sheet, limit, fare).deprived
    assert after(sheet, limit + 2, fare, 2, 3).wounds == 1


def test_food_and_rest_are_counted_apart_but_hurt_once_a_day():
    assert not after(after(someone(), 6, FASTING), 6, SLEEPLESS).deprived
    assert after(someone(), 8, Fare(Food.NONE, rest=False), 2).wounds == 4


def test_slowing_down_does_not_end_deprivation_but_a_meal_does_in_time_to_heal():
    starving = after(after(someone(), 3, Fare(Food.NONE, rushing=True)), 1, FASTING, 4)
    assert (starving.deprived, starving.wounds) == (True, 2)
    fed = after(starving, 1, INN, 1)
    assert (fed.hunger, fed.wounds) == (Want(), 3)


def test_rations_come_from_their_own_pack_then_the_stash_and_never_from_home():
    sheet = someone(ItemFactory(rations=True, uses=2), ItemFactory(rations=True, place=Place.HOME))
    camp = passing(Camp((sheet,), Stash(items=(ItemFactory(rations=True, uses=None),))), 5, Fare()).state
    assert (camp.sheets[0].carried, camp.stash.items, camp.sheets[0].hunger.days) == ((), (), 2)


def test_one_may_fare_differently_from_the_rest_and_the_absent_sit_out():
    watchman, sleeper = someone(), someone()
    camp = Camp((watchman, sleeper, someone(absent=True)), Stash())
    fares = {watchman.id: SLEEPLESS, sleeper.id: INN}
    sheets = rest.pass_days(camp, 2, fares, AS_WRITTEN, ScriptedRoller()).state.sheets
    assert [sheet.fatigue.days for sheet in sheets] == [2, 0]


def test_many_days_stop_when_someone_goes_down():
    camp = Camp((someone(wounds=0, hunger=Want(7, True)),), Stash())
    outcome = passing(camp, 30, FASTING, 1, 4, 1, 4)
    assert (outcome.state.days, outcome.state.sheets[0].condition) == (2, Condition.DOWNED)
    assert kinds(outcome)[-1] == "rest.halted"
    assert refused(passing, replace(outcome.state, days=0), 1, INN) == "downed"


def test_the_stable_wake_after_a_nights_rest():
    stable = someone(condition=Condition.STABLE)
    assert after(stable, 1, SLEEPLESS).condition is Condition.STABLE
    assert after(stable, 1, FASTING).condition is Condition.STANDING


def test_retainers_heal_when_their_employer_rests_well():
    sheet = someone()
    camp = Camp((sheet,), Stash(), (Npc(name="Wat", max_wounds=5, wounds_lost=4, employer=sheet.id),))
    assert passing(camp, 1, INN, 2).state.retainers[0].wounds == 3
    assert passing(camp, 1, FASTING).state.retainers[0].wounds == 1
    orphaned = replace(camp, retainers=(replace(camp.retainers[0], employer="the late Odo"),))
    assert passing(orphaned, 1, INN, 2).state.retainers[0].wounds == 3


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(
    st.builds(Fare), st.builds(Fare, st.sampled_from(Food), st.booleans(), st.booleans()), st.integers(1, 15)
)
def test_many_days_at_once_are_the_same_as_one_at_a_time(fare, other, days):
    party = (someone(ItemFactory(rations=True), wounds=1), someone(wounds=2))
    fares = {party[0].id: fare, party[1].id: other}
    camp = Camp(party, Stash(items=(ItemFactory(rations=True),)))
    at_once = rest.pass_days(camp, days, fares, AS_WRITTEN, RandomRoller(days)).state
    roller = RandomRoller(days)
    for _ in range(at_once.days):
        camp = rest.pass_days(replace(camp, days=0), 1, fares, AS_WRITTEN, roller).state

    def state(sheet):
        return replace(sheet, marks=tuple((mark.stat, mark.age) for mark in sheet.marks))

    assert [state(sheet) for sheet in camp.sheets] == [state(sheet) for sheet in at_once.sheets]
    assert camp.stash == at_once.stash


def test_those_who_share_eat_their_own_first_and_then_from_the_fullest_pack():
    hungry, host, miser = someone(), someone(ItemFactory(rations=True)), someone(ItemFactory(rations=True))
    fares = {hungry.id: Fare(Food.SHARED), host.id: Fare(Food.SHARED), miser.id: Fare(Food.RATIONS)}
    outcome = rest.pass_days(Camp((hungry, host, miser), Stash()), 2, fares, AS_WRITTEN, ScriptedRoller())
    assert [sheet.hunger.days for sheet in outcome.state.sheets] == [1, 0, 0]
    assert [rest.meals(sheet.items) for sheet in outcome.state.sheets] == [0, 0, 1]
    assert kinds(outcome).count("rest.shared") == 1
