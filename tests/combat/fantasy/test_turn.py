"""What a player is offered on their turn, and what the order makes of changes in mid-fight."""

from dataclasses import replace

from blackletter.rules.encounter import BEFORE, NPCS, Side
from blackletter.rules.fantasy.items import Item, Kind, Place, Size, Spell
from blackletter.rules.fantasy.npcs import Attack, Npc
from tests.rules.fantasy.fighters import AxeFactory


def place(melee, figure):
    return melee.encounter.place_of(figure.id)


def test_only_those_whose_turn_it_is_are_called_from_other_pages(melee):
    melee.ann.do("encounter.end_turn", who=melee.ada, round=1)
    assert "Your turn" in melee.bob.sees("journal/")
    assert "Your turn" not in melee.ann.sees("journal/")


def test_a_packed_weapon_is_drawn_for_the_move_and_strikes_with_its_own_dice(melee, dice):
    poleaxe = AxeFactory(name="Poleaxe", size=Size.LARGE, bulky=True, place=Place.BACKPACK)
    melee.put(replace(melee.ada, items=(*melee.ada.items, poleaxe)))
    assert "higher of 2d6, once drawn" in melee.ann.sees(f"show/attack?who={melee.ada.id}")
    dice(1, 4)
    melee.ann.do("fantasy.attack", who=melee.ada, target=melee.dragon, means=poleaxe)
    assert [item.name for item in melee.now(melee.ada).held] == ["Poleaxe"]
    assert melee.now(melee.dragon).wounds == 1
    assert place(melee, melee.ada).moved


def test_a_potion_is_offered_with_its_risk_and_drinking_is_the_action(melee, dice):
    tonic = Item(name="Tonic", kind=Kind.POTION)
    melee.put(replace(melee.ada, items=(tonic,), potions_today=1))
    assert "60% to overdose" in melee.ann.sees()
    dice(20)
    melee.ann.do("fantasy.drink", sheet=melee.ada, item=tonic)
    assert (place(melee, melee.ada).acted, place(melee, melee.ada).moved) == (True, False)


def test_a_spell_is_noted_on_its_target_until_the_gm_clears_it(melee):
    ague = Spell(name="Ague")
    melee.put(replace(melee.ada, foreground=(ague,)))
    melee.ann.do("fantasy.unleash", sheet=melee.ada, spell=ague, target=melee.dragon)
    melee.gm.do("encounter.affect", who=melee.dragon, name="Prone")
    assert "Ague and Prone" in melee.gm.sees(f"show/attack?who={melee.dragon.id}")
    first = place(melee, melee.dragon).effects[0]
    assert melee.ann.refused("encounter.relieve", who=melee.dragon, effect=first)["code"] == "not_yours"
    melee.gm.do("encounter.relieve", who=melee.dragon, effect=first)
    assert [effect.name for effect in place(melee, melee.dragon).effects] == ["Prone"]


def test_a_foe_who_becomes_a_retainer_acts_with_their_employer_and_outlasts_the_fight(melee):
    melee.gm.do("encounter.add", entry="monsters:wolf")
    wolf = melee.table.all(Npc)[-1]
    melee.gm.do("fantasy.npc.employ", npc=wolf, employer=melee.ada)
    assert (place(melee, wolf).side, place(melee, wolf).group) == (Side.PARTY, BEFORE)
    assert "End both turns" in melee.ann.sees()
    melee.gm.do("fantasy.npc.employ", npc=wolf)
    assert (place(melee, wolf).side, place(melee, wolf).group) == (Side.FOES, NPCS)
    melee.gm.do("encounter.end")
    assert melee.now(wolf)


def test_the_end_of_a_turn_leaves_the_last_roll_on_a_phone(melee, dice):
    dice(17)
    melee.ann.do("fantasy.test", sheet=melee.ada, stat="CHA")
    melee.ann.do("encounter.end_turn", who=melee.ada, round=1)
    latest = melee.bob.sees().partition('id="latest"')[2].partition("<nav")[0]
    assert "CHA" in latest
    assert "ends their turn" not in latest


def test_a_spell_is_recalled_from_its_slot_by_its_caster_alone(melee):
    ague = Spell(name="Ague")
    melee.put(replace(melee.ada, spells=(ague,)))
    slot = f"show/recollection?sheet={melee.ada.id}&memory={ague.id}"
    assert ("Recall it" in melee.ann.sees(slot), "Recall it" in melee.bob.sees(slot)) == (True, False)


def test_what_else_a_monsters_attack_does_is_shown_as_it_is_aimed(melee):
    melee.put(replace(melee.dragon, attacks=(Attack(name="Tail", enhanced=True, text="Fells all behind."),)))
    assert "Fells all behind." in melee.gm.sees(f"show/attack?who={melee.dragon.id}")
