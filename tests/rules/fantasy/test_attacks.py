from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import RandomRoller, ScriptedRoller
from blackletter.rules.encounter import Encounter
from blackletter.rules.fantasy import attacks, dying, harm, initiative, stunts, traits
from blackletter.rules.fantasy.damage import DamageDice
from blackletter.rules.fantasy.fighters import fallen, standing
from blackletter.rules.fantasy.items import Item, Kind, Place, Size
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Condition, Mark, Want
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import GM
from tests.rules.fantasy.fighters import AxeFactory, DragonFactory, SoldierFactory
from tests.rules.outcomes import refused

RULES = HouseRules()
MAIL = Item(name="Mail", kind=Kind.ARMOUR, armour_type="mail", place=Place.WORN)
seeded = settings(derandomize=True, max_examples=40, deadline=None)


def hit(attacker, target, *faces, rules=RULES, **declared):
    roller = ScriptedRoller(*faces)
    outcome = attacks.attack(attacker, attacks.declare(attacker, **declared), target, rules, roller)
    assert not roller.left
    return outcome


def public(outcome):
    return repr([told.data for told in outcome.facts if told.audience != GM])


@pytest.mark.parametrize(
    ("sheet", "declared", "dice"),
    [
        ({}, {}, DamageDice.NORMAL),
        ({"items": (AxeFactory(size=Size.SMALL),)}, {}, DamageDice.SMALL),
        ({"skills": ()}, {}, DamageDice.HINDERED),
        ({"items": ()}, {}, DamageDice.HINDERED),
        ({"items": (AxeFactory(), MAIL)}, {}, DamageDice.HINDERED),
        ({"hunger": Want(7, True)}, {}, DamageDice.HINDERED),
        ({}, {"stunt": "strips the shield"}, DamageDice.HINDERED),
        ({}, {"enhanced": True}, DamageDice.ENHANCED),
        (
            {"items": (AxeFactory(size=Size.LARGE), MAIL)},
            {"hindered": True, "enhanced": True},
            DamageDice.LARGE,
        ),
    ],
)
def test_the_dice_are_worked_out(sheet, declared, dice):
    assert attacks.declare(SoldierFactory(**sheet), **declared).dice is dice


def test_a_hindered_attack_cannot_pay_for_a_stunt():
    assert refused(attacks.declare, SoldierFactory(skills=()), stunt="disarms") == "already_hindered"


def test_a_weapon_in_the_backpack_cannot_be_swung():
    axe = AxeFactory(place=Place.BACKPACK)
    assert refused(attacks.declare, SoldierFactory(items=(axe,)), axe.id) == "no_such_weapon"


def test_strength_is_added_and_armour_taken_off():
    assert hit(SoldierFactory(highs=(Stat.STR,)), DragonFactory(), 3).state.wounds == 1


@pytest.mark.parametrize(("adds", "left"), [(True, 1), (False, 2)])
def test_armour_below_nothing(adds, left):
    clumsy = SoldierFactory(lows=(Stat.DEX,))
    assert hit(DragonFactory(), clumsy, 2, rules=HouseRules(negative_armour=adds)).state.wounds == left


def test_landing_on_nothing_is_not_critical_but_going_past_is():
    assert hit(DragonFactory(), SoldierFactory(), 4).state.marks == ()
    assert hit(DragonFactory(), SoldierFactory(), 5, 2).state.marked(Stat.DEX)


def test_the_excess_can_be_ruled_not_to_count():
    rules = HouseRules(excess_is_critical=False)
    emptied = hit(DragonFactory(), SoldierFactory(), 6, rules=rules).state
    assert (emptied.wounds, emptied.marks) == (0, ())
    assert hit(DragonFactory(), emptied, 1, 1, rules=rules).state.marked(Stat.STR)


@pytest.mark.parametrize("marked", [[Stat.CHA], list(Stat)[:5]])
def test_a_second_mark_on_one_stat_or_a_mark_on_all_six_downs(marked):
    sheet = SoldierFactory(wounds=0, marks=tuple(Mark(stat=stat) for stat in marked))
    assert hit(DragonFactory(), sheet, 1, 6).state.condition is Condition.DOWNED


