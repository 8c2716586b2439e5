from dataclasses import replace

import pytest

from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Condition, Mark, Want
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.things import Question
from tests.rules.fantasy.fighters import DragonFactory, SoldierFactory


def question(melee):
    return melee.table.all(Question)[0]


def test_secret_numbers_and_traits_make_no_difference_to_what_a_player_sees(melee):
    def seen():
        return melee.ann.sees(), melee.ann.sees(f"show/attack?at={melee.dragon.id}")

    before = seen()
    assert "before any Armour" in before[1]
    melee.put(replace(melee.dragon, max_wounds=77, base_armour=9, traits=melee.dragon.traits[:2]))
    assert seen() == before


def test_the_odds_allow_for_numbers_once_they_are_shown(melee):
    melee.gm.do("fantasy.npc.reveal", npc=melee.dragon, shown=True)
    tray = melee.ann.sees(f"show/attack?at={melee.dragon.id}&enhanced=true")
    assert "0–10 past Armour" in tray
    assert "58% Critical" in tray


def test_the_attacker_is_asked_for_the_trait_and_nobody_else_can_answer(melee, dice):
    dice(6)
    melee.ann.do("fantasy.attack", who=melee.ada, target=melee.dragon)
    assert "Something unknown" in melee.ann.sees()
    assert "Fire-breathing" not in melee.ann.sees()
    assert (
        melee.bob.refused("fantasy.choose_trait", question=question(melee), trait="wings")["code"] == "gone"
    )
    assert melee.bob.refused("fantasy.attack", who=melee.bram, target=melee.dragon)["code"] == "waiting"
    melee.ann.do("fantasy.choose_trait", question=question(melee), trait="wings")
    assert "<s>Winged</s>" in melee.bob.sees()


def test_a_stunt_needs_an_effect_and_is_logged(melee, dice):
    attack = {"who": melee.ada, "target": melee.dragon, "stunt": True}
    assert melee.ann.refused("fantasy.attack", **attack)["code"] == "invalid"
    dice(4)
    melee.ann.do("fantasy.attack", effect="<pins> a wing", **attack)
    assert "&lt;pins&gt; a wing" in melee.bob.sees()
    melee.gm.do("fantasy.rule_on_stunt", question=question(melee), loss="scales")
    assert melee.now(melee.dragon).armour == 0


def test_a_stunt_that_takes_nothing_can_be_noted_on_its_target(melee, dice):
    dice(1)
    melee.ann.do("fantasy.attack", who=melee.ada, target=melee.dragon, stunt=True, effect="Trips it " * 20)
    melee.gm.do("fantasy.rule_on_stunt", question=question(melee), note=True)
    (effect,) = melee.encounter.place_of(melee.dragon.id).effects
    assert effect.name == "Trips it " * 8 + "Trips…"


def test_a_direct_attack_on_a_trait_waits_for_the_gm(melee):
    melee.ann.do("fantasy.propose", who=melee.ada, target=melee.dragon, trait="scales", how="Boiling oil")
    assert "It works" in melee.gm.sees()
    assert (
        melee.ann.refused("fantasy.rule_on_trait", question=question(melee), allowed=True)["code"] == "gone"
    )
    melee.gm.do("fantasy.rule_on_trait", question=question(melee), allowed=True)
    assert melee.now(melee.dragon).armour == 0


def test_a_volley_offers_hit_protection_for_each_hit(melee, dice):
    melee.put(replace(melee.ada, hp=1))
    second = melee.put(DragonFactory())
    dice(3, 2)
    melee.gm.do("fantasy.volley", who=[melee.dragon, second], targets=melee.ada)
    assert "Spend 1 of 1 HP" in melee.ann.sees()
    melee.ann.do("fantasy.answer_hit", question=question(melee), spend=True)
    assert not melee.table.all(Question)  # with no HP left, the second hit needs no answer
    assert (melee.now(melee.ada).hp, melee.now(melee.ada).wounds) == (0, 2)


def test_hits_that_waited_on_hit_protection_spare_someone_whom_the_first_has_downed(melee, dice):
    melee.put(replace(melee.ada, hp=1, wounds=0, marks=(Mark(stat=Stat.STR),)))
    second = melee.put(DragonFactory())
    dice(3, 2, 1)
    melee.gm.do("fantasy.volley", who=[melee.dragon, second], targets=melee.ada)
    assert "17% to be Downed" in melee.ann.sees()
    melee.ann.do("fantasy.answer_hit", question=question(melee), spend=False)
    assert "A hit for 2 passes over" in melee.bob.sees()
    assert (melee.now(melee.ada).condition, melee.now(melee.ada).dead) == (Condition.DOWNED, False)
    dice(2)
    melee.gm.do("fantasy.attack", who=second, target=melee.ada)
    melee.ann.do("fantasy.answer_hit", question=question(melee), spend=False)
    assert melee.now(melee.ada).dead


