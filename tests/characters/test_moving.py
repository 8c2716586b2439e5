import pytest

from blackletter.rules.outcome import Refusal
from campaigns.state.loading import load
from characters.moving import move_character
from tests.factories import SeatFactory
from tests.rules.fantasy.sheets import SheetFactory


def test_a_character_moves_whole_and_undo_stops_there(fantasy):
    odo = fantasy.put(SheetFactory(), owner=fantasy.ann)
    fantasy.gm.do("session.start")
    started = fantasy.table.recent[-1].key
    elsewhere = SeatFactory(user=fantasy.ann.seat.user)
    move_character(figure_id=odo.id, source=fantasy.ann.seat, target=elsewhere)
    there = load(elsewhere.campaign_id)
    assert (there.pieces[odo.id].thing, there.owner(odo.id).id) == (odo, elsewhere.id)
    assert fantasy.now(odo) is None
    assert fantasy.gm.refused("restore", thing=odo)["code"] == "gone"
    assert fantasy.gm.refused("undo", entry=started)["code"] == "out_of_date"


def test_it_moves_only_for_its_player_and_within_its_game(fantasy):
    odo = fantasy.put(SheetFactory(), owner=fantasy.ann)
    for person, game, code in [
        (fantasy.bob, "blackletter", "gone"),
        (fantasy.ann, "life-dice", "other_game"),
    ]:
        target = SeatFactory(user=person.seat.user, campaign__game=game)
        with pytest.raises(Refusal) as refusal:
            move_character(figure_id=odo.id, source=person.seat, target=target)
        assert refusal.value.code == code
    assert fantasy.now(odo) == odo