def test_hit_protection_is_offered_after_the_roll_and_cancels_the_hit_and_its_stunt():
    veteran = SoldierFactory(hp=1)
    outcome = hit(DragonFactory(), veteran, 3, stunt="trips")
    (offer,) = outcome.questions
    assert (outcome.state, offer.asks, offer.damage) == (veteran, veteran.id, 3)
    spent = attacks.answer_offer(offer, True, veteran, RULES, ScriptedRoller())
    assert spent.state == replace(veteran, hp=0)
    assert "trips" not in public(outcome) + public(spent)
    taken = attacks.answer_offer(offer, False, veteran, RULES, ScriptedRoller())
    assert (taken.state.hp, taken.state.wounds, "trips" in public(taken)) == (1, 1, True)
    assert refused(attacks.answer_offer, offer, True, spent.state, RULES, ScriptedRoller()) == "no_hp"


def test_hit_protection_stops_neither_breath_nor_hunger():
    veteran = SoldierFactory(hp=2, highs=(Stat.DEX,))
    assert hit(DragonFactory(), veteran, 3, means="breath").state.wounds == 2
    assert harm.hurt(veteran, 3, RULES, ScriptedRoller()).state.wounds == 1


def test_players_are_told_nothing_of_secret_numbers_or_a_hidden_traits_attack():
    soldier, dragon = SoldierFactory(), DragonFactory()
    assert public(hit(soldier, dragon, 3)) == public(hit(soldier, replace(dragon, base_armour=9), 3))
    assert "Breath" not in public(hit(dragon, soldier, 1, means="breath"))
    assert "Dragon" not in public(hit(replace(dragon, hidden=True), soldier, 1))


def test_the_attacker_picks_the_trait_and_its_armour_goes_with_it():
    soldier = SoldierFactory()
    outcome = hit(soldier, DragonFactory(), 6)
    (question,) = outcome.questions
    assert question.asks == soldier.id
    assert traits.choose(question, "scales", outcome.state).state.armour == 0
    assert refused(traits.choose, question, "fire", outcome.state) == "no_such_trait"


def test_something_unknown_strikes_a_hidden_trait_and_takes_its_attack():
    outcome = hit(SoldierFactory(), DragonFactory(), 6)
    dragon = traits.choose(outcome.questions[0], traits.UNKNOWN, outcome.state).state
    assert [attack.name for attack in dragon.usable_attacks] == ["Claws"]


def test_with_nothing_hidden_something_unknown_leaves_the_choice_to_the_gm():
    outcome = hit(SoldierFactory(), DragonFactory(traits=DragonFactory.traits[:2]), 6)
    (question,) = traits.choose(outcome.questions[0], traits.UNKNOWN, outcome.state).questions
    assert (question.asks, len(traits.choices(question, outcome.state))) == (None, 2)


@pytest.mark.parametrize("count", [0, 1])
def test_an_npc_with_one_trait_or_none_falls_to_critical_damage(count):
    assert hit(SoldierFactory(), DragonFactory(traits=DragonFactory.traits[:count]), 4).state.defeated


def test_a_trait_is_removed_directly_only_when_the_gm_agrees():
    dragon = DragonFactory()
    (proposal,) = traits.propose(SoldierFactory(), dragon, "wings", "drops the portcullis").questions
    assert proposal.asks is None
    assert traits.rule_on(proposal, False, dragon).state == dragon
    after = traits.rule_on(proposal, True, dragon).state
    assert (after.traits[0].struck, after.wounds) == (True, 3)
    assert refused(traits.propose, SoldierFactory(), dragon, "fire", "") == "no_such_trait"


def test_the_downed_die_when_their_turn_ends_in_the_next_round():
    downed = dying.down(SoldierFactory(), "twice").state
    assert not dying.turn_ends(downed).state.dead
    assert dying.turn_ends(dying.round_begins(downed).state).state.dead
    assert refused(attacks.declare, downed) == "downed"


