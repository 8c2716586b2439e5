from dataclasses import replace

import pytest

from blackletter.rules.lifedice.body import Part, Wound
from blackletter.rules.lifedice.fighters import ARMS
from blackletter.rules.lifedice.ground import Ground
from blackletter.rules.lifedice.pain import Defence
from combat import scene
from tests.rules.lifedice.cards import boxes, card, shown
from tests.rules.lifedice.fights import HELMET, SHIELD, SWORD, faces, foe


def test_pain_takes_two_taps_and_shows_which_die_would_be_critical(brawl, dice):
    dice(2, 5, 2)
    brawl.ann.do("lifedice.pain", target=brawl.ogre)
    assert "Critical!" in brawl.ann.sees() and "Critical!" not in brawl.bob.sees()
    asked = brawl.asked
    assert brawl.bob.refused("lifedice.pick", question=asked, die=asked.dice[0])["code"] == "gone"
    dice(6)
    brawl.ann.do("lifedice.pick", question=asked, die=asked.dice[0])
    assert faces(brawl.now(brawl.ogre)) == [5]
    assert "7 damage" in brawl.gm.sees()
    assert "8 damage" in brawl.bob.sees() and "for armour" not in brawl.bob.sees()
    assert scene.current(brawl.table).place_of(brawl.ash.id).acted
    brawl.undo()
    assert (brawl.asked, faces(brawl.now(brawl.ogre))) == (asked, [5, 4])


def test_a_counter_is_shouted_on_every_screen_until_it_is_answered(brawl, dice):
    dice(2, 2, 5, 3)
    brawl.ann.do("lifedice.pain", target=brawl.ogre)
    assert all('class="shout"' in person.sees() for person in (brawl.gm, brawl.ann, brawl.bob))
    dice(6)
    brawl.gm.do("lifedice.counter", question=brawl.asked)
    dice(1, 1, 4)
    brawl.ann.do("lifedice.defend", question=brawl.asked)
    assert "Counter-Counter!" in brawl.bob.sees()
    brawl.ann.do("lifedice.counter", question=brawl.asked, strike=False)
    assert 'class="shout"' not in brawl.bob.sees()


def test_a_parry_with_crippled_arms_is_refused_with_the_reason_and_costs_nothing(brawl, dice):
    maimed = card(
        "S3", id=brawl.ash.id, spite=1, items=(SWORD,), wounds=tuple(Wound(part=arm) for arm in ARMS)
    )
    brawl.put(maimed)
    brawl.gm.do("lifedice.pain", attacker=brawl.ogre, target=maimed)
    asked = brawl.asked
    assert (
        "a crippled arm cannot parry"
        in brawl.ann.refused("lifedice.defend", question=asked, parry="step")["refusal"]
    )
    assert (brawl.asked, brawl.now(maimed)) == (asked, maimed)


def test_a_helmet_a_shield_and_a_defenders_pick(brawl, dice):
    brawl.put(replace(brawl.ash, items=(HELMET, SHIELD)))
    dice(3, 6, 5)
    brawl.gm.do("lifedice.pain", attacker=brawl.ogre, target=brawl.ash)
    assert "The Hit Locator comes next" in brawl.ann.sees()
    dice(6)
    brawl.ann.do("lifedice.pick", question=brawl.asked, die=brawl.asked.dice[0])
    assert "takes a die, and cripples" in brawl.ann.sees()
    brawl.ann.do("lifedice.block", question=brawl.asked, shatter=True)
    helmet, shield = brawl.now(brawl.ash).items
    assert (helmet.dents, shield.broken, brawl.now(brawl.ash).dice) == (1, True, brawl.ash.dice)


def test_parries_cost_ground_until_a_turn_has_passed_or_the_fight_ends(brawl):
    for price in ("degree", "degree", "step"):
        brawl.gm.do("lifedice.pain", attacker=brawl.ogre, target=brawl.ash)
        brawl.ann.do("lifedice.defend", question=brawl.asked, parry=price)
    assert brawl.ann.refused("lifedice.recover", who=brawl.ash)["code"] == "cannot_recover"
    brawl.ann.do("encounter.end_turn", who=brawl.ash, round=1)
    brawl.ann.do("lifedice.recover", who=brawl.ash)
    brawl.gm.do("lifedice.step", side="party", by=1)
    assert (brawl.now(brawl.ash).setback, brawl.table.one(Ground).party) == (1, 2)
    assert brawl.gm.refused("lifedice.degree", who=brawl.ash, by=3)["code"] == "out_of_range"
    brawl.gm.do("encounter.end")
    assert (brawl.now(brawl.ash).setback, brawl.table.one(Ground).party) == (0, 0)


