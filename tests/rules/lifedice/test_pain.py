from dataclasses import replace

import pytest

from blackletter.rules.lifedice import ground, pain
from blackletter.rules.lifedice.body import Part, Wound
from blackletter.rules.lifedice.fighters import ARMS
from blackletter.rules.lifedice.ground import Price
from blackletter.rules.lifedice.items import Craft
from tests.rules.lifedice.cards import card, dice, shown
from tests.rules.lifedice.fights import HELMET, MAIL, SHIELD, SWORD, Bout, faces, foe
from tests.rules.outcomes import refused


def damage(bout):
    return bout.told("violence.struck")["damage"]


def test_pain_rolls_the_fighting_dice_with_the_hit_locator_and_the_attacker_picks():
    bout = Bout(card("S3 F1 F1"), foe("6 4")).do(pain.attack, 2, 5, 2)
    assert shown(bout.attacker.dice) == "S3 F2 F5"
    assert (bout.asked.asks, bout.asked.part) == (bout.attacker.id, Part.RIGHT_LEG)
    bout.answer(pain.pick, die_id=bout.asked.dice[1].id)
    assert faces(bout.target) == [6]
    assert bout.asked is None


def test_a_die_that_matches_the_hit_locator_adds_one_more():
    bout = Bout(card("F1 F1"), foe("6 4")).do(pain.attack, 2, 5, 2)
    assert damage(bout.answer(pain.pick, 6, die_id=bout.asked.dice[0].id)) == 8
    assert bout.target.wounds[0].part is Part.RIGHT_LEG


def test_a_critical_to_the_head_goes_on_while_it_rolls_sixes():
    assert damage(Bout(card(), foe()).do(pain.attack, 6, 6, 6, 6, 2)) == 20


def test_a_helmet_cancels_two_criticals_to_the_head_and_breaks():
    bout = Bout(card(), foe("6 6 6 6", items=(HELMET,))).do(pain.attack, 6, 6)
    assert damage(bout) == 6 and not bout.target.items[0].broken
    assert bout.do(pain.attack, 6, 6).target.items[0].broken
    assert not bout.target.wounds
    assert bout.do(pain.attack, 6, 6, 6, 1).target.wounds[0].part is Part.HEAD


def test_with_no_fighting_dice_one_plain_die_is_rolled():
    bout = Bout(card("S2"), foe()).do(pain.attack, 4, 1)
    assert damage(bout) == 4 and shown(bout.attacker.dice) == "S2"


def test_spite_and_love_are_more_dice_to_pick_from_and_are_spent():
    who = card(spite=2, love=dice("love")[0])
    bout = Bout(who, foe()).do(pain.attack, 2, 3, 4, 1, extras=(who.liver[0].id, who.love.id))
    assert shown(bout.asked.dice) == "F2 spite love"
    assert (len(bout.attacker.liver), bout.attacker.love) == (1, None)


def test_steps_and_degrees_add_and_armour_subtracts():
    assert damage(Bout(card(), foe(armour=2, setback=1), foes=2, party=3).do(pain.attack, 3, 1)) == 4


def test_a_defender_picks_before_the_hit_locator_is_rolled_and_keeps_their_faces():
    bout = Bout(foe("5 5"), card("S3 F6 F6")).do(pain.attack, 2, 3, 4)
    assert faces(bout.attacker) == [5, 2]
    assert (bout.asked.asks, bout.asked.part) == (bout.target.id, None)
    assert shown(bout.target.dice) == "S3 F6 F6"
    assert damage(bout.answer(pain.pick, 3, 4, die_id=bout.asked.dice[0].id)) == 7
    assert shown(bout.target.dice) == "S3 F6"


def test_a_defender_with_spite_is_asked_before_the_roll():
    bout = Bout(foe(), card(spite=1)).do(pain.attack, 3)
    bout.answer(pain.defend, 6, 2, extras=(bout.target.liver[0].id,))
    assert shown(bout.asked.dice) == "F6 spite" and not bout.target.liver


def test_between_characters_only_the_defence_is_rolled():
    bout = Bout(card(spite=1), card())
    assert refused(bout.do, pain.attack, extras=(bout.attacker.liver[0].id,)) == "defence_only"
    assert shown(bout.do(pain.attack, 4, 1).attacker.dice) == "S3 M3 F3"
    assert shown(bout.target.dice) == "S3 M3"


def test_one_damage_lands_then_scratches_then_offers_a_counter():
    bout = Bout(card(items=(SWORD,)), foe("4 1", armour=2)).do(pain.attack, 2, 5, 1)
    assert faces(bout.target) == [4]
    assert bout.kinds[-3:] == ["harm.die_lost", "harm.scratched", "violence.countered"]
    assert (bout.attacker.items[0].scratches, bout.attacker.items[0].broken) == (1, False)
    assert isinstance(bout.asked, pain.Counter) and bout.asked.asks == bout.target.id


@pytest.mark.parametrize(("roll", "broken"), [(8, False), (3, False), (2, True)])
def test_a_weapon_breaks_below_its_scratches(roll, broken):
    worn = replace(SWORD, scratches=2, craft=Craft.FINE)
    assert Bout(card(items=(worn,)), foe()).do(pain.attack, 1, 5, roll).attacker.items[0].broken is broken


