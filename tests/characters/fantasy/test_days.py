"""Time and sessions, as the GM passes them."""

from blackletter.rules.calendar import Calendar
from blackletter.rules.fantasy.sheet import Learning, Mark, Skill, Want
from blackletter.rules.fantasy.stats import Stat
from tests.rules.fantasy.sheets import ItemFactory, someone


def test_days_pass_for_the_party_with_one_exception_and_are_undone_together(fantasy, dice):
    sleeper = someone(
        ItemFactory(rations=True),
        wounds=1,
        marks=(Mark(stat=Stat.STR, age=6),),
        skills=[Skill.COMBAT_VETERAN],
        learning=(Learning(name="Law", days_left=2),),
    )
    watchman, away = someone(), someone(absent=True)
    fantasy.put(sleeper, watchman, away, owner=fantasy.ann)
    assert "3 rations" in fantasy.gm.sees("show/pass-time")
    dice(1, 2)
    exceptions = {"own_food": ["", "provided"], "own_sleep": ["", "false"], "own_rushing": ["", ""]}
    fantasy.gm.do("fantasy.pass_days", day=1, days=2, who=[sleeper, watchman], **exceptions)
    rested = fantasy.now(sleeper)
    assert (rested.wounds, rested.hp, rested.marks, rested.items[0].uses) == (4, 2, (), 1)
    assert (fantasy.now(watchman).hunger.days, fantasy.now(watchman).fatigue.days) == (0, 2)
    assert fantasy.now(away) == away
    assert "Day 3" in fantasy.bob.sees()
    assert fantasy.gm.refused("fantasy.pass_days", day=1)["code"] == "stale"
    fantasy.undo()
    assert (fantasy.now(sleeper), fantasy.table.one(Calendar).day) == (sleeper, 1)


def test_the_calendar_stops_on_the_day_that_someone_goes_down(fantasy, dice):
    fantasy.put(someone(wounds=0, hunger=Want(6)), owner=fantasy.ann)
    dice(1, 4, 1, 4)
    fantasy.gm.do("fantasy.pass_days", day=1, days=30)
    assert fantasy.table.one(Calendar).day == 4
    assert "Time stops after 3 of 30 days" in fantasy.ann.sees()


def test_only_the_gm_keeps_the_calendar(fantasy):
    assert fantasy.ann.post("fantasy.pass_days", day=1).status_code == 404
    assert fantasy.gm.refused("fantasy.pass_days", day=1, days=10**6)["refusal"] == "Days can be 365 at most."
    fantasy.gm.do("calendar.correct", day=40)
    assert "Day 40" in fantasy.ann.sees()


def test_the_end_of_a_session_gives_xp_to_the_party_that_lived(fantasy):
    sheets = someone(), someone(absent=True), someone(dead=True), someone(npc=True)
    fantasy.put(*sheets)
    fantasy.gm.do("session.start")
    fantasy.gm.do("session.end")
    assert [fantasy.now(sheet).xp for sheet in sheets] == [1, 0, 0, 0]


def test_a_night_that_heals_nothing_says_why(fantasy):
    fantasy.put(someone(*ItemFactory.build_batch(7), wounds=1), owner=fantasy.ann)
    fantasy.gm.do("fantasy.pass_days", day=1, days=2, food="provided")
    assert "rest restores nothing" in fantasy.ann.sees()
