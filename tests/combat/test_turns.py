from dataclasses import replace

from blackletter.rules.encounter import AFTER, BEFORE
from combat import scene
from tests.rules.fantasy.fighters import DragonFactory, SoldierFactory


def test_a_round_runs_through_its_groups_and_the_next_rolls_the_chaos_die(melee, dice):
    assert 'data-yours="Your turn"' in melee.bob.sees()
    melee.bob.do("encounter.end_turn", who=melee.bram, round=1)
    assert 'data-yours="Your turn"' not in melee.bob.sees()
    melee.ann.do("encounter.end_turn", who=melee.ada, round=1)
    assert melee.waiting == ["Dragon"]
    dice(9)
    melee.end_turns()
    assert (melee.encounter.round, melee.waiting) == (2, ["Ada", "Bram"])
    assert all('class="chaos benediction' in person.sees() for person in (melee.gm, melee.ann))


def test_a_late_tap_or_anothers_turn_is_refused(melee):
    assert melee.ann.refused("encounter.end_turn", who=melee.bram, round=1)["code"] == "not_yours"
    melee.end_turns()
    assert melee.ann.refused("encounter.end_turn", who=melee.ada, round=1)["code"] == "not_their_turn"
    melee.end_turns()
    assert melee.ann.refused("encounter.end_turn", who=melee.ada, round=1)["code"] == "stale_turn"


def test_action_and_move_show_as_spent_and_forbid_nothing(melee, dice):
    dice(1, 1)
    melee.ann.do("encounter.spend", who=melee.ada, what="moved", spent=True, round=1)
    for _ in range(2):
        melee.ann.do("fantasy.attack", who=melee.ada, target=melee.dragon)
    place = melee.encounter.place_of(melee.ada.id)
    assert (place.acted, place.moved) == (True, True)


def test_the_absent_sit_out_and_a_latecomer_tests_as_they_join(fantasy, dice):
    ada = fantasy.put(SoldierFactory(name="Ada", absent=True), owner=fantasy.ann)
    hound = fantasy.put(DragonFactory(employer=ada.id, absent=True), owner=fantasy.ann)
    dice(5, 12)
    fantasy.gm.do("encounter.start")
    fantasy.ann.do("figure.absence", figure=ada, absent=False)
    assert "Ada joins the fight" in fantasy.ann.sees()
    fantasy.ann.do("encounter.join", who=ada)
    encounter = scene.current(fantasy.table)
    assert [(one.id, one.group) for one in encounter.combatants] == [(ada.id, BEFORE), (hound.id, BEFORE)]


def test_the_gm_can_set_the_order(melee):
    melee.gm.do("encounter.regroup", who=melee.ada, group=AFTER)
    assert melee.waiting == ["Bram"]


def test_when_the_last_to_act_flees_the_gm_starts_the_next_round(melee):
    assert melee.gm.refused("encounter.next_round", round=1)["code"] == "round_not_over"
    melee.end_turns()
    melee.gm.do("encounter.flee", who=melee.dragon)
    assert "Next round" in melee.gm.sees()
    melee.gm.do("encounter.next_round", round=1)
    assert melee.waiting == ["Ada", "Bram"]


def test_a_paused_fight_keeps_its_place(melee):
    melee.end_turns()
    melee.gm.do("encounter.pause", paused=True)
    assert melee.gm.refused("encounter.end_turn", who=melee.dragon, round=1)["code"] == "paused"
    melee.gm.do("encounter.pause", paused=False)
    assert melee.waiting == ["Dragon"]


def test_no_turn_waits_on_a_hidden_foe(melee):
    melee.put(replace(melee.dragon, hidden=True))
    melee.end_turns()
    assert (melee.encounter.round, melee.waiting) == (2, ["Ada", "Bram"])


def test_players_cannot_run_the_fight(melee):
    for action in ("encounter.end", "encounter.start", "encounter.add", "plan.new", "fantasy.damage"):
        assert melee.ann.post(action).status_code == 404


def test_a_foe_that_has_acted_is_not_ticked_to_act_with_the_rest(melee):
    melee.end_turns()
    assert f'value="{melee.dragon.id}" checked' in melee.gm.sees("show/several-foes")
    melee.gm.do("encounter.spend", who=melee.dragon, what="acted", spent=True, round=1)
    assert f'value="{melee.dragon.id}" checked' not in melee.gm.sees("show/several-foes")
