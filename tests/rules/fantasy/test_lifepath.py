"""From eighteen to the open road, or the grave."""

from dataclasses import replace
from fractions import Fraction

import pytest
from pydantic import TypeAdapter

from blackletter.rules.dice.rollers import RandomRoller, ScriptedRoller
from blackletter.rules.fantasy import gear, lifepath, memory, muster, quickstart, skills
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet, Skill
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Fate, Luck, Stage, Tie
from characters.fantasy.tables import tables
from tests.rules.fantasy.sheets import AS_WRITTEN, ItemFactory, someone
from tests.rules.outcomes import refused

DISASTER, FORTUNE, ADVANCE = (1, 1, 1), (6, 6, 6), (5, 5, 5)


def young(*items, **fields):
    return someone(*items, stage=Stage.WAGERS, wounds_die=0, wounds=0, **fields)


def wagered(sheet, faces, years=1, rules=AS_WRITTEN):
    return lifepath.wager(sheet, Stat.STR, rules, tables(), ScriptedRoller(*faces, years)).state


def settled(sheet, fate, **choice):
    return lifepath.settle(sheet, fate, tables(), ScriptedRoller(), **choice).state


def mustering(sheet):
    return muster.begin(sheet, tables(), ScriptedRoller()).state


def test_life_begins_at_18_with_a_high_a_low_and_3d6_silver():
    child = Sheet(name="Ash", stage=Stage.YOUTH)
    sheet = lifepath.come_of_age(child, Stat.STR, Stat.CHA, ScriptedRoller(1, 2, 3)).state
    assert (sheet.age, sheet.level(Stat.STR), sheet.level(Stat.CHA), sheet.silver) == (18, 1, -1, 6)
    assert refused(lifepath.come_of_age, child, Stat.STR, Stat.STR, ScriptedRoller()) == "same_stat"
    assert refused(lifepath.come_of_age, sheet, Stat.STR, Stat.DEX, ScriptedRoller()) == "wrong_stage"


@pytest.mark.parametrize(
    ("faces", "luck", "level", "items"),
    [
        ((1, 1, 2), Luck.DISASTER, -1, 0),
        ((1, 2, 2), Luck.SETBACK, -1, 0),
        ((2, 3, 3), Luck.SETBACK, -1, 0),
        ((3, 3, 3), Luck.NOTHING, 0, 1),
        ((4, 4, 4), Luck.NOTHING, 0, 1),
        ((4, 4, 5), Luck.ADVANCE, 1, 0),
        ((5, 5, 6), Luck.ADVANCE, 1, 0),
        ((5, 6, 6), Luck.FORTUNE, 1, 0),
    ],
)
def test_a_wager_takes_years_gives_xp_and_follows_the_table(faces, luck, level, items):
    sheet = wagered(young(), faces, years=4)
    assert (sheet.story[0].luck, sheet.level(Stat.STR), len(sheet.items)) == (luck, level, items)
    assert (sheet.age, sheet.xp) == (22, 1)
    assert sheet.story[0].text in tables().events(Stat.STR, luck)


def test_a_bane_is_settled_before_life_goes_on():
    sheet = wagered(young(), DISASTER)
    assert refused(wagered, sheet, ADVANCE) == refused(mustering, sheet) == "unsettled"
    assert refused(settled, sheet, Fate.HIGH) == "no_such_fate"
    assert settled(sheet, Fate.LOW, stat=Stat.CHA).level(Stat.CHA) == -1
    [enemy] = settled(sheet, Fate.ENEMY, text="The Dyers' Guild").connections
    assert (enemy.tie, enemy.text) == (Tie.ENEMY, "The Dyers' Guild")


def test_only_someone_who_owns_an_uncommon_item_can_lose_one():
    assert Fate.LOSS not in lifepath.open_fates(wagered(young(ItemFactory()), DISASTER))
    lucky = settled(wagered(young(), FORTUNE), Fate.TREASURE)
    assert [item.uncommon for item in lucky.items] == [True]
    assert settled(wagered(lucky, DISASTER), Fate.LOSS).items == ()


def test_the_second_bane_kills():
    sheet = wagered(settled(wagered(young(), DISASTER), Fate.CURSE), DISASTER)
    assert sheet.dead
    assert refused(mustering, sheet) == "dead"


def test_the_second_boon_forces_mustering_out():
    sheet = settled(wagered(settled(wagered(young(), FORTUNE), Fate.ALLY), FORTUNE), Fate.HIGH)
    assert refused(wagered, sheet, ADVANCE) == "second_boon"
    assert mustering(sheet).stage is Stage.MUSTERING


def test_a_table_may_limit_wagers():
    assert refused(wagered, wagered(young(), ADVANCE), ADVANCE, rules=HouseRules(wager_limit=1)) == "limit"


