from blackletter.rules.calendar import Calendar
from blackletter.rules.lifedice.body import Part, Severity, Wound
from blackletter.rules.lifedice.card import Addiction, Card, Today
from blackletter.rules.lifedice.dawn import Hardship
from tests.rules.lifedice.cards import card

WOUNDS = (Wound(part=Part.LEFT_LEG), Wound(part=Part.HEAD, severity=Severity.SAVAGED, days_left=14))


def well(who, **fields):
    return {"day": 1, "cards": who, "slept": who, "greeted": who, "breakfast": who} | fields


def test_the_gm_corrects_the_day_and_no_time_passes(lifedice):
    ash = lifedice.put(card(wounds=WOUNDS), owner=lifedice.ann)
    lifedice.gm.do("calendar.correct", day=40)
    assert "it is day 40, not day 1" in lifedice.ann.sees()
    assert lifedice.now(ash) == ash
    assert lifedice.gm.refused("calendar.correct", day=0)["code"] == "no_such_day"
    assert lifedice.ann.post("calendar.correct", day=2).status_code == 404
    lifedice.undo()
    assert lifedice.table.one(Calendar).day == 1


def test_a_week_passes_as_seven_dawns(lifedice):
    hooked = card(wounds=WOUNDS, addictions=(Addiction(name="Gin", fed=True),), today=Today())
    ash = lifedice.put(hooked, owner=lifedice.ann)
    lifedice.gm.do("lifedice.dawn", **well(ash, dawns=7))
    now = lifedice.now(ash)
    assert lifedice.table.one(Calendar).day == 8
    assert [(wound.part, wound.days_left) for wound in now.wounds] == [(Part.HEAD, 7)]
    assert (len(now.needs), len(now.dice)) == (6, 3)
    assert [asked.condition for asked in lifedice.table.all(Hardship)] == ["starving"]  # for the first day
    assert "left leg has healed" in lifedice.bob.sees()
    lifedice.undo()
    assert lifedice.now(ash) == ash


def test_days_of_hardship_go_one_at_a_time(lifedice):
    ash = lifedice.put(card(), owner=lifedice.ann)
    assert lifedice.gm.refused("lifedice.dawn", **well(ash, dawns=2, slept=[]))["code"] == "hard_days"


def test_new_characters_are_not_mistaken_for_each_other_or_for_the_defeated(lifedice):
    for _ in range(8):
        lifedice.ann.do("lifedice.random")
    cards = lifedice.table.all(Card)
    assert len({one.name.split()[0] for one in cards}) == len({one.boasts[0].text for one in cards}) == 8
    assert "no longer Defeated" not in lifedice.gm.sees()
