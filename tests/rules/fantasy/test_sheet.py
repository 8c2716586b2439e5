"""Stats, the numbers that follow from them, and Tests."""

from dataclasses import replace
from fractions import Fraction

import pytest

from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.fantasy import calls, ledger, trials
from blackletter.rules.fantasy.ledger import Tally
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Derived, Mark, Want
from blackletter.rules.fantasy.stats import Part, Stat
from blackletter.rules.outcome import GM, NOT_GM
from tests.rules.fantasy.sheets import AS_WRITTEN, ItemFactory, SheetFactory, someone
from tests.rules.outcomes import refused


def test_highs_and_lows_stack_and_cancel():
    assert SheetFactory(highs=(Stat.STR, Stat.STR), lows=(Stat.STR,)).level(Stat.STR) == 1


def test_each_level_moves_the_numbers_of_its_stat():
    sheet = someone(STR=2, DEX=-1, CON=1, EDU=-2)
    assert (sheet.damage_bonus, sheet.backpack_slots) == (2, 8)
    assert (sheet.armour, sheet.max_wounds, sheet.memory_slots) == (-1, 7, 4)


def test_no_count_goes_below_nothing():
    sheet = someone(STR=-9, CON=-9, EDU=-9)
    assert (sheet.backpack_slots, sheet.max_wounds, sheet.memory_slots) == (0, 0, 0)


def test_armour_is_what_is_worn_one_held_shield_and_dex():
    shields = ItemFactory.build_batch(2, shield=True, held=True)
    sheet = someone(ItemFactory(mail=True, worn=True), ItemFactory(leather=True), *shields, DEX=1)
    assert sheet.reckon(Derived.ARMOUR).parts == (Part("Mail", 2), Part("Shield", 1), Part("DEX", 1))
    assert sheet.armour == 4


def test_an_overruled_level_carries_through_until_it_is_lifted():
    ruled = ledger.overrule(someone(), Stat.CON, -4).state
    assert (ruled.max_wounds, ruled.wounds) == (2, 2)
    assert ledger.overrule(ruled, Stat.CON, None).state.max_wounds == 6
    assert refused(ledger.overrule, ruled, Derived.BACKPACK, -1) == "too_few"


def test_wounds_stay_between_nothing_and_their_most():
    assert refused(ledger.write, someone(), Tally.WOUNDS, 99) == "too_many"
    assert refused(ledger.adjust, someone(wounds=0), Tally.WOUNDS, -1) == "too_few"


def test_the_deprived_heal_only_if_the_gm_writes_it_in():
    starving = someone(wounds=1, hunger=Want(7, True))
    assert refused(ledger.adjust, starving, Tally.WOUNDS, 1) == "deprived"
    assert ledger.write(starving, Tally.WOUNDS, 2).state.wounds == 2


@pytest.mark.parametrize(
    ("level", "shift", "faces", "total"),
    [
        (2, 0, (14, 2, 3), 17),
        (0, 0, (12,), 12),
        (-2, 0, (14, 2, 3), 11),
        (1, -1, (11,), 11),
        (1, -2, (15, 3), 12),
    ],
)
def test_a_test_adds_or_subtracts_the_highest_d6_and_passes_on_12(level, shift, faces, total):
    roller = ScriptedRoller(*faces)
    trial = trials.roll(someone(STR=level), Stat.STR, shift, AS_WRITTEN, roller)
    assert (trial.total, trial.passed) == (total, total >= 12)
    assert not roller.left


def test_a_marked_stat_fails_without_a_roll():
    sheet = someone(STR=4, marks=(Mark(stat=Stat.STR),))
    assert not trials.roll(sheet, Stat.STR, 6, AS_WRITTEN, ScriptedRoller()).passed
    assert trials.chance(sheet, Stat.STR, 6, AS_WRITTEN) == 0


def test_a_table_may_ask_for_two_highs_before_any_die():
    assert trials.chance_at(1, replace(AS_WRITTEN, single_level_die=False)) == Fraction(9, 20)


@pytest.mark.parametrize("rules", [AS_WRITTEN, HouseRules(single_level_die=False)])
@pytest.mark.parametrize("level", range(-2, 3))
def test_the_odds_match_every_fall_of_the_dice(level, rules):
    sheet = someone(DEX=level)
    falls = distribution(lambda roller: trials.roll(sheet, Stat.DEX, 0, rules, roller).passed)
    assert trials.chance_at(level, rules) == falls[True]


def test_a_call_asks_each_player_and_blocks_no_one():
    party = [someone(), someone()]
    asked = calls.call(party, Stat.CON, -1, "against the cold").questions
    assert [(call.asks, call.involves) for call in asked] == [(sheet.id, ()) for sheet in party]
    [told] = calls.answer(asked[0], party[0], AS_WRITTEN, ScriptedRoller(15, 4)).facts
    assert (told.data["total"], told.data["why"]) == (11, "against the cold")


def test_only_the_gm_sees_how_a_blind_or_secret_test_fell():
    sheet = someone()
    [blind] = calls.call([sheet], Stat.ATT, 0, "", blind=True).questions
    told, veiled = calls.answer(blind, sheet, AS_WRITTEN, ScriptedRoller(20)).facts
    assert (told.audience, veiled.audience, set(veiled.data)) == (GM, NOT_GM, {"who", "stat", "why"})
    secret = calls.in_secret([sheet], Stat.ATT, 0, "", AS_WRITTEN, ScriptedRoller(20))
    assert [fact.audience for fact in secret.facts] == [GM]
