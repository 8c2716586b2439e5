import html
import re
from urllib.parse import urlencode

from blackletter.rules.lifedice.stakes import Call, Worst
from blackletter.rules.things import Question
from tests.rules.lifedice.cards import card, shown

USUAL = {"uncertainty": "flesh", "consequence": "mind"}


def tray(person, who, **params):
    page = person.sees("show/lifedice.tray?" + urlencode({"card": who.id, **params}))
    fields = {
        name: html.unescape(value) for name, value in re.findall(r'"hidden" name="(\w+)" value="(.*?)"', page)
    }
    pools = dict(re.findall(r'"radio" name="(\w+)" value="(\w+)" checked', page))
    return page, fields | pools


def test_the_tray_offers_a_placing_that_can_be_rolled_as_it_is(lifedice, dice):
    who = lifedice.put(card("S3 M3 F5 F2", flesh=4), owner=lifedice.ann)
    page, fields = tray(lifedice.ann, who, start="flesh")
    assert "Every stake won: <b>22%" in page
    dice(3, 6)
    lifedice.ann.do("lifedice.test", card=who, what="<Leap>", **fields)
    assert shown(lifedice.now(who).dice) == "S3 M3 F6 F3"
    seen = lifedice.bob.sees()
    assert all(words in seen for words in ("Uncertainty won", "Consequence lost", "&lt;Leap&gt;"))
    lifedice.undo()
    assert lifedice.now(who) == who


def test_a_test_can_be_rolled_with_real_dice(lifedice):
    who = lifedice.put(card("S3 M3 F3"), owner=lifedice.ann)
    lifedice.change_seat(lifedice.ann, real_dice=True)
    _, mind, flesh = who.dice
    lifedice.ann.do("lifedice.test", card=who, uncertainty_dice=flesh, consequence_dice=mind, **USUAL)
    assert "Uncertainty (Flesh die), then Consequence (Mind die)" in lifedice.ann.sees()
    lifedice.ann.do("dice.type", question=lifedice.table.all(Question)[0], faces=[6, 2])
    assert shown(lifedice.now(who).dice) == "S3 M2 F6"


def test_a_tap_moves_a_die_and_a_new_pool_brings_its_own(lifedice):
    who = lifedice.put(card("S3 M3 F2", spite=2), owner=lifedice.ann)
    (_, mind, flesh), spite = [die.id for die in who.dice], who.liver[0].id
    _, fields = tray(lifedice.ann, who, start="flesh")
    _, fields = tray(lifedice.ann, who, **fields, redrawn=1, on="uncertainty", tap=spite)
    assert fields["uncertainty_dice"] == f"{flesh} {spite}"
    _, fields = tray(lifedice.ann, who, **fields | {"uncertainty": "mind"}, redrawn=1)
    assert fields["uncertainty_dice"] == f"{mind} {spite}"
    _, fields = tray(lifedice.ann, who, **fields, redrawn=1, on="uncertainty", tap=spite)
    assert fields["uncertainty_dice"] == mind


def test_an_impossible_test_is_refused_and_costs_nothing(lifedice):
    who = lifedice.put(card(spite=1), owner=lifedice.ann)
    spent = {"card": who, "uncertainty_dice": who.liver[0].id}
    for person, fields, code in [
        (lifedice.ann, USUAL | {"consequence_dice": "gone"}, "not_there"),
        (lifedice.ann, {"uncertainty": "flesh"}, "too_few_stakes"),
        (lifedice.ann, USUAL | {"time": "spleen"}, "invalid"),
        (lifedice.bob, USUAL, "not_yours"),
    ]:
        assert person.refused("lifedice.test", **spent, **fields)["code"] == code
    assert lifedice.now(who) == who
    assert lifedice.bob.client.get(f"{lifedice.bob.url}show/lifedice.tray?card={who.id}").status_code == 404


def test_the_gm_calls_for_a_test_and_snake_eyes_comes_back_to_them(lifedice, dice):
    ann, bob = lifedice.put(card(), owner=lifedice.ann), lifedice.put(card(), owner=lifedice.bob)
    lifedice.gm.do("lifedice.call", cards=[ann, bob], what="The bridge", long_odds=True, **USUAL)
    first, second = lifedice.table.all(Call)
    assert f"A Test for {ann.name}, at Long Odds" in lifedice.ann.sees()
    assert lifedice.ann.refused("lifedice.answer_call", question=second, **USUAL)["code"] == "gone"
    dice(1, 1)
    lifedice.ann.do("lifedice.answer_call", question=first, **tray(lifedice.ann, ann, call=first.id)[1])
    assert len(lifedice.now(ann).liver) == 1
    assert f"Snake eyes for {ann.name}" in lifedice.gm.sees()
    lifedice.gm.do("lifedice.worst", question=lifedice.table.all(Worst)[0], text="It was a troll")
    assert "It was a troll" in lifedice.bob.sees()


def test_a_secret_test_leaves_a_players_page_exactly_as_it_was(lifedice):
    who = lifedice.put(card(), owner=lifedice.ann)
    before = lifedice.ann.sees()
    lifedice.gm.do("lifedice.call", cards=[who], what="Notice the knife", secret=True, **USUAL)
    assert "Notice the knife" in lifedice.gm.sees()
    assert lifedice.ann.sees() == before


def test_questions_for_the_gm_go_when_their_character_does(lifedice, dice):
    who = lifedice.put(card(), owner=lifedice.ann)
    dice(1, 1)
    lifedice.ann.do("lifedice.test", card=who, **USUAL)
    lifedice.ann.do("lifedice.insult", card=who)
    assert len(lifedice.table.all(Question)) == 2
    lifedice.ann.do("figure.delete", figure=who)
    assert lifedice.table.all(Question) == []
    assert "Snake eyes for" not in lifedice.gm.sees()
