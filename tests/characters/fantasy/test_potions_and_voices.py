from dataclasses import replace

import pytest

from blackletter.rules.fantasy.intelligent import Whisper
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.story import Stage
from campaigns.models import Event, Submission
from tests.rules.fantasy.casters import CROWN, CasterFactory


@pytest.fixture
def odo(fantasy):
    return fantasy.put(CasterFactory(name="Odo", wounds=1), owner=fantasy.ann)


def asked(fantasy):
    (question,) = fantasy.table.all(Whisper)
    return question


def take_up(fantasy, odo):
    fantasy.ann.do("fantasy.move_item", sheet=odo, item="crown", place="hands")


def fall_under_its_sway(fantasy, odo, dice):
    take_up(fantasy, odo)
    dice(1, 2, 1)
    fantasy.ann.do("fantasy.wield", question=asked(fantasy), agreed=True)
    fantasy.ann.do("fantasy.reject_idea", sheet=odo, idea=fantasy.now(odo).ideas[0])


def test_a_second_potion_shows_its_odds_and_its_overdose(fantasy, odo, dice):
    fantasy.put(replace(odo, potions_today=1))
    assert "CON: 40%" in fantasy.ann.sees()
    dice(12, 2)
    fantasy.ann.do("fantasy.drink", sheet=odo, item="red")
    assert fantasy.now(odo).wounds == 3
    assert "Your nostrils heal." in fantasy.bob.sees()


def test_the_personality_is_shown_first_and_the_player_may_put_it_away(fantasy, odo):
    take_up(fantasy, odo)
    assert "Tin Crown has a mind of its own" in fantasy.ann.sees()
    assert fantasy.gm.refused("fantasy.wield", question=asked(fantasy), agreed=True)["code"] == "gone"
    fantasy.ann.do("fantasy.wield", question=asked(fantasy), agreed=False)
    assert fantasy.now(odo).item("crown").place is Place.BACKPACK


def test_only_the_player_can_accept_a_goal_and_undo_does_not_take_it_away(fantasy, odo, dice):
    fall_under_its_sway(fantasy, odo, dice)
    for other in (fantasy.gm, fantasy.bob):
        assert other.refused("fantasy.accept_goal", question=asked(fantasy))["code"] == "gone"
    fantasy.ann.do("fantasy.decline_goal", question=asked(fantasy), another=True)
    fantasy.ann.do("fantasy.accept_goal", question=asked(fantasy))
    fantasy.undo()
    (goal,) = fantasy.now(odo).goals
    assert goal.text == "I kneel to no one."
    fantasy.ann.do("fantasy.give_up_goal", sheet=odo, goal=goal)
    assert fantasy.now(odo).goals == ()


def test_declining_a_goal_leaves_no_trace(fantasy, odo, dice):
    fall_under_its_sway(fantasy, odo, dice)
    log = fantasy.table.recent
    fantasy.ann.do("fantasy.decline_goal", question=asked(fantasy))
    assert (fantasy.now(odo).goals, fantasy.table.all(Whisper), fantasy.table.recent) == ((), [], log)


def test_the_gm_writes_for_an_item_that_has_no_lines_of_its_own(fantasy, odo, dice):
    fantasy.put(replace(odo, items=(replace(CROWN, ideas=(), goals=()),)))
    take_up(fantasy, odo)
    dice(1, 2, 1)
    fantasy.ann.do("fantasy.wield", question=asked(fantasy), agreed=True)
    assert "put in Odo’s head" in fantasy.gm.sees()
    assert fantasy.gm.refused("fantasy.plant_ideas", question=asked(fantasy), idea=[""])["code"] == "invalid"
    fantasy.gm.do("fantasy.plant_ideas", question=asked(fantasy), idea=["<b>Reign.", ""])
    (idea,) = fantasy.now(odo).ideas
    fantasy.ann.do("fantasy.reject_idea", sheet=odo, idea=idea)
    assert "What goal or flaw" in fantasy.gm.sees()
    fantasy.gm.do("fantasy.offer_goal", question=asked(fantasy), goal="I will be mayor.")
    page = fantasy.ann.sees()
    assert "I will be mayor." in page and "&lt;b&gt;Reign." in page and "<b>Reign." not in page


def test_anyone_can_switch_the_items_off_unnamed(fantasy, odo, dice):
    fall_under_its_sway(fantasy, odo, dice)
    assert "Switch them off" in fantasy.bob.sees("safety/")
    submissions = Submission.objects.count()
    fantasy.bob.do("fantasy.silence_items")
    event = Event.objects.latest("number")
    assert (event.seat_id, event.actor, Submission.objects.count()) == (None, "", submissions)
    assert (fantasy.now(odo).ideas, fantasy.table.all(Whisper)) == ((), [])
    fantasy.ann.do("fantasy.move_item", sheet=odo, item="crown", place="backpack")
    take_up(fantasy, odo)
    assert fantasy.table.all(Whisper) == []


def test_undo_does_not_switch_them_back_on_and_only_the_gm_can(fantasy, odo, dice):
    take_up(fantasy, odo)
    dice(1, 2)
    fantasy.ann.do("fantasy.wield", question=asked(fantasy), agreed=True)
    fantasy.bob.do("fantasy.silence_items")
    fantasy.undo()
    fantasy.ann.do("fantasy.wield", question=asked(fantasy), agreed=True)
    assert (fantasy.now(odo).ideas, fantasy.table.all(Whisper)) == ((), [])
    assert fantasy.ann.post("fantasy.restore_items").status_code == 404
    fantasy.gm.do("fantasy.restore_items")
    assert "back in play" in fantasy.bob.sees()


def test_an_item_taken_in_hand_before_setting_out_is_tested_for_on_the_road(fantasy):
    copied = CasterFactory(stage=Stage.COPYING, items=(replace(CROWN, place=Place.HANDS),))
    fantasy.put(copied, owner=fantasy.ann)
    fantasy.ann.do("fantasy.finish_copying", sheet=copied)
    assert asked(fantasy).item_name == CROWN.name
