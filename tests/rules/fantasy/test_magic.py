from dataclasses import replace

import pytest

from blackletter.rules.dice.rollers import RandomRoller, ScriptedRoller
from blackletter.rules.fantasy import attacks, magic, misfires
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Condition, Mark, Skill
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import Refusal
from tests.rules.fantasy.casters import BOOK, HEDGE, TOAD, CasterFactory, names, skilled, told
from tests.rules.fantasy.fighters import DragonFactory, SoldierFactory
from tests.rules.outcomes import refused

RULES = HouseRules()


def read(sheet, *faces, source="book", danger=True):
    roller = ScriptedRoller(*faces)
    outcome = magic.read(sheet, source, "ague", danger, 0, (), RULES, roller)
    assert not roller.left
    return outcome


def hit(caster, *faces, around=()):
    soldier, roller = SoldierFactory(), ScriptedRoller(*faces)
    outcome = attacks.attack(soldier, attacks.declare(soldier), caster, RULES, roller, around)
    assert not roller.left
    return outcome


def test_study_is_refused_without_two_memory_slots():
    with pytest.raises(Refusal, match="Memory"):
        magic.study(CasterFactory(lows=(Stat.EDU,)), "scroll", "ague", False)


def test_study_needs_peace_and_uses_up_a_scroll():
    after = magic.study(CasterFactory(), "scroll", "ague", False).state
    assert "Ague" in names(after.spells)
    assert "Broadsheet" not in names(after.items)
    assert refused(magic.study, CasterFactory(), "book", "ague", True) == "in_danger"


def test_a_second_spell_replaces_the_first_harmlessly():
    outcome = magic.recall(CasterFactory(foreground=(TOAD,)), "hedge")
    assert outcome.state.foreground == (HEDGE,)
    assert told(outcome, "held")[0]["replaced"] == ("Toad",)


def test_the_reckless_hold_two_and_the_older_gives_way_to_a_third():
    both = magic.recall(skilled(Skill.RECKLESS_CASTING, foreground=(TOAD,)), "hedge").state
    assert both.foreground == (TOAD, HEDGE)
    assert names(read(both, danger=False).state.foreground) == ["Hedge", "Ague"]
    assert refused(magic.recall, both, "toad") == "spell_held"


def test_an_unleashed_spell_leaves_the_foreground_and_stays_in_memory():
    dragon = DragonFactory()
    outcome = magic.unleash(CasterFactory(foreground=(TOAD,)), "toad", dragon)
    assert (outcome.state.foreground, outcome.state.spells) == ((), (TOAD, HEDGE))
    assert told(outcome, "unleashed")[0]["target"] == dragon.ref
    assert refused(magic.unleash, outcome.state, "toad") == "no_such_spell"


def test_the_downed_cannot_cast():
    downed = CasterFactory(foreground=(TOAD,), condition=Condition.DOWNED)
    assert refused(magic.unleash, downed, "toad") == refused(magic.recall, downed, "hedge") == "downed"


def test_reading_needs_a_test_only_in_danger_and_never_uses_up_a_book():
    for outcome in (read(CasterFactory(), danger=False), read(CasterFactory(), 12)):
        assert names(outcome.state.foreground) == ["Ague"]
        assert BOOK in outcome.state.items


def test_a_book_left_at_home_cannot_be_read():
    assert refused(read, CasterFactory(items=(replace(BOOK, place=Place.HOME),))) == "at_home"


@pytest.mark.parametrize("faces", [(12,), (11, 2)])
def test_a_scroll_is_used_up_however_the_reading_goes(faces):
    assert "Broadsheet" not in names(read(CasterFactory(), *faces, source="scroll").state.items)


@pytest.mark.parametrize(("face", "held"), [(1, "Ague"), (2, "Toad"), (4, "Toad"), (6, "Toad")])
def test_a_failed_reading_touches_only_the_spell_being_read(face, held):
    outcome = read(CasterFactory(foreground=(TOAD,)), 11, face)
    assert names(outcome.state.foreground) == [held]
    assert told(outcome, "misfired")[0]["spells"] == ("Ague",)