def test_a_counter_can_be_countered():
    bout = Bout(card(items=(MAIL,)), foe()).do(pain.attack, 1, 5)
    bout.answer(pain.counter, 4, 2, 5, strike=True)
    assert (bout.asked.asks, bout.asked.chain) == (bout.attacker.id, 1)
    bout.answer(pain.counter, 4, 5, strike=True)
    assert faces(bout.target) == [3] and bout.asked is None


def test_a_counter_can_be_let_go_and_the_defeated_get_none():
    assert Bout(card(), foe()).do(pain.attack, 1, 5).answer(pain.counter, strike=False).asked is None
    bout = Bout(card(items=(SWORD,)), foe("1")).do(pain.attack, 1, 5, 4)
    assert bout.asked is None and bout.attacker.items[0].scratches == 1


def test_a_shield_cancels_a_hit_once_the_damage_is_known():
    def hit(face):
        return Bout(foe(), card(items=(SHIELD,))).do(pain.attack, 3, face, 1)

    assert hit(2).asked is None
    assert hit(5).asked.blow.damage == 5
    blocked = hit(5).answer(pain.block, shatter=True).target
    assert shown(blocked.dice) == "S3 M3 F3" and blocked.items[0].broken
    assert shown(hit(5).answer(pain.block, shatter=False).target.dice) == "S3 M3"


@pytest.mark.parametrize(("price", "steps", "degrees"), [(Price.STEP, 1, 0), (Price.DEGREE, 0, 1)])
def test_a_parry_costs_a_step_or_a_degree(price, steps, degrees):
    bout = Bout(foe(), card(items=(SWORD,))).do(pain.attack, 3).answer(pain.defend, parry=price)
    assert (bout.ground.party, bout.target.setback, shown(bout.target.dice)) == (steps, degrees, "S3 M3 F3")


@pytest.mark.parametrize(
    ("fields", "steps", "reason"),
    [
        ({}, 0, "no weapon"),
        ({"items": (replace(SWORD, broken=True),)}, 0, "broken weapon"),
        ({"items": (SWORD,), "wounds": tuple(Wound(part=arm) for arm in ARMS)}, 0, "crippled arm"),
        ({"items": (SWORD,), "setback": 3}, 3, "no ground left"),
        ({"items": (SWORD,)}, 3, "can get no worse"),
    ],
)
def test_an_impossible_parry_says_why(fields, steps, reason):
    bout = Bout(foe(), card(spite=1, **fields), party=steps).do(pain.attack, 3)
    assert reason in ground.why_no_parry(bout.target, bout.ground, Price.STEP)
    assert refused(bout.answer, pain.defend, parry=Price.STEP) == "cannot_parry"


def test_a_foe_parries_only_if_its_card_says_so_and_a_parried_attack_spends_nothing():
    assert Bout(card(), foe(items=(SWORD,))).do(pain.attack, 2, 1).asked is None
    who = card(spite=1)
    bout = Bout(who, foe(items=(SWORD,), parries=True)).do(pain.attack, extras=(who.liver[0].id,))
    assert bout.answer(pain.defend, parry=Price.STEP).attacker == who
    assert bout.ground.foes == 1


def test_a_degree_is_recovered_only_after_a_turn_without_parrying():
    bout = Bout(foe(), card(items=(SWORD,))).do(pain.attack, 3).answer(pain.defend, parry=Price.DEGREE)
    assert refused(ground.recover, bout.target, bout.ground) == "cannot_recover"
    assert ground.recover(bout.target, ground.after_turns(bout.ground, [bout.target.id])).state.setback == 0


def test_steps_and_degrees_clear_when_the_fight_ends():
    cleared, who = ground.after_fight(ground.Ground(party=2, parried=("x",)), [card(setback=2), foe()])
    assert (cleared.party, cleared.parried, who.setback) == (0, (), 0)


def test_impossible_attacks_are_refused():
    who = card()
    assert refused(Bout(who, who).do, pain.attack) == "self"
    assert refused(Bout(card(""), foe()).do, pain.attack) == "defeated"
    assert refused(Bout(who, foe("")).do, pain.attack) == "defeated"
    assert refused(Bout(foe(hidden=True), who).do, pain.attack) == "hidden"
    assert refused(Bout(who, foe()).do, pain.attack, extras=("no such die",)) == "not_there"
    picking = Bout(card("F1 F1"), foe()).do(pain.attack, 2, 3, 4)
    assert refused(picking.answer, pain.pick, die_id="no such die") == "not_there"


def test_players_are_not_told_a_foes_armour_or_its_hidden_dice():
    bout = Bout(card(), foe("5", armour=2, dice_hidden=True)).do(pain.attack, 4, 1)
    seen = bout.told("violence.struck", gm=False)
    assert (seen["armour"], seen["damage"], damage(bout)) == (None, 4, 2)
    assert bout.told("harm.ignored", gm=False)["face"] is None