def test_a_volley_does_not_finish_off_someone_it_has_downed(melee, dice):
    melee.put(replace(melee.ada, wounds=0, marks=(Mark(stat=Stat.STR),)))
    second = melee.put(DragonFactory())
    dice(3, 1)
    melee.gm.do("fantasy.volley", who=[melee.dragon, second], targets=melee.ada)
    assert (melee.now(melee.ada).condition, melee.now(melee.ada).dead) == (Condition.DOWNED, False)


@pytest.fixture
def fading(melee):
    """Ada fell in round 1, and it is now her turn in round 2."""
    melee.gm.do("fantasy.down", sheet=melee.ada)
    melee.end_turns()
    melee.end_turns()
    return melee


def test_a_fatal_turn_ends_only_after_its_warning_and_death_can_be_undone(fading):
    assert "Ada dies when their turn ends" in fading.bob.sees()
    assert fading.ann.refused("encounter.end_turn", who=fading.ada, round=2)["code"] == "unwarned"
    assert fading.ann.refused("encounter.flee", who=fading.ada)["code"] == "cannot_flee"
    fading.end_turns(warned=fading.ada)
    assert "Ada" in fading.bob.sees("graveyard/")
    fading.undo()
    assert (fading.now(fading.ada).dead, fading.waiting) == (False, ["Ada", "Bram"])


def test_an_ally_stabilises_and_the_gm_wakes(fading, dice):
    assert "45% to succeed" in fading.bob.sees(f"show/stabilise?patient={fading.ada.id}")
    dice(12)
    fading.bob.do("fantasy.stabilise", helper=fading.bram, patient=fading.ada)
    assert fading.waiting == ["Bram"]
    fading.gm.do("fantasy.wake", sheet=fading.ada)
    assert fading.now(fading.ada).condition is Condition.STANDING


def test_outside_a_fight_the_gm_says_when_time_is_up(fantasy):
    ada = fantasy.put(SoldierFactory(condition=Condition.DOWNED), owner=fantasy.ann)
    assert "Time is up" in fantasy.gm.sees()
    fantasy.gm.do("fantasy.time_is_up", sheet=ada)
    assert fantasy.now(ada).dead
    fantasy.gm.do("fantasy.raise", sheet=ada)
    assert fantasy.now(ada).in_play


def test_the_gm_harms_and_heals_several_but_not_the_deprived(melee, dice):
    melee.put(replace(melee.bram, hunger=Want(7, True)))
    assert "Bram" in melee.gm.sees(f"show/harm?who={melee.ada.id}")
    dice(2)
    melee.gm.do("fantasy.damage", who=[melee.ada, melee.bram], dice=1, amount=1, cause="The roof")
    melee.gm.do("fantasy.heal", who=[melee.ada, melee.bram], amount=99)
    assert (melee.now(melee.ada).wounds, melee.now(melee.bram).wounds) == (4, 1)


def test_a_player_runs_their_retainer(melee, dice):
    hound = melee.put(DragonFactory(name="Hound"))
    melee.gm.do("fantasy.npc.employ", npc=hound, employer=melee.ada)
    melee.ann.do("encounter.join", who=hound)
    assert melee.waiting == ["Ada", "Bram", "Hound"]
    assert "Breath" not in melee.ann.sees(f"show/attack?who={hound.id}") + melee.ann.sees(
        f"?sheet={hound.id}"
    )
    assert melee.bob.refused("fantasy.attack", who=hound, target=melee.dragon)["code"] == "not_yours"
    dice(6)
    melee.ann.do("fantasy.attack", who=hound, target=melee.dragon)
    melee.ann.do("fantasy.choose_trait", question=question(melee), trait="unknown")
    assert melee.now(melee.dragon).traits[2].struck


def test_a_full_sheet_fights_as_an_npc_and_keeps_its_numbers_secret(melee, dice):
    rival = melee.put(SoldierFactory(name="Rival", wounds_die=77, wounds=77))
    melee.gm.do("fantasy.npc.field_sheet", sheet=rival, npc=True)
    melee.gm.do("encounter.bring", who=rival)
    dice(3)
    melee.ann.do("fantasy.attack", who=melee.ada, target=rival)
    assert "Wounds <b>74</b>" in melee.gm.sees()
    page = melee.ann.sees(f"?sheet={rival.id}")
    assert ("74 Wounds" in page, f"figure-{rival.id}" in page, "Attack Rival" in page) == (False, False, True)


def test_a_foe_made_on_the_spot_can_be_kept_in_the_library(fantasy):
    assert "Start the fight" in fantasy.gm.sees("show/new-npc")
    made = {"name": "Zealot", "traits": "Loud, Barefoot", "hidden_traits": "Doubts", "shelved": True}
    fantasy.gm.do("fantasy.new_npc", count=2, **made)
    assert [(npc.name, len(npc.traits)) for npc in fantasy.table.all(Npc)] == [
        ("Zealot 1", 3),
        ("Zealot 2", 3),
    ]
    assert "Zealot" in fantasy.gm.sees("show/pick?shelf=monsters&q=zeal")
    assert "All attack" in fantasy.gm.sees("show/several-foes")