def test_an_ally_shares_the_partys_steps(brawl, dice):
    brawl.gm.do("encounter.side", who=brawl.ogre, side="party")
    brawl.gm.do("lifedice.step", side="party", by=2)
    dice(3, 1)
    brawl.bob.do("lifedice.pain", target=brawl.ogre)
    assert faces(brawl.now(brawl.ogre)) == [5]


def test_the_odds_come_first_and_follow_the_placing(brawl, dice):
    pair = f"attacker={brawl.ash.id}&target={brawl.ogre.id}"
    assert "<b>33%</b> to work" in brawl.ann.sees(f"show/violence?{pair}")
    placing = {f"die-{die.id}": "uncertainty" for die in brawl.ash.fighting_dice}
    both = "&".join(f"{name}={stake}" for name, stake in placing.items())
    assert "<b>85%</b> to work" in brawl.ann.sees(f"show/violence-odds?{pair}&{both}")
    assert "No die rolls over 3 and under 4" in brawl.ann.sees(
        f"show/violence-odds?{pair}&pool=mind&long_odds=true"
    )
    dice(1, 3, 6, 2)
    brawl.ann.do("lifedice.gambit", attacker=brawl.ash, target=brawl.ogre, aim="maim", part="head", **placing)
    assert [wound.part for wound in brawl.now(brawl.ogre).wounds] == [Part.HEAD]
    assert [wound.part for wound in brawl.now(brawl.ash).wounds] == [Part.RIGHT_LEG]
    assert scene.footings(brawl.table)[brawl.ogre.id] == "last"


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"die-missing": "uncertainty"}, "not_there"),
        ({"pool": "luck"}, "invalid"),
        ({"pool": "mind", "long_odds": "true"}, "hopeless"),
    ],
)
def test_an_impossible_test_costs_nothing(brawl, fields, code):
    refusal = brawl.ann.refused(
        "lifedice.gambit", attacker=brawl.ash, target=brawl.ogre, aim="kill", **fields
    )
    assert refusal["code"] == code
    assert brawl.now(brawl.ash) == brawl.ash and not scene.current(brawl.table).place_of(brawl.ash.id).acted


def test_nobody_attacks_with_anothers_character(brawl):
    assert brawl.bob.refused("lifedice.pain", attacker=brawl.ash, target=brawl.ogre)["code"] == "not_yours"
    assert brawl.bob.refused("lifedice.pain", attacker=brawl.ogre, target=brawl.ash)["code"] == "not_yours"


def test_a_foes_maim_can_be_stopped_and_its_trick_cannot(brawl, dice):
    strike = {"attacker": brawl.ogre, "target": brawl.ash}
    brawl.gm.do("lifedice.gambit", **strike, aim="maim", part="torso")
    assert "that it works" in brawl.gm.sees() and "that it works" not in brawl.ann.sees()
    brawl.ann.do("lifedice.guard", question=brawl.asked, parry="step")
    assert "Try it: Move in" in brawl.gm.sees(f"show/violence?attacker={brawl.ogre.id}&target={brawl.ash.id}")
    dice(2, 3)
    brawl.gm.do("lifedice.gambit", **strike, aim="maneuver", trick=brawl.ogre.tricks[0])
    assert boxes(brawl.now(brawl.ash))[2] == "gm"
    assert "under 4" in brawl.gm.sees() and "under 4" not in brawl.ann.sees()


def test_what_the_gm_hides_reaches_no_player_even_as_odds(brawl):
    def seen():
        pair = f"attacker={brawl.ash.id}&target={brawl.ogre.id}"
        return [brawl.ann.sees(path) for path in ("", f"show/violence?{pair}", f"show/violence-odds?{pair}")]

    brawl.gm.do("lifedice.foe.switch", foe=brawl.ogre, field="dice_hidden", on=True)
    before = seen()
    for _ in range(5):
        brawl.gm.do("lifedice.foe.die", foe=brawl.ogre)
    for field in ("armour", "skill", "life"):
        brawl.gm.do("lifedice.foe.number", foe=brawl.ogre, field=field, by=1)
    assert seen() == before
    assert not any(secret in "".join(before) for secret in ("To be thanked", "Move in", "Immovable"))
    brawl.gm.do("lifedice.foe.switch", foe=brawl.ogre, field="nature_hidden", on=False)
    assert "Move in" in brawl.ann.sees() and "To be thanked" not in brawl.ann.sees()


