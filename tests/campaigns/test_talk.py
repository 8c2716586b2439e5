import re

import pytest

from blackletter.rules.outcome import PUBLIC
from campaigns.wording import worded


def heard_by(group, words):
    return {name for name in ("gm", "ann", "bob") if words in getattr(group, name).sees()}


def test_chat_stays_text_and_outside_undo(fantasy):
    fantasy.ann.do("talk", message="<b>Hail</b>")
    assert heard_by(fantasy, "&lt;b&gt;Hail") == {"gm", "ann", "bob"}
    assert fantasy.table.recent[-1].standing == "fixed"


@pytest.mark.parametrize("fields", [{"message": "/r 2d6kh+1"}, {"message": "2d6kh+1", "roll": 1}])
def test_a_roll_shows_how_it_was_read(fantasy, dice, fields):
    dice(2, 5)
    fantasy.ann.do("talk", **fields)
    entry = fantasy.table.recent[-1]
    assert (entry.facts[0]["data"]["total"], entry.audience, entry.standing) == (6, [*PUBLIC], "fixed")
    assert "2d6 (keep the highest) + 1" in fantasy.bob.sees()


@pytest.mark.parametrize(
    ("message", "to", "hearers"),
    [
        ("/w bob marker", "", {"ann", "bob"}),
        ("/W GM marker", "", {"ann", "gm"}),
        ("/w Gréta: marker", "", {"ann", "gm"}),
        ("marker", "gm", {"ann", "gm"}),
        ("/gmroll d6 marker", "", {"ann", "gm"}),
        ("/r d6 marker", "gm", {"ann", "gm"}),
        ("/w Bob /r d6 marker", "", {"ann", "bob"}),
    ],
)
def test_secrets_reach_only_those_named(fantasy, message, to, hearers):
    fantasy.ann.do("talk", message=message, to=to)
    assert heard_by(fantasy, "marker") == hearers


def test_a_whisper_is_never_sent_on_a_guess(fantasy):
    fantasy.change_seat(fantasy.ann, name="Bob Tall")
    fantasy.change_seat(fantasy.bob, name="Bob Short")
    assert fantasy.gm.refused("talk", message="/w bob marker")["code"] == "ambiguous"
    fantasy.gm.do("talk", message="/w bob short marker")
    assert heard_by(fantasy, "marker") == {"gm", "bob"}


def test_what_is_not_understood_gets_a_message_and_no_log_line(fantasy):
    cases = {
        "/dance": "command",
        "/r 2d6+": "unfinished",
        "/w Cy hi": "nobody",
        "/w Bob": "empty",
        " ": "empty",
    }
    for message, code in (cases | {"x" * 2001: "invalid"}).items():
        assert fantasy.ann.refused("talk", message=message)["code"] == code
    assert fantasy.ann.refused("talk", message="hi", to="someone-gone")["code"] == "nobody"
    assert not fantasy.table.recent


def test_a_secret_roll_of_real_dice_shows_others_nothing(fantasy):
    fantasy.change_seat(fantasy.ann, real_dice=True)
    before = fantasy.bob.sees()
    fantasy.ann.do("talk", message="/gmroll d6 marker")
    assert "a free roll" in fantasy.ann.sees()
    assert fantasy.bob.sees() == before


@pytest.mark.parametrize(("roller", "awaited"), [("ann", True), ("gm", False)])
def test_the_table_is_told_when_it_waits_for_a_players_open_dice(fantasy, roller, awaited):
    person = getattr(fantasy, roller)
    fantasy.change_seat(person, real_dice=True)
    person.do("talk", message="/r d6")
    assert ("to roll their own dice" in fantasy.bob.sees()) == awaited


@pytest.mark.parametrize(
    ("message", "shown"),
    [
        ("/r (2d6kh+1)*2", "(d6: 2, dropped d6: 5 + 1) × 2 = 12"),
        ("/r d6[3] - d8[<i>]", "d6: 2 [3] − d8: 5 [&lt;i&gt;] = -3"),
        ("/r {d6,d8}kh", "{d6: 2, dropped, d8: 5} = 5"),
    ],
)
def test_a_roll_shows_its_whole_sum_with_the_dice_in_place(fantasy, dice, message, shown):
    dice(2, 5)
    fantasy.ann.do("talk", message=message)
    drawn = (
        str(worded(fantasy.table.recent[-1].facts[0])).partition("<div>")[2].replace("</svg><svg", " <svg")
    )
    assert re.sub(r'<svg[^>]*aria-label="(.+?)">|<text.*?</text>|<.*?>', r"\1", drawn) == shown


def test_an_address_in_chat_is_a_link(fantasy):
    fantasy.ann.do("talk", message='See https://example.org/map?a="b')
    assert '<a href="https://example.org/map?a=&#34;b" rel="noopener noreferrer"' in fantasy.bob.sees()
