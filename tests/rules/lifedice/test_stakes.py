from dataclasses import replace
from fractions import Fraction

import pytest

from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.lifedice import spite, stakes, wagers
from blackletter.rules.lifedice.dice import Die, DieKind, Pool
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.stakes import Attempt, Placing
from blackletter.rules.lifedice.wagers import Stake, Target, Wager
from blackletter.rules.outcome import GM
from tests.rules.lifedice.cards import RULES, boxes, card, dice, shown
from tests.rules.outcomes import refused

U, C, T = Stake
FLESH_AND_MIND = {U: Pool.FLESH, C: Pool.MIND}


def roll(who, *faces, pools=FLESH_AND_MIND, extra=(), rules=RULES, **attempt):
    first, *rest = stakes.suggest(who, pools)
    placings = (replace(first, dice=first.dice + tuple(die.id for die in extra)), *rest)
    roller = ScriptedRoller(*faces)
    result, outcome = stakes.resolve(who, Attempt(placings=placings, **attempt), rules, roller)
    assert not roller.left
    return [fall.won for fall in result.falls], outcome


def test_each_stake_is_won_or_lost_by_itself_under_the_score_of_its_pool():
    assert roll(card(flesh=5, mind=4), 4, 4)[0] == [True, False]


def test_a_house_rule_lets_a_die_equal_the_score():
    assert roll(card(flesh=5, mind=4), 6, 4, rules=HouseRules(equal_is_under=True))[0] == [False, True]


def test_life_dice_go_back_to_their_holes_showing_their_new_faces():
    before = card("S3 M3 F1 F5")
    after = roll(before, 6, 2)[1].state
    assert shown(after.dice) == "S3 M2 F6 F5"
    assert [die.id for die in after.dice] == [die.id for die in before.dice]


def test_spite_and_love_are_spent_and_the_best_of_the_lot_counts():
    who = card(spite=2, love=Die(kind=DieKind.LOVE))
    won, outcome = roll(who, 6, 6, 2, 6, extra=(who.liver[0], who.love))
    assert won == [True, False]
    assert (outcome.state.liver, outcome.state.love) == (who.liver[1:], None)
    assert len(outcome.state.pool(Pool.SOUL)) == 1


def test_spending_stored_spite_empties_its_condition_hole():
    who = card(sick="spite")
    assert boxes(roll(who, 6, 2, 2, extra=who.boxed)[1].state) == ["", "", "", ""]


def test_a_stake_with_no_die_rolls_a_plain_one_if_its_pool_has_any():
    won, outcome = roll(card("S3 F3"), 6, 2, pools={U: Pool.FLESH, C: Pool.FLESH})
    assert won == [False, True]
    assert shown(outcome.state.dice) == "S3 F6"


def test_a_stake_whose_pool_is_empty_is_lost():
    assert roll(card("S3 F3"), 2)[0] == [True, False]


def test_spite_can_stand_in_for_an_empty_pool():
    who = card("S3 M3", spite=1)
    assert roll(who, 2, 2, extra=who.liver)[0] == [True, True]


def test_snake_eyes_loses_every_stake_and_prompts_the_gm():
    won, outcome = roll(card(), 1, 1, 2, pools={**FLESH_AND_MIND, T: Pool.SOUL})
    assert won == [False, False, False]
    assert [(type(asked), asked.asks) for asked in outcome.questions] == [(stakes.Worst, None)]


def test_a_one_on_spite_is_not_an_eye():
    who = card(spite=1)
    assert roll(who, 1, 1, 2, extra=who.liver)[0] == [True, True]


@pytest.mark.parametrize(("long_odds", "setback", "under"), [(True, 0, 4), (False, 2, 3), (True, 3, 2)])
def test_long_odds_and_setbacks_lower_the_score_but_never_below_2(long_odds, setback, under):
    who = card(flesh=5, setback=setback)
    attempt = Attempt(placings=stakes.suggest(who, FLESH_AND_MIND), long_odds=long_odds)
    assert stakes.lay(who, attempt, RULES)[0].target == Target(under=under)


@pytest.mark.parametrize(
    ("faces", "long_odds", "gained"), [((2, 2), True, 0), ((6, 6), True, 1), ((6, 6), False, 0)]
)
def test_any_stake_lost_at_long_odds_gives_one_spite(faces, long_odds, gained):
    assert len(roll(card(), *faces, long_odds=long_odds)[1].state.liver) == gained


def test_impossible_placings_are_refused():
    who = card()
    _, mind, flesh = (die.id for die in who.dice)

    def code(*placings):
        placed = tuple(Placing(stake=stake, pool=Pool.FLESH, dice=ids) for stake, ids in placings)
        return refused(stakes.test, who, Attempt(placings=placed), RULES, ScriptedRoller())

    assert code((U, (flesh,))) == "too_few_stakes"
    assert code((U, ()), (U, ())) == "stake_twice"
    assert code((U, (flesh,)), (C, (flesh,))) == "die_twice"
    assert code((U, (mind,)), (C, ())) == "wrong_pool"
    assert code((U, ("gone",)), (C, ())) == "not_there"
    assert refused(spite.spend, who, ["gone"]) == "not_there"


def test_a_called_test_keeps_the_gms_stakes_and_odds():
    who = card(flesh=5)
    (asked,) = stakes.call([who], FLESH_AND_MIND, True, "Leap the gorge").questions
    other = stakes.suggest(who, {U: Pool.FLESH, T: Pool.MIND})
    assert refused(stakes.answer, asked, other, who, RULES, ScriptedRoller()) == "wrong_stakes"
    answered = stakes.answer(asked, stakes.suggest(who, FLESH_AND_MIND), who, RULES, ScriptedRoller(4, 2))
    assert len(answered.state.liver) == 1


def test_a_secret_test_tells_only_the_gm_and_changes_nothing():
    outcome = stakes.in_secret([card()], FLESH_AND_MIND, True, "", RULES, ScriptedRoller(1, 1))
    assert (outcome.state, outcome.questions) == (None, ())
    assert [told.audience for told in outcome.facts] == [GM]


def test_two_stakes_at_score_4_are_both_won_8_times_in_36():
    laid = [Wager(stake=stake, target=Target(under=4), dice=dice("F1")) for stake in (U, C)]
    assert wagers.odds(laid).all_won == Fraction(8, 36)


@pytest.mark.parametrize(
    "table",
    [
        [(Target(under=4), "F1 spite"), (Target(under=2), "M1 M1")],
        [
            (Target(under=6, over=3), "F1 F1"),
            (Target(under=3, or_equal=True), "love"),
            (Target(under=5), "S1"),
        ],
        [(Target(over=6), "F1"), (Target(under=5), ""), (Target(over=0), "F1 spite")],
    ],
)
def test_the_odds_match_rolling_every_way_the_dice_can_fall(table):
    laid = [
        Wager(stake=stake, target=target, dice=dice(row))
        for stake, (target, row) in zip(Stake, table, strict=False)
    ]
    results = distribution(lambda roller: wagers.roll(laid, roller))

    def chance(so):
        return sum(share for result, share in results.items() if so(result))

    odds = wagers.odds(laid)
    assert odds.all_won == chance(lambda result: result.all_won)
    assert odds.snake_eyes == chance(lambda result: result.snake_eyes)
    for stake, expected in odds.stakes.items():
        assert expected == chance(lambda result, stake=stake: result.won(stake))
