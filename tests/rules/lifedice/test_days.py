from dataclasses import replace

import pytest

from blackletter.rules.dice.rollers import RandomRoller, ScriptedRoller
from blackletter.rules.lifedice import addictions, dawn, days, hearts, lifeline
from blackletter.rules.lifedice.body import Part, Wound
from blackletter.rules.lifedice.card import Addiction, Boast, Condition, Heart, Need, Purse, Quality, Today
from blackletter.rules.lifedice.dawn import Morning
from blackletter.rules.lifedice.dice import Die, DieKind
from blackletter.rules.lifedice.lifeline import Counts
from blackletter.rules.lifedice.options import HouseRules
from tests.rules.lifedice.cards import RULES, boxes, card, shown
from tests.rules.outcomes import kinds, refused

SIX = HouseRules(holes=6)
GOOD = Morning(stories=True)


def some_hearts(count):
    return tuple(Heart(name=f"Beast {n}") for n in range(count))


def wake(who, morning=GOOD, rules=RULES):
    return dawn.wake(who, morning, rules, RandomRoller(1))


def pools(card):
    return "".join(die.pool.label[0] for die in card.dice)


def test_at_dawn_yesterdays_flesh_leaves_and_every_die_is_rolled_afresh():
    after = dawn.wake(card("S1 M1 F1 F1 F1"), GOOD, RULES, ScriptedRoller(6, 5, 4)).state
    assert (shown(after.dice), after.today) == ("S6 M5 F4", Today(meals=1, ate=True))


@pytest.mark.parametrize(
    ("morning", "expected"),
    [
        (GOOD, "SSMF"),
        (Morning(), "SSF"),
        (replace(GOOD, slept=False), "SMF"),
        (replace(GOOD, greeted=False), "SMF"),
        (replace(GOOD, breakfast=False), "SSM"),
    ],
)
def test_each_pool_refills_only_if_its_need_was_met(morning, expected):
    assert pools(wake(card("S1", hearts=some_hearts(2)), morning).state) == expected


def test_neither_dawn_nor_a_meal_replaces_a_die_in_a_condition_box():
    woken = wake(card("S1", sick="F2 M2")).state
    assert pools(woken) == "S"
    assert pools(days.eat(woken, RULES, ScriptedRoller(3)).state) == "SF"
    assert pools(days.eat(card("S1", sick="F2", today=Today()), RULES, ScriptedRoller()).state) == "S"


def test_when_too_many_are_due_the_player_chooses_from_an_even_offer():
    who = card(hearts=some_hearts(7))
    outcome = wake(who, rules=SIX)
    (asked,) = outcome.questions
    assert (outcome.state, asked.offered) == (who, Counts(soul=4, mind=1, flesh=1))
    assert (
        pools(dawn.rise(who, asked.morning, Counts(soul=5, flesh=1), SIX, RandomRoller(1)).state) == "SSSSSF"
    )
    for counts, code in [
        (Counts(soul=7), "line_full"),
        (Counts(flesh=2), "not_due"),
        (Counts(), "nothing_seated"),
    ]:
        assert refused(dawn.rise, who, asked.morning, counts, SIX, ScriptedRoller()) == code


def test_the_absent_and_the_dead_sit_out_a_dawn():
    party = [(card(), GOOD), (card(absent=True), GOOD), (card(dead=True), GOOD)]
    calendar, woken = dawn.break_day(dawn.Calendar(), party, RULES, RandomRoller(1)).state
    assert (calendar.day, woken.id) == (2, party[0][0].id)


def test_dawn_offers_the_gm_starving_and_exhausted():
    offers = wake(card(today=Today()), Morning(slept=False)).questions
    assert [(offer.asks, offer.condition) for offer in offers] == [
        (None, Condition.STARVING),
        (None, Condition.EXHAUSTED),
    ]
    assert wake(days.eat_cold(card(today=Today())).state).questions == ()


def test_defeat_is_checked_only_after_the_last_step_of_dawn():
    assert "line.emptied" not in kinds(wake(card("F3"), Morning(slept=False)))
    assert "line.emptied" in kinds(wake(card("F3"), Morning(slept=False, breakfast=False)))
    assert "line.revived" in kinds(wake(card("")))


def test_three_hot_meals_count_and_a_feast_is_all_that_are_left():
    feasted = days.eat(card("S1 F1"), RULES, ScriptedRoller(5, 6), feast=True).state
    assert shown(feasted.dice) == "S1 F1 F5 F6"
    assert refused(days.eat, feasted, RULES, ScriptedRoller()) == "stuffed"


def test_a_meal_gives_one_die_however_many_were_lost():
    assert pools(days.eat(card("S1", today=Today(meals=2)), RULES, ScriptedRoller(4)).state) == "SF"


