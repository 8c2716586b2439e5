from dataclasses import replace

from blackletter.content import lifedice as content
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.plans import Plan
from campaigns.library.entries import search
from campaigns.library.shelves import shelf_named
from campaigns.pipeline.running import changing
from combat import scene
from combat.lifedice.sample import build
from tests.rules.lifedice.cards import card
from tests.rules.lifedice.fights import faces


def test_a_foe_made_on_the_spot_has_its_dice_rolled_and_can_go_first(lifedice, dice):
    lifedice.put(card(), owner=lifedice.ann)
    assert "Foes first" in lifedice.gm.sees("show/make-foe")
    assert lifedice.gm.refused("lifedice.make_foe", name="Toad", parries=True)["code"] == "unarmed"
    dice(6, 2, 3)
    lifedice.gm.do("lifedice.make_foe", name="Toad", life=3, monster=True, opening="foes")
    (toad,) = lifedice.table.all(Foe)
    assert (faces(toad), toad.heart, len(toad.qualities)) == ([6, 2, 3], "Toad's heart", 1)
    assert scene.waiting(lifedice.table) == (toad.id,)


def test_the_gm_rewrites_a_foe_and_saves_it_whole(brawl):
    gm, me = brawl.gm, {"foe": brawl.ogre}
    gm.do("lifedice.foe.die", **me, die=brawl.ogre.dice[0], face=1)
    gm.do("lifedice.foe.die", **me, die=brawl.ogre.dice[1])
    gm.do("lifedice.foe.write", **me, field="look", text="Enormous", was="")
    gm.do("lifedice.foe.add_trick", **me, name="Sulk", effect="mock")
    gm.do("lifedice.foe.add_item", **me, entry="items:billhook")
    gm.do("lifedice.foe.add_quality", **me, entry="qualities:vain")
    gm.do("lifedice.foe.strike", **me, field="tricks", entry=brawl.ogre.tricks[0])
    assert gm.refused("lifedice.foe.number", **me, field="armour", by=2)["code"] == "out_of_range"
    ogre = brawl.now(brawl.ogre)
    assert (faces(ogre), [trick.name for trick in ogre.tricks], ogre.weapon.name) == (
        [1],
        ["Sulk"],
        "Billhook",
    )
    assert "Vain" in gm.sees(f"?sheet={ogre.id}") and "Vain" not in brawl.ann.sees(f"?sheet={ogre.id}")

    gm.do("lifedice.foe.shelve", **me)
    found, _ = search(brawl.table, shelf_named(brawl.table.game, "foes"), "enormous", gm=True)
    assert [(one.thing.name, one.thing.dice) for one in found] == [("Ogre", ())]
    gm.do("lifedice.foe.refresh", **me)
    assert len(brawl.now(ogre).dice) == ogre.life


def test_every_shipped_foe_can_be_drawn(lifedice):
    for foe in content.foes():
        lifedice.put(replace(foe, nature_hidden=False))
    page = lifedice.ann.sees()
    assert page.count('class="foe-glance"') == len(content.foes())


def test_the_sample_is_in_mid_fight_and_its_prepared_encounter_starts(lifedice):
    with changing(lifedice.campaign.id, lifedice.gm.seat.id) as play:
        build(play)
    assert len(lifedice.table.all(Card)) == 4 and scene.waiting(lifedice.table)
    assert "Critical hit!" in lifedice.ann.sees() and "Lodger" not in lifedice.ann.sees()
    lifedice.gm.do("plan.start", plan=lifedice.table.all(Plan)[0])
    assert "Wedding Boar" in lifedice.ann.sees()
