from dataclasses import replace
from functools import partial

import pytest

from blackletter.rules.dice.rollers import RandomRoller, ScriptedRoller
from blackletter.rules.lifedice import defeat, spoils
from blackletter.rules.lifedice.card import Graft, Heart, HeartKind, Purse, Vendetta
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.outcome import GM
from tests.rules.lifedice.cards import RULES, card, shown
from tests.rules.lifedice.fights import SWORD, Bout, foe
from tests.rules.outcomes import refused


def test_only_the_defeated_are_at_anyones_mercy():
    assert refused(Bout(card(), foe()).do, defeat.kill) == "not_defeated"
    assert refused(Bout(card(""), foe("")).do, defeat.kill) == "defeated"
    assert refused(Bout(card(), foe("", dead=True)).do, defeat.kill) == "dead"


def test_robbing_takes_pocket_and_purse_once():
    bout = Bout(foe(gold=1), card("", gold=5, purse=Purse(coins=3)))
    bout.take(defeat.rob_gold(bout.clash))
    assert (bout.attacker.gold, bout.target.gold, bout.target.purse) == (9, 0, None)
    assert refused(defeat.rob_gold, bout.clash) == "no_gold"


def test_an_item_changes_hands():
    bout = Bout(card(), foe("", items=(SWORD,)))
    bout.take(defeat.rob_item(bout.clash, SWORD.id))
    assert (bout.attacker.weapon.name, bout.target.items) == ("Sword", ())


def test_a_stolen_heart_is_itself_again_only_for_its_owner():
    victim = card("")
    robbed = Bout(foe(), victim).do(defeat.rob_heart, heart_id=victim.hearts[0].id)
    assert not robbed.target.hearts
    thief = replace(robbed.attacker, dice=())
    for finder, kind in ((replace(robbed.target, dice=card("F3").dice), "own"), (card("F3"), "monster")):
        after = Bout(finder, thief).do(defeat.rob_heart, 5, heart_id=thief.hearts[0].id).attacker
        assert (after.hearts[-1].kind, shown(after.dice)) == (kind, "S5 F3")


def test_scarring_gives_a_scar_and_a_vendetta():
    bout = Bout(foe(), card(""))
    bout.take(defeat.scar(bout.clash))
    assert [mark.pool for mark in bout.target.marks] == [Pool.FLESH]
    assert [vendetta.figure for vendetta in bout.target.vendettas] == [bout.attacker.id]
    assert refused(defeat.scar, bout.clash) == "scarred"


def test_killing_leaves_the_gm_a_note_of_what_may_come_back():
    bout = Bout(card(), foe("", returns="A by-election.")).do(defeat.kill)
    assert [(note.killer, note.omen) for note in bout.made] == [(bout.attacker.name, "A by-election.")]
    assert bout.facts[-1].audience == GM


@pytest.mark.parametrize("guise", defeat.Guise)
def test_what_comes_back_is_hidden_and_ready_to_fight(guise):
    risen = defeat.bring_back(defeat.Unquiet(name="Hob", killer="Nan"), guise, RandomRoller(1))
    assert risen.hidden and len(risen.dice) == risen.life and "Hob" in risen.name


def test_a_vendetta_either_way_keeps_the_dead_down():
    loser, victor = foe(""), card()
    avenged = Bout(replace(victor, vendettas=(Vendetta(against="?", figure=loser.id),)), loser).do(
        defeat.kill
    )
    assert not avenged.made and not avenged.attacker.vendettas
    assert not Bout(victor, replace(loser, vendettas=(Vendetta(against=victor.name),))).do(defeat.kill).made


def test_the_killing_ends_a_vendetta_that_was_written_by_hand():
    avenger = card(vendettas=(Vendetta(against="hob"), Vendetta(against="Nan")))
    after = Bout(avenger, foe("", name="Hob")).do(defeat.kill).attacker
    assert [vendetta.against for vendetta in after.vendettas] == ["Nan"]


def test_a_heart_and_a_liver_are_cut_from_a_slain_monster_once():
    bout = Bout(card("F3"), foe("", heart="Big", organ=Graft(name="Liver", room=3, drawback="Grudges")))
    assert refused(bout.do, defeat.cut_heart) == "alive"
    bout.do(defeat.kill).do(defeat.cut_heart, 6).take(defeat.cut_organ(bout.clash))
    assert (shown(bout.attacker.dice), bout.attacker.liver_size) == ("S6 F3", 8)
    assert refused(bout.do, defeat.cut_heart) == "no_heart"
    assert refused(defeat.cut_organ, bout.clash) == "no_organ"


def test_a_friends_heart_won_back_can_be_given_home():
    ash, birch = card(""), card("S2 F2")
    eater = Bout(foe(), ash).do(partial(defeat.rob_heart, heart_id=ash.hearts[0].id))
    fallen = replace(eater.attacker, dice=())
    birch = Bout(birch, fallen).do(partial(defeat.rob_heart, heart_id=fallen.hearts[0].id), 4).attacker
    assert [heart.kind for heart in birch.hearts] == ["own", "monster"]

    birch, ash = spoils.give_heart(birch, birch.hearts[1].id, eater.target, RULES, ScriptedRoller(5)).state
    assert ([heart.kind for heart in ash.hearts], shown(ash.dice)) == (["own"], "S5")
    assert ([heart.kind for heart in birch.hearts], shown(birch.dice)) == (["own"], "S2 F2")


def test_a_love_cannot_be_given_away():
    love = Heart(name="Maud", kind=HeartKind.LOVE)
    assert (
        refused(spoils.give_heart, card(hearts=(love,)), love.id, card(), RULES, None) == "not_transferable"
    )
