import pytest

from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.fantasy.traits import WhichTrait
from campaigns.pipeline.changes import merged
from tests.rules.fantasy.sheets import SheetFactory


@pytest.fixture
def odo(fantasy):
    return fantasy.put(SheetFactory(name="Odo"), owner=fantasy.ann)


def last(group):
    return group.table.recent[-1].key


def test_typed_text_survives_undo_and_redo(fantasy, odo):
    fantasy.ann.do("figure.absence", figure=odo, absent=True)
    fantasy.ann.do("figure.notes", figure=odo, text="Owes the miller", was="")
    fantasy.undo()
    assert (fantasy.now(odo).absent, fantasy.now(odo).notes) == (False, "Owes the miller")
    assert "undone by Greta" in fantasy.bob.sees()
    fantasy.redo()
    assert (fantasy.now(odo).absent, fantasy.now(odo).notes) == (True, "Owes the miller")


def test_list_members_are_matched_by_id():
    after = [{"id": "a", "name": "Axe", "uses": 1}, {"id": "b", "name": "Bell"}]
    before = [{"id": "a", "name": "Axe", "uses": 2}]
    current = [{"id": "a", "name": "Biter", "uses": 1}, {"id": "b", "name": "Bell"}, {"id": "c"}]
    assert merged(after, before, current) == [{"id": "a", "name": "Biter", "uses": 2}, {"id": "c"}]


def test_undoing_a_deletion_gives_it_back_to_its_player(fantasy, odo):
    fantasy.gm.do("figure.delete", figure=odo)
    fantasy.undo()
    assert fantasy.now(odo) == odo
    assert fantasy.table.owner(odo.id).name == "Ann"


def test_a_new_action_ends_redo(fantasy, odo):
    fantasy.ann.do("figure.absence", figure=odo, absent=True)
    undone = last(fantasy)
    fantasy.undo()
    fantasy.gm.do("session.start")
    assert fantasy.gm.refused("redo", entry=undone)["code"] == "out_of_date"


def test_a_second_tap_on_undo_does_not_undo_more(fantasy, odo):
    fantasy.gm.do("session.start")
    fantasy.ann.do("figure.absence", figure=odo, absent=True)
    entry = last(fantasy)
    fantasy.gm.do("undo", entry=entry)
    assert fantasy.gm.refused("undo", entry=entry)["code"] == "out_of_date"


def test_a_player_takes_back_what_nothing_has_built_on(fantasy, odo):
    fantasy.ann.do("figure.absence", figure=odo, absent=True)
    entry = last(fantasy)
    fantasy.gm.do("session.start")
    assert fantasy.bob.refused("take_back", entry=entry)
    fantasy.ann.do("take_back", entry=entry)
    assert not fantasy.now(odo).absent


def test_a_player_cannot_take_back_dice_or_what_was_built_on(fantasy, odo):
    fantasy.ann.do("fantasy.test", sheet=odo, stat="STR")
    assert fantasy.ann.refused("take_back", entry=last(fantasy))
    fantasy.ann.do("figure.absence", figure=odo, absent=True)
    entry = last(fantasy)
    fantasy.gm.do("figure.absence", figure=odo, absent=False)
    assert fantasy.ann.refused("take_back", entry=entry)


def test_undoing_a_reveal_takes_it_out_of_players_logs(fantasy):
    lurker = fantasy.put(SheetFactory(name="Grendel", hidden=True))
    fantasy.gm.do("figure.show", figure=lurker)
    assert "Grendel" in fantasy.ann.sees()
    fantasy.undo()
    assert "Grendel" not in fantasy.ann.sees() + fantasy.ann.sees("chronicle/")
    assert "Grendel" in fantasy.gm.sees("chronicle/")


def test_undoing_a_blow_to_a_hidden_trait_takes_its_name_out_of_the_log(fantasy):
    secret = Trait(name="Hollow", hidden=True)
    foe = fantasy.put(Npc(name="Wyrm", traits=(Trait(name="Winged"), secret)))
    question = fantasy.put(WhichTrait(asks=None, npc=foe.id, involves=(foe.id,)))
    fantasy.gm.do("fantasy.choose_trait", question=question, trait=secret.id)
    assert "Hollow" in fantasy.ann.sees()
    fantasy.undo()
    assert "Hollow" not in fantasy.ann.sees()


def test_a_hidden_foes_trait_cannot_be_named_in_a_proposal(fantasy, odo):
    foe = fantasy.put(Npc(name="Wyrm", hidden=True, traits=(Trait(name="Winged"),)))
    assert fantasy.gm.refused("fantasy.propose", who=odo, target=foe, trait=foe.traits[0])["code"] == "hidden"


def test_a_secret_roll_leaves_a_players_undo_button_where_it_was(fantasy, odo):
    fantasy.ann.do("fantasy.silver", sheet=odo, amount=1)
    before = fantasy.ann.sees()
    fantasy.gm.do("fantasy.test", sheet=odo, stat="STR", secret=True)
    assert "take_back" in before
    assert fantasy.ann.sees() == before