def test_marked_edu_misfires_without_a_test():
    assert told(read(CasterFactory(marks=(Mark(stat=Stat.EDU),)), 2), "misfired")[0]["row"] == "lost"


def test_the_gms_word_on_danger_lasts_until_the_scene_changes():
    assert [magic.Danger().holds(scene) for scene in ("", "fight")] == [False, True]
    calm = magic.Danger(said=False, during="fight")
    assert [calm.holds(scene) for scene in ("fight", "next")] == [False, True]
    assert magic.Danger(said=True).holds("")


@pytest.mark.parametrize(
    ("face", "row"), list(enumerate(["kept", "lost", "astray", "astray", "astray", "explosion"], 1))
)
def test_a_hit_on_someone_holding_a_spell_misfires(face, row):
    outcome = hit(CasterFactory(foreground=(TOAD,)), 1, face)
    assert told(outcome, "misfired")[0]["row"] == row
    assert outcome.state.foreground == ((TOAD,) if row == "kept" else ())
    assert TOAD in outcome.state.spells
    assert len(outcome.questions) == (row == "explosion")


def test_a_hit_that_armour_soaks_still_misfires():
    outcome = hit(CasterFactory(foreground=(TOAD,), highs=(Stat.DEX,)), 1, 2)
    assert (outcome.state.wounds, outcome.state.foreground) == (4, ())


def test_a_hit_cancelled_by_hp_does_not_misfire_but_one_taken_does():
    caster = CasterFactory(foreground=(TOAD,), hp=1)
    (offer,) = hit(caster, 3).questions
    assert attacks.answer_offer(offer, True, caster, RULES, ScriptedRoller()).state.foreground == (TOAD,)
    assert attacks.answer_offer(offer, False, caster, RULES, ScriptedRoller(2)).state.foreground == ()


def test_the_misfire_comes_after_critical_damage():
    kinds = [fact.kind for fact in hit(CasterFactory(foreground=(TOAD,)), 6, 1, 2).facts]
    assert kinds[-2:] == ["fantasy/harm.marked", "fantasy/magic.misfired"]


def test_the_cautious_take_the_lower_die():
    assert hit(skilled(Skill.CAUTIOUS_CASTING, foreground=(TOAD,)), 1, 6, 1).state.foreground == (TOAD,)


def test_the_reckless_take_the_higher_die_once_for_both_spells():
    outcome = hit(skilled(Skill.RECKLESS_CASTING, foreground=(TOAD, HEDGE)), 1, 1, 4)
    assert [stray["spell"] for stray in told(outcome, "strayed")] == ["Toad", "Hedge"]
    assert outcome.state.foreground == ()


def test_a_stray_spell_finds_the_caster_or_anyone_standing_but_never_the_hidden():
    caster, dragon = CasterFactory(foreground=(TOAD,)), DragonFactory()
    around = [caster, dragon, DragonFactory(hidden=True), SoldierFactory(condition=Condition.DOWNED)]
    roller = RandomRoller(1)
    strays = [stray for _ in range(60) for stray in told(misfires.jolt(caster, around, roller), "strayed")]
    assert {(stray["target"], stray["among"]) for stray in strays} == {(caster.ref, 2), (dragon.ref, 2)}


def test_an_explosion_is_one_roll_that_armour_lessens_and_only_arcane_shield_stops():
    caught = [
        CasterFactory(hp=2, foreground=(TOAD,)),
        CasterFactory(highs=(Stat.DEX,)),
        skilled(Skill.ARCANE_SHIELD),
    ]
    outcome = misfires.explode(caught, 2, 6, RULES, ScriptedRoller(1, 2))
    assert [victim.wounds for victim in outcome.state] == [1, 2, 4]
    assert (outcome.state[0].hp, outcome.state[0].foreground, outcome.questions) == (2, (TOAD,), ())


def test_an_explosion_that_catches_nobody_rolls_nothing():
    outcome = misfires.explode([CasterFactory(dead=True)], 2, 6, RULES, ScriptedRoller())
    assert (outcome.state, told(outcome, "fizzled")) == ((), [{}])