def test_a_meals_die_may_displace_another_or_the_purse():
    fed = days.eat(card("S1 S2 S3 S4 F5", purse=Purse(coins=4)), SIX, ScriptedRoller())
    (asked,) = fed.questions
    kept = lifeline.make_room(asked, Counts(soul=3, flesh=2), fed.state, SIX, ScriptedRoller(6)).state
    assert (shown(kept.dice), kept.purse.coins) == ("S1 S2 S3 F5 F6", 4)
    pocketed = lifeline.make_room(asked, Counts(soul=4, flesh=2), fed.state, SIX, ScriptedRoller(6)).state
    assert (pools(pocketed), pocketed.purse, pocketed.gold) == ("SSSSFF", None, 4)


def test_a_new_boasts_die_comes_with_the_next_evening_of_stories():
    assert refused(days.boast, card(), "And another thing") == "one_boast"
    boaster = days.boast(days.complete_boast(card()).state, "I will kiss the moon.").state
    assert [pools(boaster), pools(wake(boaster, Morning()).state), pools(wake(boaster).state)] == [
        "SMF",
        "SMF",
        "SMMF",
    ]


def test_a_failed_boast_takes_a_die_away_if_it_ever_brought_one():
    assert pools(days.fail_boast(card()).state) == "SF"
    assert pools(days.fail_boast(card(boasts=(Boast(text="Soon"),))).state) == "SMF"
    assert boxes(days.fail_boast(card("S1", sick="M2")).state)[2] == "marker"


def test_a_heart_gives_its_die_at_once_and_takes_one_when_lost():
    heart = Heart(name="Ogre")
    richer = hearts.gain(card("S1 M2"), heart, RULES, ScriptedRoller(6)).state
    assert shown(richer.dice) == "S1 S6 M2"
    assert shown(hearts.lose(richer, heart.id).state.dice) == "S1 M2"


def test_love_fills_the_heart_counts_as_a_heart_and_changes_you():
    loving = hearts.love(card(), "Maud", Quality(name="Patient"), RULES, ScriptedRoller(4)).state
    assert (loving.love.kind, pools(loving), loving.qualities[0].source) == (DieKind.LOVE, "SSMF", "Maud")
    assert refused(hearts.love, loving, "maud", None, RULES, ScriptedRoller()) == "heart_full"
    again = hearts.love(replace(loving, love=None), "Maud", None, RULES, ScriptedRoller()).state
    assert (again.love.kind, pools(again)) == (DieKind.LOVE, "SSMF")


def test_a_purse_is_placed_at_dawn_only_in_a_heart_empty_of_love():
    miser = days.plan_purse(card(gold=4), 6).state
    woken = wake(miser).state
    assert (woken.purse.coins, woken.gold) == (4, 0)
    loved = wake(replace(woken, love=Die(kind=DieKind.LOVE))).state
    assert (loved.purse, loved.gold) == (None, 4)


def test_an_addiction_not_fed_the_day_before_adds_a_need_and_feeding_clears_them():
    hooked = addictions.take_up(card(), "gin").state
    counts = []
    for _ in range(3):
        hooked = wake(hooked).state
        counts.append(len(hooked.needs))
    assert counts == [0, 1, 2]
    assert addictions.feed(hooked, hooked.addictions[0].id).state.needs == ()


def test_on_a_full_line_a_need_pushes_off_the_purse_and_then_the_rightmost_die():
    gin = Addiction(name="gin")
    who = card(
        addictions=(gin,), needs=(Need(addiction=gin.id), Need(addiction=gin.id)), gold=3, purse_plan=3
    )
    first = wake(who, rules=SIX).state
    assert (pools(first), first.purse, first.gold) == ("SMF", None, 3)
    second = wake(first, rules=SIX).state
    assert (len(second.needs), pools(second), second.liver) == (4, "SM", ())


def test_a_wound_heals_a_day_at_a_time_but_only_while_every_box_is_empty():
    wounds = (Wound(part=Part.HEAD, days_left=1), Wound(part=Part.TORSO, days_left=7))
    after = wake(card(wounds=wounds, lost=("an eye",))).state
    assert ([(wound.part, wound.days_left) for wound in after.wounds], after.lost) == (
        [(Part.TORSO, 6)],
        ("an eye",),
    )
    assert wake(card(wounds=wounds, isolated="spite")).state.wounds == wounds


def test_after_a_mission_a_higher_roll_raises_a_score():
    after = days.end_mission(card(flesh=5, mind=4, soul=3), ScriptedRoller(6, 4, 1)).state
    assert (after.flesh, after.mind, after.soul) == (6, 4, 3)