def test_damage_kills_the_downed_and_downs_the_stable_unless_armour_stops_it():
    downed = SoldierFactory(condition=Condition.DOWNED, highs=(Stat.DEX,))
    assert not hit(DragonFactory(), downed, 1).state.dead
    assert hit(DragonFactory(), downed, 2).state.dead
    assert hit(DragonFactory(), dying.steady(downed).state, 2).state.condition is Condition.DOWNED


def test_stabilising_takes_another_characters_test_and_stops_the_clock():
    patient = SoldierFactory(condition=Condition.DOWNED, last_turn=True)
    assert dying.stabilise(SoldierFactory(), patient, 0, RULES, ScriptedRoller(11)).state == patient
    priest, by_att = SoldierFactory(highs=(Stat.ATT,)), HouseRules(stabilise_with=Stat.ATT)
    stable = dying.stabilise(priest, patient, 0, by_att, ScriptedRoller(11, 1)).state
    assert not dying.turn_ends(dying.round_begins(stable).state).state.dead
    assert standing(dying.wake(stable).state)
    assert refused(dying.stabilise, patient, patient, 0, RULES, ScriptedRoller()) == "downed"


def test_initiative_sorts_the_party_and_retainers_follow_their_employer():
    quick, slow = SoldierFactory.create_batch(2)
    party = (DragonFactory(employer=quick.id), quick, slow)
    placed = initiative.line_up(Encounter(), party, initiative.Opening.UNCLEAR, RULES, ScriptedRoller(12, 11))
    assert [one.group for one in placed.state] == [initiative.QUICK, initiative.QUICK, initiative.SLOW]
    ruled = initiative.line_up(Encounter(), party, initiative.Opening.FOES_FIRST, RULES, ScriptedRoller())
    assert {one.group for one in ruled.state} == {initiative.SLOW}


@seeded
@given(st.sampled_from(Size), st.booleans(), st.booleans(), st.integers(0, 4), st.integers(0, 6))
def test_the_odds_agree_with_every_way_that_the_attack_can_fall(size, hindered, enhanced, armour, wounds):
    soldier = SoldierFactory(items=(AxeFactory(size=size),), lows=(Stat.STR,))
    blow = attacks.declare(soldier, hindered=hindered, enhanced=enhanced)
    target = DragonFactory(traits=(), base_armour=armour, max_wounds=wounds)
    falls = distribution(lambda roller: attacks.attack(soldier, blow, target, RULES, roller).state.defeated)
    assert attacks.odds(blow, RULES, armour, wounds).critical == falls.get(True, Fraction(0))


@seeded
@given(st.integers(0, 10**6))
def test_a_duel_always_ends_and_never_heals(seed):
    roller = RandomRoller(seed)
    one, other = SoldierFactory(), DragonFactory()
    for _ in range(400):
        if standing(one):
            outcome = attacks.attack(one, attacks.declare(one), other, RULES, roller)
            while outcome.questions:
                question = outcome.questions[0]
                outcome = traits.choose(
                    question, traits.choices(question, outcome.state)[0].id, outcome.state
                )
            assert 0 <= outcome.state.wounds <= other.wounds
            other = outcome.state
        if fallen(other):
            return
        one, other = other, one
    pytest.fail("The duel did not end.")


def test_the_gm_says_what_a_stunt_takes():
    outcome = hit(SoldierFactory(), DragonFactory(base_armour=1), 1, stunt="prises off a scale")
    (ruling,) = outcome.questions
    dragon = outcome.state
    assert (ruling.asks, ruling.involves) == (None, ())
    after = {loss.name: stunts.take(dragon, loss.key).state for loss in stunts.losses(dragon)}
    assert {name: (one.armour, len(one.usable_attacks)) for name, one in after.items()} == {
        "Claws": (3, 1),
        "Scale-skin": (1, 2),
        "Fire-breathing": (3, 1),
        "1 Armour": (2, 2),
    }


def test_a_disarmed_character_fights_unarmed():
    soldier = SoldierFactory()
    assert attacks.declare(stunts.take(soldier, soldier.held[0].id).state).hindered == ("unarmed",)
    assert refused(stunts.take, soldier, "nothing") == "gone"