def test_damage_outside_a_fight(brawl, dice):
    assert "<b>6</b> cripples" in brawl.ann.sees(f"show/hurt?who={brawl.ash.id}")
    dice(6, 1)
    brawl.ann.do("lifedice.hurt", who=brawl.ash, cause="<b>stairs</b>")
    assert shown(brawl.now(brawl.ash).dice) == "S3 M3 F3"
    assert "&lt;b&gt;stairs" in brawl.bob.sees()
    assert brawl.bob.refused("lifedice.hurt", who=brawl.ash, damage=9)["code"] == "not_yours"
    assert "Hurt them all" in brawl.gm.sees("show/several-foes")


def test_many_foes_attack_one_each_and_those_left_over_keep_their_action(brawl):
    rats = [brawl.put(foe("3", name=name)) for name in ("Rat", "Stoat")]
    for rat in rats:
        brawl.gm.do("encounter.bring", who=rat)
    brawl.put(replace(brawl.birch, items=(SWORD,)))  # so that both are asked whether they parry
    foes = [brawl.ogre, *rats]
    brawl.gm.do("lifedice.onslaught", who=foes)
    asked = brawl.table.all(Defence)
    assert sorted(one.target for one in asked) == sorted((brawl.ash.id, brawl.birch.id))
    assert [scene.current(brawl.table).place_of(one.id).acted for one in foes] == [True, True, False]

    for one in asked:
        brawl.gm.do("lifedice.defend", question=one, parry="step")
    brawl.gm.do("lifedice.onslaught", who=foes)
    assert brawl.asked.attacker == rats[1].id
    brawl.gm.do("lifedice.defend", question=brawl.asked, parry="step")
    assert brawl.gm.refused("lifedice.onslaught", who=foes)["code"] == "nobody"


def test_the_odds_of_pain_give_away_neither_armour_nor_hidden_dice(brawl):
    # Two dice against a 4: 3/4 outright, and 5/36 * (4 + 5 + 6)/36 more by a critical hit.
    assert "<small>up to 81%" in brawl.ann.sees()
    brawl.put(replace(brawl.now(brawl.ogre), nature_hidden=False))
    assert "<small>65%" in brawl.ann.sees()  # its armour makes that a 5
    brawl.put(replace(brawl.now(brawl.ogre), dice_hidden=True))
    assert "to take a die" not in brawl.ann.sees()


def test_a_test_that_waited_on_a_guard_says_whose_it_is(brawl):
    brawl.gm.do("lifedice.gambit", attacker=brawl.ogre, target=brawl.ash, aim="maim", part="head")
    brawl.ann.do("lifedice.guard", question=brawl.asked)
    assert "Ash lets <b>Ogre</b> try" in brawl.bob.sees()


def test_a_likely_hit_on_unknown_armour_is_offered_as_a_limit(brawl):
    brawl.put(replace(brawl.ogre, dice=foe("2").dice), replace(brawl.ash, dice=card("F3 F3 F3").dice))
    assert "<small>up to 100%" in brawl.ann.sees()


def test_spite_that_is_stored_in_a_box_says_which(brawl):
    brawl.put(replace(brawl.ash, boxes=card(sick="spite").boxes))
    brawl.gm.do("lifedice.pain", attacker=brawl.ogre, target=brawl.ash)
    assert '<small class="stored">Sick' in brawl.ann.sees()


def test_only_the_gm_finds_time_for_a_hot_meal_in_a_fight(brawl):
    assert brawl.ann.refused("lifedice.eat", cards=[brawl.ash])["code"] == "no_time"
    brawl.gm.do("lifedice.eat", cards=[brawl.ash])
    brawl.gm.do("encounter.end")
    brawl.ann.do("lifedice.eat", cards=[brawl.ash])
    assert brawl.now(brawl.ash).today.meals == 3


@pytest.mark.parametrize("hidden", [False, True])
def test_a_counter_shows_its_odds_unless_the_foes_dice_are_hidden(brawl, dice, hidden):
    brawl.put(replace(brawl.ogre, dice_hidden=hidden), replace(brawl.ash, items=()))
    dice(4, 1, 1, 5)
    brawl.gm.do("lifedice.pain", attacker=brawl.ogre, target=brawl.ash)
    assert "an opening" in brawl.ann.sees()
    assert ("for no action: up to 81%" in brawl.ann.sees()) != hidden
