from dataclasses import replace

import pytest

from blackletter.rules.lifedice.defeat import Unquiet
from blackletter.rules.lifedice.foes import Foe


def test_killing_a_foe_and_cutting_out_its_heart(brawl):
    brawl.put(replace(brawl.ogre, dice=()))
    pair = {"attacker": brawl.ash, "target": brawl.ogre}
    assert "Take 23 gold" in brawl.ann.sees(f"show/mercy?target={brawl.ogre.id}")
    brawl.ann.do("lifedice.rob", **pair)
    brawl.ann.do("lifedice.slay", **pair)
    assert "Cut out its Heart" in brawl.ann.sees(f"show/mercy?target={brawl.ogre.id}")
    brawl.ann.do("lifedice.cut", **pair)
    ash = brawl.now(brawl.ash)
    assert (ash.gold, ash.qualities[0].name, ash.hearts[-1].name) == (23, "Immovable", "A bucket of a heart")

    assert "unquiet" in brawl.gm.sees() and "unquiet" not in brawl.ann.sees()
    brawl.gm.do("lifedice.bring_back", note=brawl.table.all(Unquiet)[0], guise="ghost")
    assert not brawl.table.all(Unquiet)
    assert "Ghost of Ogre" in brawl.gm.sees() and "Ghost" not in brawl.ann.sees()


def test_only_the_gm_says_what_victors_do_to_someone_elses_character(brawl):
    birch = brawl.put(replace(brawl.birch, dice=()))
    assert "Birch is Defeated…" in brawl.gm.sees()
    assert brawl.ann.refused("lifedice.slay", attacker=brawl.ash, target=birch)["code"] == "not_yours"
    brawl.gm.do("lifedice.scar", attacker=brawl.ogre, target=birch)
    brawl.gm.do("lifedice.rob", attacker=brawl.ogre, target=birch, heart=birch.hearts[0])
    brawl.gm.do("lifedice.slay", attacker=brawl.ogre, target=birch)
    assert brawl.now(birch).dead and not brawl.now(birch).hearts


def beaten_robbers(brawl):
    brawl.gm.do("encounter.add", entry="foes:ditch-robber", count=2)
    return [brawl.put(replace(foe, dice=())) for foe in brawl.table.all(Foe)[1:]]


def test_the_fallen_can_be_robbed_after_the_fight_and_a_vendetta_outlasts_it(brawl):
    slain, scarred = beaten_robbers(brawl)
    brawl.gm.do("encounter.end")
    brawl.ann.do("lifedice.slay", attacker=brawl.ash, target=slain)
    brawl.ann.do("lifedice.scar", attacker=brawl.ash, target=scarred)
    assert "The body of Ditch Robber 1" in brawl.ann.sees()
    brawl.gm.do("lifedice.move_on")
    assert [foe.id for foe in brawl.table.all(Foe)] == [brawl.ogre.id, scarred.id]
    brawl.gm.do("lifedice.lay_to_rest", note=brawl.table.all(Unquiet)[0])
    assert not brawl.table.all(Unquiet)


def test_the_next_fight_clears_the_fallen_of_the_last(brawl):
    beaten_robbers(brawl)
    brawl.gm.do("encounter.end")
    brawl.gm.do("encounter.start", opening="foes")
    assert [foe.id for foe in brawl.table.all(Foe)] == [brawl.ogre.id]


@pytest.mark.parametrize("got_up", [False, True])
def test_a_scar_keeps_the_dead_down_only_if_they_lived_to_bear_it(brawl, got_up):
    brawl.put(replace(brawl.ogre, dice=()))
    pair = {"attacker": brawl.ash, "target": brawl.ogre}
    brawl.ann.do("lifedice.scar", **pair)
    if got_up:
        brawl.gm.do("lifedice.foe.refresh", foe=brawl.ogre)
        brawl.put(replace(brawl.now(brawl.ogre), dice=()))
    assert ("they will stay dead" in brawl.ann.sees(f"show/mercy?target={brawl.ogre.id}")) == got_up
    brawl.ann.do("lifedice.slay", **pair)
    assert len(brawl.table.all(Unquiet)) == (0 if got_up else 1)


def test_the_fallen_are_first_at_the_mercy_of_whoever_felled_them(brawl, dice):
    brawl.gm.do("encounter.add", entry="foes:ditch-robber")
    robber = brawl.table.all(Foe)[-1]
    dice(3, 6, 1)
    brawl.gm.do("lifedice.pain", attacker=robber, target=brawl.birch)
    assert f'value="{robber.id}" selected' in brawl.gm.sees(f"show/mercy?target={brawl.birch.id}")


def test_everyone_can_see_who_holds_a_stolen_heart(brawl):
    birch = brawl.put(replace(brawl.birch, dice=()))
    brawl.gm.do("lifedice.rob", attacker=brawl.ogre, target=birch, heart=birch.hearts[0])
    assert "Holds 1 Heart" in brawl.ann.sees()


@pytest.mark.parametrize("deed", ["love", "kill"])
def test_undo_takes_back_the_secret_quality_that_a_foe_passed_on(brawl, dice, deed):
    if deed == "love":
        brawl.gm.do("lifedice.fall_for", card=brawl.ash, beloved=brawl.ogre)
    else:
        dice(3, 3)
        brawl.ann.do("lifedice.gambit", attacker=brawl.ash, target=brawl.ogre, aim="kill")
    assert "Immovable" in brawl.bob.sees()
    brawl.undo()
    assert "Immovable" not in brawl.bob.sees()
