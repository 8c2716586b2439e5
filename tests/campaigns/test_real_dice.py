import pytest

from blackletter.rules.fantasy.stats import Stat
from campaigns.pipeline.real_dice import RealDice
from tests.rules.fantasy.sheets import SheetFactory


@pytest.fixture
def odo(fantasy):
    fantasy.change_seat(fantasy.ann, real_dice=True)
    return fantasy.put(SheetFactory(), owner=fantasy.ann)


def asked(group):
    (question,) = group.table.all(RealDice)
    return question


def test_each_roll_is_asked_for_and_the_whole_is_one_entry(fantasy, odo):
    fantasy.ann.do("fantasy.test", sheet=odo, stat=Stat.STR, shift=2)
    assert "Roll 1d20" in fantasy.ann.sees()
    assert "Roll 1d20" not in fantasy.bob.sees()
    fantasy.ann.do("dice.type", question=asked(fantasy), faces=[14])
    assert fantasy.table.recent == ()
    fantasy.ann.do("dice.type", question=asked(fantasy), faces=[2, 3])
    (entry,) = fantasy.table.recent
    assert "<span>real dice</span>" in fantasy.bob.sees()
    assert "17" in str(entry.facts)
    fantasy.undo()
    assert fantasy.table.all(RealDice) == []


def test_an_impossible_face_is_refused_and_the_question_stays(fantasy, odo):
    fantasy.ann.do("fantasy.test", sheet=odo, stat=Stat.STR)
    assert (
        "cannot show 21" in fantasy.ann.refused("dice.type", question=asked(fantasy), faces=[21])["refusal"]
    )
    assert fantasy.ann.refused("fantasy.test", sheet=odo, stat=Stat.STR)["code"] == "waiting"
    assert fantasy.bob.refused("dice.type", question=asked(fantasy), faces=[20])["code"] == "gone"


def test_the_server_can_roll_instead(fantasy, odo):
    fantasy.ann.do("fantasy.test", sheet=odo, stat=Stat.STR)
    fantasy.gm.do("dice.leave", question=asked(fantasy))
    (entry,) = fantasy.table.recent
    assert (entry.actor, entry.rolled, entry.real_dice) == ("Ann", True, False)


def test_the_question_lapses_with_its_subject(fantasy, odo):
    fantasy.ann.do("fantasy.test", sheet=odo, stat=Stat.STR)
    fantasy.gm.do("figure.delete", figure=odo)
    assert fantasy.table.all(RealDice) == []
    assert "lapsed" in fantasy.ann.sees()
