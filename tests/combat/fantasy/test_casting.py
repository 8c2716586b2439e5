from dataclasses import replace

import pytest

from blackletter.rules.encounter import Combatant, Encounter, Side
from blackletter.rules.fantasy.misfires import Explosion
from blackletter.rules.fantasy.sheet import Skill
from blackletter.rules.fantasy.story import Stage
from tests.rules.fantasy.casters import TOAD, CasterFactory, names, skilled
from tests.rules.fantasy.fighters import DragonFactory


@pytest.fixture
def caster(fantasy):
    return fantasy.put(CasterFactory(name="Odo", foreground=(TOAD,)), owner=fantasy.ann)


def start_fight(fantasy, caster, *foes):
    """It is the foes' turn."""
    places = (Combatant(id=caster.id, side=Side.PARTY, group=2), *(Combatant(id=f.id, group=1) for f in foes))
    return fantasy.put(Encounter(round=1, combatants=places), *foes)


def test_recalling_shows_the_turn_as_spent_and_can_be_undone(fantasy, caster):
    fight = start_fight(fantasy, caster, DragonFactory())
    fantasy.ann.do("fantasy.recall", sheet=caster, spell="hedge")
    place = fantasy.now(fight).place_of(caster.id)
    assert (place.acted, place.moved, names(fantasy.now(caster).foreground)) == (True, True, ["Hedge"])
    assert "in place of" in fantasy.bob.sees()
    fantasy.undo()
    assert fantasy.now(caster) == caster


def test_unleashing_out_of_turn_is_free_and_only_for_its_player(fantasy, caster):
    dragon = DragonFactory()
    fight = start_fight(fantasy, caster, dragon)
    assert fantasy.bob.refused("fantasy.unleash", sheet=caster, spell="toad")["code"] == "not_yours"
    fantasy.ann.do("fantasy.unleash", sheet=caster, spell="toad", target=dragon)
    assert not fantasy.now(fight).place_of(caster.id).acted
    assert "at Dragon" in fantasy.bob.sees()


def test_a_spell_cannot_be_unleashed_in_the_middle_of_an_attack_on_its_holder(fantasy, caster, dice):
    dragon = DragonFactory()
    start_fight(fantasy, fantasy.put(replace(caster, hp=1)), dragon)
    dice(3)
    fantasy.gm.do("fantasy.attack", who=dragon, target=caster)
    assert fantasy.ann.refused("fantasy.unleash", sheet=caster, spell="toad")["code"] == "waiting"


def test_a_hidden_foe_is_no_target_and_is_not_counted_by_a_stray_spell(fantasy, caster, dice):
    dragon, lurker = DragonFactory(), DragonFactory(name="Lurker", hidden=True)
    start_fight(fantasy, caster, dragon, lurker)
    assert "At Dragon" in fantasy.ann.sees() and "Lurker" not in fantasy.ann.sees()
    assert fantasy.ann.refused("fantasy.unleash", sheet=caster, spell="toad", target=lurker)["code"] == "gone"
    dice(1, 4)
    fantasy.gm.do("fantasy.attack", who=dragon, target=caster)
    assert "picked at random from 2 standing" in fantasy.bob.sees()


def test_reading_is_tested_in_a_fight_unless_the_gm_says_otherwise(fantasy, caster, dice):
    start_fight(fantasy, caster, DragonFactory())
    dice(11, 2)
    fantasy.ann.do("fantasy.read", sheet=caster, item="scroll", spell="ague")
    assert "slips from Odo" in fantasy.bob.sees() and "crumbles" in fantasy.bob.sees()
    assert fantasy.ann.post("fantasy.danger", danger=False).status_code == 404
    fantasy.gm.do("fantasy.danger", danger=False)
    fantasy.ann.do("fantasy.read", sheet=caster, item="book", spell="ague")
    assert names(fantasy.now(caster).foreground) == ["Ague"]


def test_a_ruling_made_before_a_fight_does_not_come_back_after_it(fantasy, caster):
    fantasy.gm.do("fantasy.danger", danger=True)
    assert (
        fantasy.ann.refused("fantasy.study_spell", sheet=caster, item="book", spell="ague")["code"]
        == "in_danger"
    )
    start_fight(fantasy, caster, DragonFactory())
    fantasy.gm.do("encounter.end")
    assert "Out of danger" in fantasy.ann.sees()


def test_a_spell_can_be_learned_from_a_book_or_let_go(fantasy, caster):
    fantasy.ann.do("fantasy.study_spell", sheet=caster, item="book", spell="ague")
    fantasy.ann.do("fantasy.let_go", sheet=caster, spell="toad")
    after = fantasy.now(caster)
    assert (names(after.spells), after.foreground) == (["Toad", "Hedge", "Ague"], ())


def test_a_book_or_a_potion_can_be_used_from_its_own_drawer(fantasy, caster):
    assert "Read Ague" in fantasy.ann.sees(f"show/item?sheet={caster.id}&item=book")
    assert "Your nostrils heal." in fantasy.ann.sees(f"show/item?sheet={caster.id}&item=red")
    assert "Read Ague" not in fantasy.bob.sees(f"show/item?sheet={caster.id}&item=book")


def test_only_the_gm_teaches_a_spell_and_only_into_free_memory(fantasy, caster):
    assert fantasy.ann.refused("fantasy.add_spell", sheet=caster, entry="spells:lent")["code"] == "gm_only"
    assert "Teach a spell" in fantasy.gm.sees(f"?sheet={caster.id}")
    fantasy.gm.do("fantasy.add_spell", sheet=caster, entry="spells:lent")
    assert "Memory" in fantasy.gm.refused("fantasy.write_spell", sheet=caster, name="Sneeze")["refusal"]
    assert names(fantasy.now(caster).spells) == ["Toad", "Hedge", "Lent"]


def test_a_paper_characters_own_spell_can_be_copied_in(fantasy):
    paper = fantasy.put(CasterFactory(stage=Stage.COPYING), owner=fantasy.ann)
    fantasy.ann.do("fantasy.write_spell", sheet=paper, name="Sneeze", text="Loudly.")
    assert fantasy.now(paper).spells[-1].text == "Loudly."


def test_the_gm_sets_an_explosions_dice_and_victims(fantasy, caster, dice):
    warded = fantasy.put(skilled(Skill.ARCANE_SHIELD), owner=fantasy.bob)
    dice(6, 3)
    fantasy.gm.do("fantasy.misfire", sheet=caster)
    (blast,) = fantasy.table.all(Explosion)
    assert "Who is caught?" in fantasy.gm.sees() and "Who is caught?" not in fantasy.ann.sees()
    assert "to roll an explosion" in fantasy.ann.sees()
    assert fantasy.ann.refused("fantasy.explode", question=blast)["code"] == "gone"
    assert "20 at most" in fantasy.gm.refused("fantasy.explode", question=blast, dice=999)["refusal"]
    fantasy.gm.do("fantasy.explode", question=blast, dice=1, sides=4, caught=[caster, warded])
    assert (fantasy.now(caster).wounds, fantasy.now(warded).wounds) == (1, 4)
    assert "stands unharmed" in fantasy.ann.sees()


def test_a_hidden_casters_explosion_gives_no_warning(fantasy, dice):
    lurker = fantasy.put(CasterFactory(npc=True, hidden=True, foreground=(TOAD,)))
    dice(6)
    fantasy.gm.do("fantasy.misfire", sheet=lurker)
    assert "Who is caught?" in fantasy.gm.sees()
    assert "explosion" not in fantasy.ann.sees()
