from dataclasses import replace

import pytest

from blackletter.content import lifedice as content
from blackletter.rules.dice.rollers import RandomRoller, ScriptedRoller
from blackletter.rules.lifedice import creation, days, gear, overrides
from blackletter.rules.lifedice.items import Item, ItemKind
from tests.rules.lifedice.cards import RULES, card, shown
from tests.rules.outcomes import refused

STOCK = creation.Stock(
    names=content.names(), boasts=content.boasts(), qualities=content.qualities(), items=content.items()
)
CHOICES = creation.draw(STOCK, RandomRoller(1))


def test_a_new_character_wakes_with_a_heart_a_boast_and_a_breakfast():
    made = creation.create(replace(CHOICES, scores=(3, 5, 4)), RULES, ScriptedRoller(4, 1, 2, 3))
    new = made.state
    assert (new.flesh, new.mind, new.soul, new.gold, shown(new.dice)) == (3, 5, 4, 4, "S1 M2 F3")
    assert (new.weapon.name, len(new.items), len(new.qualities)) == (CHOICES.items[0].name, 3, 3)
    assert made.questions == ()


def test_every_random_character_is_a_legal_one():
    roller = RandomRoller(2)
    made = [creation.create(creation.draw(STOCK, roller), RULES, roller).state for _ in range(50)]
    assert len({(new.flesh, new.mind, new.soul) for new in made}) == 6


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"name": " "}, "no_name"),
        ({"scores": (5, 5, 3)}, "bad_scores"),
        ({"boast": ""}, "no_boast"),
        ({"qualities": CHOICES.qualities[:2]}, "bad_qualities"),
        ({"qualities": CHOICES.qualities[1:] + CHOICES.qualities[1:2]}, "same_quality"),
        ({"items": CHOICES.items[::-1]}, "bad_items"),
    ],
)
def test_choices_outside_the_rules_are_refused(change, code):
    assert refused(creation.create, replace(CHOICES, **change), RULES, ScriptedRoller()) == code


def weapon(name, **fields):
    return Item(name=name, kind=ItemKind.WEAPON, **fields)


def test_a_second_weapon_goes_in_the_pack_until_it_is_wielded():
    giver, taker = card(items=(weapon("Axe"),)), card(items=(weapon("Spoon"),))
    giver, taker = gear.give(giver, giver.items[0].id, taker).state
    assert (giver.items, taker.weapon.name) == ((), "Spoon")
    assert gear.ready(taker, taker.items[1].id).state.weapon.name == "Axe"
    assert refused(gear.give, taker, taker.items[0].id, taker) == "same_card"


def test_a_broken_weapon_can_be_reforged():
    who = card(items=(weapon("Axe", broken=True, scratches=3),))
    assert refused(gear.ready, who, who.items[0].id) == "broken"
    assert gear.mend(who, who.items[0].id).state.weapon.scratches == 0


def test_gold_changes_hands_and_never_goes_below_nothing():
    assert [each.gold for each in gear.pay(card(gold=5), 3, card()).state] == [2, 3]
    assert refused(gear.pay, card(gold=2), 3, card()) == "too_poor"
    assert refused(days.change_gold, card(gold=2), -3) == "too_poor"


def test_the_gm_can_set_any_number_within_what_a_card_can_hold():
    who = card("S1 F2", spite=1)
    for number, (_, least, most) in overrides.BOUNDS.items():
        assert overrides.value_of(overrides.set_number(who, number, most).state, number) == most
        assert refused(overrides.set_number, who, number, least - 1) == "out_of_range"
    assert shown(overrides.set_face(who, who.dice[1].id, 6).state.dice) == "S1 F6"
    assert overrides.remove_piece(who, who.liver[0].id).state == replace(who, liver=())
