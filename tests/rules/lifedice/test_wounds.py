from dataclasses import replace

import pytest

from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.encounter import Footing
from blackletter.rules.lifedice import fighters, wounds
from blackletter.rules.lifedice.body import Part, Severity, Wound
from blackletter.rules.lifedice.card import Purse
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.spite import Overflow
from blackletter.rules.lifedice.wounds import Harm
from tests.rules.lifedice.cards import card, shown
from tests.rules.lifedice.fights import MAIL, SHIELD, SWORD, faces, foe
from tests.rules.outcomes import kinds, refused

CRIPPLED, SAVAGED = Severity.CRIPPLED, Severity.SAVAGED


def hurt(who, damage, part=Part.TORSO):
    return wounds.hurt(who, damage, part, ScriptedRoller())


@pytest.mark.parametrize(
    ("damage", "harm"),
    [(2, "ignored"), (3, "die_lost"), (5, "die_lost"), (6, "crippling"), (9, "crippling"), (10, "savage")],
)
def test_damage_against_a_three(damage, harm):
    assert wounds.harm_of(damage, 3) is Harm(harm)


def test_the_rightmost_die_itself_becomes_spite():
    before = card("S1 F1 F4")
    after = hurt(before, 4).state
    assert shown(after.dice) == "S1 F1"
    assert [die.id for die in after.liver] == [before.dice[-1].id]
    assert not after.marks and not after.wounds
    assert hurt(before, 3).state == before


def test_even_a_huge_blow_takes_one_die():
    after = hurt(card("S1 F1 F1"), 30, Part.LEFT_LEG).state
    assert shown(after.dice) == "S1 F1"
    assert [(one.part, one.severity, one.days_left) for one in after.wounds] == [(Part.LEFT_LEG, SAVAGED, 14)]


def test_each_pools_last_die_leaves_its_mark_and_the_last_of_all_is_defeat():
    who = card("S3 M3 F3")
    for _ in range(3):
        outcome = hurt(who, 3)
        who = outcome.state
    assert [mark.pool for mark in who.marks] == [Pool.FLESH, Pool.MIND, Pool.SOUL]
    assert who.defeated and not who.dead
    assert kinds(outcome)[-1] == "line.emptied"


def test_a_purse_takes_the_blow_with_no_spite_and_no_wound():
    before = card("S1", purse=Purse(coins=2), gold=5)
    assert hurt(before, 1).state == before
    assert hurt(before, 20).state == replace(before, purse=None)


def test_a_full_liver_asks_what_to_do_with_the_die():
    assert isinstance(hurt(card("S3 F3", spite=5), 3).questions[0], Overflow)


def test_a_part_crippled_twice_is_savaged_and_its_count_restarts():
    before = card(wounds=(Wound(part=Part.HEAD, days_left=2),))
    after = wounds.wound(before, Part.HEAD, CRIPPLED, ScriptedRoller()).state
    assert [(one.severity, one.days_left) for one in after.wounds] == [(SAVAGED, 14)]
    assert after.lost == ("left eye",)
    assert wounds.wound(after, Part.HEAD, CRIPPLED, ScriptedRoller()).state.lost == ("left eye",)


def test_a_foe_loses_dice_and_takes_wounds():
    outcome = hurt(foe("2"), 4, Part.RIGHT_ARM)
    assert faces(outcome.state) == []
    assert kinds(outcome) == ["harm.die_lost", "harm.wounded", "harm.foe_defeated"]


@pytest.mark.parametrize(
    ("left", "right", "wields", "shields"),
    [
        (CRIPPLED, None, True, True),
        (SAVAGED, None, True, False),
        (CRIPPLED, CRIPPLED, False, True),
        (SAVAGED, SAVAGED, False, False),
    ],
)
def test_what_wounded_arms_can_hold(left, right, wields, shields):
    arms = tuple(
        Wound(part=arm, severity=how) for arm, how in zip(fighters.ARMS, (left, right), strict=True) if how
    )
    who = card(items=(SWORD, SHIELD), wounds=arms)
    assert (bool(fighters.wielded(who)), bool(fighters.shield_of(who))) == (wields, shields)


def test_armour_gives_nothing_to_a_savaged_torso():
    for severity, armour in ((CRIPPLED, 1), (SAVAGED, 0)):
        assert (
            fighters.armour_of(card(items=(MAIL,), wounds=(Wound(part=Part.TORSO, severity=severity),)))
            == armour
        )


def test_the_stunned_go_last_and_the_defeated_not_at_all():
    assert fighters.footing(card()) is Footing.ACTS
    assert fighters.footing(foe(wounds=(Wound(part=Part.HEAD),))) is Footing.LAST
    assert fighters.footing(card("")) is Footing.OUT


def test_a_mishap_rolls_whatever_was_not_named():
    outcome = wounds.mishap(card("S3 F2", items=(MAIL,)), None, None, True, "a fall", ScriptedRoller(5, 2))
    assert [(one.part, one.severity) for one in outcome.state.wounds] == [(Part.RIGHT_LEG, CRIPPLED)]
    assert not outcome.questions
    assert refused(wounds.mishap, card(""), 3, None, False, "", ScriptedRoller()) == "nothing_to_lose"
    assert refused(wounds.mishap, card(), 0, None, False, "", ScriptedRoller()) == "no_damage"
