from collections import Counter

import pytest
from pydantic import TypeAdapter, ValidationError

from blackletter.content import fantasy, loading
from blackletter.rules.fantasy.items import Item, Kind
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.things import fresh


@pytest.mark.parametrize(
    ("listing", "least"),
    [
        (fantasy.common_items, 80),
        (fantasy.uncommon_items, 30),
        (fantasy.spells, 36),
        (fantasy.potions, 12),
        (fantasy.intelligent_items, 8),
        (fantasy.monsters, 40),
        (fantasy.retainers, 8),
    ],
)
def test_there_is_enough_to_play_with(listing, least):
    assert len(listing()) >= least


def test_no_two_entries_share_an_id_a_name_or_a_description():
    entries = fantasy.items() + fantasy.spells() + fantasy.monsters() + fantasy.retainers()
    for field in (lambda e: e.id, lambda e: e.name, lambda e: getattr(e, "text", "") or e.description):
        assert [value for value, count in Counter(map(field, entries)).items() if count > 1] == []


def test_every_item_would_survive_being_stored():
    codec = TypeAdapter(tuple[Item, ...])
    assert codec.validate_json(codec.dump_json(fantasy.items())) == fantasy.items()


def test_only_common_items_are_common():
    assert {item for item in fantasy.items() if not item.uncommon} == set(fantasy.common_items())


def test_each_kind_of_item_has_what_its_rules_need():
    needs = {
        Kind.WEAPON: lambda item: fantasy.stunts()[item.weapon_type],
        Kind.ARMOUR: lambda item: item.armour_type,
        Kind.RATIONS: lambda item: item.uses,
        Kind.SPELLBOOK: lambda item: len(item.spells) > 1,
        Kind.SCROLL: lambda item: len(item.spells) == 1,
        Kind.POTION: lambda item: item.overdose,
    }
    assert [item.name for item in fantasy.items() if item.kind in needs and not needs[item.kind](item)] == []


def test_an_intelligent_item_can_plant_three_ideas_and_offer_another_goal():
    for item in fantasy.intelligent_items():
        assert item.intelligent and len(item.ideas) >= 3 and len(item.goals) >= 2


def test_every_npc_can_fight_and_shows_at_least_one_trait():
    for npc in fantasy.monsters() + fantasy.retainers():
        assert npc.usable_attacks, npc.name
        assert any(not trait.hidden for trait in npc.traits), npc.name
        ids = [part.id for part in npc.traits] + [attack.id for attack in npc.usable_attacks]
        assert len(ids) == len(set(ids)), npc.name


def test_three_different_life_events_for_each_stat_and_outcome():
    outcomes = ("disaster", "setback", "nothing", "advance", "fortune")
    events = [event for stat in Stat for outcome in outcomes for event in fantasy.life_events(stat, outcome)]
    assert len(set(events)) == 6 * 5 * 3


def test_names_join_a_given_name_to_a_byname():
    assert "Agnes Gotobed" in fantasy.lore().names


def test_ids_come_from_the_file_and_a_fresh_copy_gets_its_own():
    dragon = next(npc for npc in fantasy.monsters() if npc.id == "dragon")
    assert [trait.id for trait in dragon.traits][:2] == ["winged", "scale-skin"]
    copy = fresh(dragon)
    assert (copy.id, copy.arms) != (dragon.id, dragon.arms)
    assert copy.traits == dragon.traits


def test_a_key_that_the_rules_do_not_know_is_an_error():
    with pytest.raises(ValidationError, match="price"):
        loading.entries("fantasy/gear", Npc)
