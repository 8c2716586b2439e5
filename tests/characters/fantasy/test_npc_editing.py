import pytest

from blackletter.rules.fantasy.npcs import Npc
from tests.rules.fantasy.fighters import DragonFactory, SoldierFactory


@pytest.fixture
def dragon(fantasy):
    return fantasy.put(DragonFactory())


def test_numbers_stay_in_range(fantasy, dragon):
    assert (
        fantasy.gm.refused("fantasy.npc.number", npc=dragon, number="wounds", by=99)["code"] == "out_of_range"
    )
    for number, by in (("wounds", -1), ("max_wounds", 2), ("armour", 1)):
        fantasy.gm.do("fantasy.npc.number", npc=dragon, number=number, by=by)
    after = fantasy.now(dragon)
    assert (after.wounds, after.max_wounds, after.armour) == (4, 5, 3)


def test_work_on_secrets_never_reaches_a_player_and_a_reveal_can_be_undone(fantasy, dragon):
    before = fantasy.ann.sees()
    fantasy.gm.do("fantasy.npc.add_trait", npc=dragon, name="Vain", hidden=True)
    vain = fantasy.now(dragon).traits[-1]
    fantasy.gm.do("fantasy.npc.add_attack", npc=dragon, name="Sneer", trait=vain)
    fantasy.gm.do("fantasy.npc.trait_armour", npc=dragon, trait=vain, by=1)
    fantasy.gm.do("fantasy.npc.tactics", npc=dragon, text="Flatter it", was="")
    fantasy.gm.do("fantasy.npc.remove_attack", npc=dragon, attack="claws")
    assert fantasy.ann.sees() == before
    assert all(word in fantasy.gm.sees(f"?sheet={dragon.id}") for word in ("Sneer", "Flatter it"))
    fantasy.gm.do("fantasy.npc.hide_trait", npc=dragon, trait=vain, hidden=False)
    assert "Vain" in fantasy.ann.sees()
    fantasy.undo()
    assert "Vain" not in fantasy.ann.sees()


def test_striking_every_trait_defeats_it_until_it_recovers(fantasy, dragon):
    for trait in dragon.traits:
        fantasy.gm.do("fantasy.npc.strike", npc=dragon, trait=trait)
    assert "Defeated" in fantasy.ann.sees()
    fantasy.gm.do("fantasy.npc.recover", npc=dragon)
    assert not fantasy.now(dragon).defeated


def test_a_player_edits_only_their_own_retainer_and_only_what_they_can_see(fantasy, dragon):
    assert fantasy.ann.refused("fantasy.npc.strike", npc=dragon, trait="wings")["code"] == "not_yours"
    fantasy.gm.do("fantasy.npc.employ", npc=dragon, employer=fantasy.put(SoldierFactory(), owner=fantasy.ann))
    fantasy.ann.do("fantasy.npc.name_trait", npc=dragon, trait="wings", text="Lame", was="Winged")
    assert "Lame" in fantasy.bob.sees(f"?sheet={dragon.id}")
    assert (
        fantasy.ann.refused("fantasy.npc.remove_trait", npc=dragon, trait="fire")["code"] == "no_such_trait"
    )


def test_a_hired_retainer_is_played_by_their_employers_player(fantasy):
    ada = fantasy.put(SoldierFactory(), owner=fantasy.ann)
    assert "fantasy.npc.hire" in fantasy.gm.sees(f"show/hire?employer={ada.id}")
    fantasy.gm.do("fantasy.npc.hire", employer=ada, entry="retainers:porter")
    (porter,) = fantasy.table.all(Npc)
    assert (porter.employer, fantasy.table.owner(porter.id).name) == (ada.id, "Ann")
