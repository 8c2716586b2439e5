"""Making a character at the table."""

import pytest

from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Stage
from campaigns.models import Campaign
from campaigns.pipeline.running import changing
from characters.fantasy import sample
from tests.rules.fantasy.sheets import someone


@pytest.fixture
def youth(fantasy, dice):
    fantasy.ann.do("fantasy.begin_life")
    [sheet] = fantasy.table.all(Sheet)
    dice(1, 2, 3)
    fantasy.ann.do("fantasy.come_of_age", sheet=sheet, high="CHA", low="DEX")
    return sheet


def wager(group, dice, sheet, stat, *faces):
    dice(*faces, 2)
    group.ann.do("fantasy.wager", sheet=sheet, stat=stat, lived=len(group.now(sheet).story))


def test_a_whole_life_with_a_boon_a_spell_learning_and_a_named_retainer(fantasy, dice, youth):
    ann = fantasy.ann
    wager(fantasy, dice, youth, "ATT", 6, 6, 6)
    assert "Choose your boon" in ann.sees()
    assert "Choose your boon" not in fantasy.bob.sees(f"?sheet={youth.id}")
    ann.do("fantasy.settle_fate", sheet=youth, fate="high", stat="EDU")
    ann.do("fantasy.muster_out", sheet=youth)
    sheet = fantasy.now(youth)
    [spell], [learning], [recruit] = sheet.spells, sheet.learning, sheet.recruits
    assert "Toad" in ann.sees(f"show/other-spells?sheet={sheet.id}&spell={spell.id}")
    ann.do("fantasy.swap_spell", sheet=sheet, spell=spell, other="toad")
    ann.do("fantasy.name_learning", sheet=sheet, learning=learning, text="Cant", was=learning.name)
    ann.do("fantasy.choose_branch", sheet=sheet, learning=learning, branch="language")
    ann.do("fantasy.name_recruit", sheet=sheet, recruit=recruit, text="Rex", was=recruit.name)
    ann.do("fantasy.choose_calling", sheet=sheet, recruit=recruit, calling="Bishop, a mastiff")
    ann.do("fantasy.buy_skill", sheet=sheet, skill="weapon-training", subject="axe")
    dice(4)
    fantasy.gm.do("fantasy.set_out", sheet=sheet)
    sheet, [retainer] = fantasy.now(sheet), fantasy.table.all(Npc)
    assert (sheet.in_play, sheet.wounds, sheet.spells[0].name) == (True, 4, "Toad")
    assert (sheet.learning[0].name, sheet.learning[0].branch) == ("Cant", "language")
    assert (retainer.name, retainer.employer, fantasy.table.owner(retainer.id).name) == (
        "Rex",
        sheet.id,
        "Ann",
    )


def test_the_risk_is_shown_and_a_second_bane_sends_the_story_to_the_graveyard(fantasy, dice, youth):
    assert "No risk of death yet" in fantasy.ann.sees()
    wager(fantasy, dice, youth, "STR", 1, 1, 1)
    fantasy.ann.do("fantasy.settle_fate", sheet=youth, fate="curse", text="<b>Crows</b>")
    assert "Risk of death: 1.9%" in fantasy.ann.sees()
    wager(fantasy, dice, youth, "STR", 1, 1, 2)
    assert "Dead at 22" in fantasy.ann.sees(f"?sheet={youth.id}")
    assert "before ever setting out" in fantasy.bob.sees("graveyard/")
    assert "&lt;b&gt;Crows" in fantasy.bob.sees(f"?sheet={youth.id}")


def test_a_wager_is_never_rolled_twice(fantasy, dice, youth):
    wager(fantasy, dice, youth, "STR", 2, 2, 2)
    assert fantasy.ann.refused("fantasy.wager", sheet=youth, stat="STR", lived=0)["code"] == "stale"
    fantasy.ann.refused("take_back", entry=fantasy.table.recent[-1].key)
    assert len(fantasy.now(youth).story) == 1


def test_with_no_gm_to_answer_to_a_wager_is_outside_undo(fantasy, dice, youth):
    with changing(fantasy.campaign.id):
        Campaign.objects.filter(id=fantasy.campaign.id).update(purpose=Campaign.Purpose.PRIVATE)
    wager(fantasy, dice, youth, "STR", 2, 2, 2)
    fantasy.gm.refused("undo", entry=fantasy.table.recent[-1].key)
    assert len(fantasy.now(youth).story) == 1


def test_too_many_spells_are_forgotten_before_setting_out(fantasy):
    sheet = fantasy.put(someone(stage=Stage.WAGERS, ATT=4, CHA=-1), owner=fantasy.ann)
    fantasy.ann.do("fantasy.muster_out", sheet=sheet)
    assert "Memory is over by 2" in fantasy.ann.sees()
    fantasy.ann.do("fantasy.forget", sheet=sheet, recollection=fantasy.now(sheet).spells[0])
    fantasy.ann.do("fantasy.set_out", sheet=sheet)
    assert len(fantasy.now(sheet).spells) == 3


def test_a_random_character_is_ready_and_belongs_to_whoever_rolled_it(fantasy):
    answer = fantasy.bob.do("fantasy.random_character")
    [sheet] = fantasy.table.all(Sheet)
    assert (sheet.in_play, answer["redirect"]) == (True, f"?sheet={sheet.id}")
    assert {fantasy.table.owner(figure.id).name for figure in (sheet, *fantasy.table.all(Npc))} == {"Bob"}


def test_a_paper_character_is_copied_in_with_free_skills_and_learning(fantasy):
    ann = fantasy.ann
    assert (
        "Level can be 30" in ann.refused("fantasy.copy_paper", name="X", level=[99] * 6, wounds=4)["refusal"]
    )
    ann.do("fantasy.copy_paper", name="Old Tom", level=[2, 0, 1, 0, 0, -1], wounds=5, xp=1)
    [sheet] = fantasy.table.all(Sheet)
    ann.do("fantasy.buy_skill", sheet=sheet, skill="combat-veteran")
    ann.do("fantasy.add_learning", sheet=sheet, name="Heraldry")
    ann.do("fantasy.finish_copying", sheet=sheet)
    sheet = fantasy.now(sheet)
    assert (sheet.level(Stat.STR), sheet.max_wounds, sheet.hp, sheet.xp, sheet.in_play) == (2, 5, 2, 1, True)
    assert ann.refused("fantasy.add_learning", sheet=sheet, name="Law")["code"] == "gm_only"


def test_the_sample_party_is_fit_to_fight():
    for sheet in sample.party():
        assert sheet.in_play and sheet.wounds and not sheet.deprived and not sheet.untrained_armour
        assert sheet.trained_with(sheet.held[0])