def test_the_risk_of_death():
    bane = Fraction(4, 216)
    assert lifepath.death_within(1) == 0
    assert lifepath.death_within(1, banes=1) == bane
    assert lifepath.death_within(3) == bane**2 + 2 * bane**2 * (1 - bane)
    assert lifepath.death_within(9, banes=1, boons=2) == 0


def test_what_fits_neither_hands_nor_backpack_is_left_at_home():
    sheet = mustering(young(*ItemFactory.build_batch(9), ItemFactory(axe=True)))
    assert (len(sheet.held), len(sheet.packed), len(sheet.at(Place.HOME))) == (2, 6, 2)
    assert sheet.held[0].name == "Axe"
    greedy = gear.move(sheet, sheet.at(Place.HOME)[0].id, Place.BACKPACK).state
    assert refused(muster.finish, greedy, tables(), ScriptedRoller(1)) == "overloaded"


def test_what_does_not_fit_in_memory_must_be_forgotten():
    sheet = mustering(young(EDU=1, ATT=4))
    assert (len(sheet.learning), len(sheet.spells)) == (1, 4)
    assert refused(muster.finish, sheet, tables(), ScriptedRoller(1)) == "no_memory"
    assert muster.obstacle(memory.forget(sheet, sheet.spells[0].id).state) is None


def test_a_starting_spell_can_be_swapped_for_one_not_yet_known():
    sheet = mustering(young(ATT=2))
    first, second = sheet.spells
    assert refused(muster.swap_spell, sheet, first.id, second) == "known"
    assert (
        muster.swap_spell(sheet, first.id, tables().spells[-1]).state.spells[0].name
        == tables().spells[-1].name
    )


def test_retainers_join_and_wounds_are_rolled_last():
    veteran = skills.buy(mustering(young(CHA=2, CON=1, xp=3)), Skill.COMBAT_VETERAN).state
    sheet, *retainers = muster.finish(veteran, tables(), ScriptedRoller(4)).state
    assert (sheet.wounds, sheet.max_wounds, sheet.hp, sheet.in_play) == (5, 5, 2, True)
    assert [(npc.name, npc.employer) for npc in retainers] == [(r.name, sheet.id) for r in veteran.recruits]
    assert len({npc.name for npc in retainers}) == 2


def test_a_character_with_no_wounds_is_alive():
    [sheet] = muster.finish(mustering(young(CON=-3)), tables(), ScriptedRoller(1)).state
    assert (sheet.wounds, sheet.in_play) == (0, True)


@pytest.mark.parametrize(("con", "wounds"), [(1, 5), (3, 1), (-2, 0)])
def test_a_paper_character_keeps_their_numbers_and_pays_nothing_for_skills(con, wounds):
    levels = dict.fromkeys(Stat, -1) | {Stat.CON: con}
    sheet = quickstart.copy_numbers(Sheet(name="Ash", stage=Stage.YOUTH), levels, wounds, 12, 2, 40)
    sheet = quickstart.finish_copying(skills.buy(sheet, Skill.ARCANE_SHIELD).state).state
    assert ({stat: sheet.level(stat) for stat in Stat}, sheet.max_wounds, sheet.xp) == (levels, wounds, 2)
    assert refused(skills.buy, sheet, Skill.PREPARATION) == "no_xp"


@pytest.mark.soak
def test_a_random_character_is_always_alive_legal_and_ready(soak):
    codec = TypeAdapter(Sheet)
    for seed in range(3000 if soak else 60):
        rules = replace(AS_WRITTEN, wager_limit=seed % 4)
        sheet, *retainers = quickstart.random_character("Ash", rules, tables(), RandomRoller(seed)).state
        assert sheet.in_play and not sheet.deprived and not sheet.untrained_armour
        assert min(sheet.hands_free, sheet.backpack_free, sheet.memory_free) >= 0
        assert sheet.xp + sum(skills.COSTS[training.skill] for training in sheet.skills) == len(sheet.story)
        assert len(sheet.story) <= (rules.wager_limit or quickstart.USUAL_WAGERS)
        assert len(retainers) == max(0, sheet.level(Stat.CHA))
        assert codec.validate_json(codec.dump_json(sheet)) == sheet


def test_spare_weapons_stay_at_home_before_the_food_and_the_rope_do():
    armoury = ItemFactory.build_batch(9, axe=True)
    needs = (
        ItemFactory(rations=True),
        ItemFactory(name="Rope"),
        ItemFactory(name="Bow", axe=True, ranged=True),
    )
    carried = {item.name for item in muster.packed(someone(*armoury, *needs)).carried}
    assert carried == {"Axe", "Bow", "Rations", "Rope"}
