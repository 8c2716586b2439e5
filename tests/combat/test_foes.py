from dataclasses import replace

import pytest

from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.plans import Plan
from combat import scene

WOLF = "monsters:wolf"


def names(group):
    return [npc.name for npc in group.table.all(Npc)]


def test_one_choice_from_the_library_starts_a_fight_and_undo_takes_it_all_back(fantasy):
    fantasy.gm.do("encounter.add", entry=WOLF, count=3)
    assert (names(fantasy), scene.current(fantasy.table).round) == (["Wolf 1", "Wolf 2", "Wolf 3"], 1)
    fantasy.undo()
    assert (names(fantasy), scene.current(fantasy.table)) == ([], None)


def test_hidden_foes_change_nothing_on_a_players_page_and_are_numbered_when_shown(melee):
    melee.gm.do("encounter.add", entry=WOLF)
    before = melee.ann.sees()
    melee.gm.do("encounter.add", entry=WOLF, count=2, hidden=True)
    lurker = melee.table.all(Npc)[-1]
    melee.gm.do("fantasy.damage", who=lurker, amount=1)
    melee.gm.do("encounter.keep", who=lurker, keep=True)
    assert melee.ann.sees() == before
    assert melee.ann.refused("fantasy.attack", who=melee.ada, target=lurker)["code"] == "gone"
    assert melee.ann.client.get(f"{melee.ann.url}show/attack?at={lurker.id}").status_code == 404
    melee.gm.do("encounter.show", who=lurker)
    assert "Wolf 2" in melee.ann.sees()
    assert "Wolf (" not in melee.ann.sees()


def test_passing_foes_leave_with_the_fight_and_recurring_ones_keep_their_harm(melee):
    melee.gm.do("encounter.add", entry=WOLF, count=2)
    melee.gm.do("encounter.keep", who=melee.table.all(Npc)[-1], keep=True)
    melee.gm.do("fantasy.damage", who=melee.dragon, amount=2)
    melee.gm.do("encounter.end")
    assert (names(melee), melee.now(melee.dragon).wounds) == (["Dragon", "Wolf 2"], 1)
    assert "Wolf 2" in melee.gm.sees("encounters/")


def test_the_fallen_can_be_cleared(melee):
    melee.gm.do("encounter.add", entry=WOLF)
    wolf = melee.table.all(Npc)[-1]
    melee.gm.do("fantasy.npc.defeat", npc=wolf)
    assert f'encounter.remove?who={wolf.id}">Clear the fallen' in melee.gm.sees()
    melee.gm.do("encounter.remove", who=wolf)
    assert names(melee) == ["Dragon"]


def test_too_many_foes_are_refused_whole(melee):
    assert "20 at most" in melee.gm.refused("encounter.add", entry=WOLF, count=21)["refusal"]
    for _ in range(2):
        melee.gm.do("encounter.add", entry=WOLF, count=20)
    assert melee.gm.refused("encounter.add", entry=WOLF, count=20)["code"] == "crowded"
    assert len(names(melee)) == 41


@pytest.fixture
def plan(fantasy):
    fantasy.gm.do("plan.new", name="Vampire ambush")
    (plan,) = fantasy.table.all(Plan)
    fantasy.gm.do("plan.add", plan=plan, entry=WOLF, count=2)
    return fantasy.now(plan)


def test_a_prepared_encounter_is_secret_and_can_be_used_again(fantasy, plan):
    assert "Vampire ambush" in fantasy.gm.sees("encounters/")
    assert fantasy.ann.client.get(f"{fantasy.ann.url}encounters/").status_code == 404
    assert "Wolf" not in fantasy.ann.sees()
    fantasy.gm.do("plan.start", plan=plan)
    fantasy.gm.do("plan.start", plan=plan)
    assert (names(fantasy), fantasy.now(plan)) == ([f"Wolf {n}" for n in (1, 2, 3, 4)], plan)
    assert "Vampire" not in fantasy.ann.sees()


def test_a_prepared_encounter_brings_a_recurring_npc_as_it_stands(fantasy, plan):
    fantasy.gm.do("encounter.introduce", entry="monsters:ogre")
    (ogre,) = fantasy.table.all(Npc)
    fantasy.gm.do("plan.add_recurring", plan=plan, who=ogre)
    fantasy.gm.do("plan.hide", plan=plan, line=plan.lines[0].id, hidden=True)
    fantasy.put(replace(ogre, wounds_lost=2))
    fantasy.gm.do("plan.start", plan=plan)
    assert [(npc.hidden, npc.wounds_lost) for npc in fantasy.table.all(Npc)] == [(False, 2), *[(True, 0)] * 2]


def test_a_prepared_encounter_says_which_foe_has_been_deleted(fantasy, plan):
    fantasy.gm.do("encounter.introduce", entry="monsters:ogre")
    (ogre,) = fantasy.table.all(Npc)
    fantasy.gm.do("plan.add_recurring", plan=plan, who=ogre)
    fantasy.gm.do("figure.delete", figure=ogre)
    assert ogre.name in fantasy.gm.refused("plan.start", plan=plan)["refusal"]
