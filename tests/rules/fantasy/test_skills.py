"""What XP buys, and what Memory holds."""

import pytest

from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.fantasy import memory, skills
from blackletter.rules.fantasy.items import Kind, Spell
from blackletter.rules.fantasy.sheet import Skill
from blackletter.rules.fantasy.story import Stage
from tests.rules.fantasy.sheets import ItemFactory, someone
from tests.rules.outcomes import refused


@pytest.mark.parametrize(("skill", "xp"), list(zip(Skill, (1, 2, 3, 5, 5, 10, 3, 3), strict=True)))
def test_each_skill_has_its_price(skill, xp):
    assert skills.buy(someone(xp=xp), skill, "axe").state.xp == 0
    assert refused(skills.buy, someone(xp=xp - 1), skill, "axe") == "no_xp"


def test_training_is_bought_once_for_each_type():
    sheet = skills.buy(someone(xp=9), Skill.WEAPON_TRAINING, "Axe").state
    assert sheet.trained_with(ItemFactory(axe=True))
    assert not sheet.trained_with(ItemFactory(kind=Kind.WEAPON, weapon_type="bow"))
    assert refused(skills.buy, sheet, Skill.WEAPON_TRAINING, "axe ") == "known"
    assert refused(skills.buy, sheet, Skill.WEAPON_TRAINING, " ") == "no_subject"
    assert skills.buy(sheet, Skill.WEAPON_TRAINING, "bow").state.xp == 7


def test_each_combat_veteran_brings_2_hit_protection():
    sheet = skills.buy(someone(xp=3, skills=[Skill.COMBAT_VETERAN], hp=1), Skill.COMBAT_VETERAN).state
    assert (sheet.hp, sheet.max_hp) == (3, 4)


def test_no_caster_is_cautious_twice_or_both_cautious_and_reckless():
    cautious = someone(xp=20, skills=[Skill.CAUTIOUS_CASTING])
    assert refused(skills.buy, cautious, Skill.CAUTIOUS_CASTING) == "known"
    assert refused(skills.buy, cautious, Skill.RECKLESS_CASTING) == "rival"


def test_education_needs_a_slot_and_90_days_unless_it_is_part_of_the_lifepath():
    assert refused(skills.buy, someone(xp=3, EDU=-6), Skill.EDUCATION, "Law") == "no_memory"
    student = skills.buy(someone(xp=3), Skill.EDUCATION, "Law").state
    assert (student.learning[0].days_left, student.memory_free) == (90, 5)
    assert skills.finish_study(student, student.learning[0].id).state.learning[0].days_left == 0
    scholar = skills.buy(someone(xp=3, stage=Stage.MUSTERING), Skill.EDUCATION, "Law").state
    assert scholar.learning[0].days_left == 0


@pytest.mark.parametrize("skill", Skill)
def test_a_skill_taken_back_leaves_no_trace(skill):
    sheet = someone(xp=10)
    trained = skills.buy(sheet, skill, "axe").state
    assert skills.unlearn(trained, trained.skills[0].id).state == sheet


def test_a_spell_needs_two_free_slots_and_is_known_once():
    sheet = memory.memorise(someone(EDU=-3), Spell(name="Rust")).state
    assert refused(memory.memorise, sheet, Spell(name="rust")) == "known"
    assert refused(memory.memorise, sheet, Spell(name="Sleep")) == "no_memory"


def test_preparation_stops_at_the_first_die_that_the_purse_cannot_cover():
    sheet = someone(silver=8, skills=[Skill.PREPARATION])
    prepared = skills.prepare(sheet, 4, ScriptedRoller(3, 4, 2, 1)).state
    assert (prepared.silver, [item.kind for item in prepared.items]) == (1, [Kind.PREPARED] * 2)
    assert refused(skills.prepare, sheet, 7, ScriptedRoller()) == "no_room"
    assert refused(skills.prepare, someone(silver=8), 1, ScriptedRoller()) == "unskilled"


def test_a_prepared_slot_becomes_any_common_item():
    slot = ItemFactory(kind=Kind.PREPARED)
    assert [i.name for i in skills.produce(someone(slot), slot.id, ItemFactory(axe=True)).state.items] == [
        "Axe"
    ]
    assert refused(skills.produce, someone(slot), slot.id, ItemFactory(uncommon=True)) == "uncommon"


def test_a_session_gives_1_xp_to_those_who_took_part_and_lived():
    party = [someone(name="Here"), someone(absent=True), someone(dead=True), someone(stage=Stage.WAGERS)]
    assert [(sheet.name, sheet.xp) for sheet in skills.end_session(party).state] == [("Here", 1)]
