"""How many clicks the commonest tasks take, and what fits on a screen."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Sheet
from combat import scene
from tests.rules.fantasy.fighters import SoldierFactory

LONG = "Wilhelmina Aldegonde Perpetua von Hohenzollern-Sigmaringen of the Nether Marches"
SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(".pane, dialog[open]")]
    .filter((box) => box.scrollWidth > box.clientWidth).length"""


def click(page, name):
    page.get_by_role("button", name=re.compile(name)).first.click()


def newest(page):
    return expect(page.locator(".log > .entry").first)


def test_the_tap_budgets_and_a_crowded_table(fantasy, browser, server):
    gm = fantasy.gm.opens(browser, server, reduced_motion="reduce")
    ann = fantasy.ann.opens(browser, server, width=360, has_touch=True, reduced_motion="reduce")

    click(ann, "Roll a whole character")  # one click each, from here to the fight
    newest(gm).to_contain_text("takes to the road")
    (hero,) = fantasy.table.all(Sheet)
    fantasy.put(replace(hero, name=LONG, wounds_die=20, wounds=5))
    click(ann, "^Test DEX")
    newest(gm).to_contain_text(f"{LONG} Tests DEX")
    click(ann, "^Lower Wounds")
    expect(ann.locator(".vitals .wounds")).to_contain_text("4/")
    click(gm, "^Undo")
    expect(ann.locator(".vitals .wounds")).to_contain_text("5/")

    for retainer in fantasy.table.all(Npc):
        fantasy.gm.do("figure.delete", figure=retainer)
    fantasy.put(*SoldierFactory.build_batch(4), SoldierFactory(name="W" * 80), owner=fantasy.bob)
    fantasy.gm.do("fantasy.npc.hire", employer=hero, entry="retainers:mastiff")

    fight = gm.locator("[data-pane=encounter]")
    fight.locator("summary", has_text="Start a fight").click()  # three clicks and a search
    fight.get_by_label("How many").fill("3")
    fight.get_by_role("searchbox").fill("wolf")
    click(gm, "^Wolf")
    expect(fight.locator(".foe h3")).to_have_text(["Wolf 1", "Wolf 2", "Wolf 3"])

    # The fullest that the pane gets: a Curse, with its twists on offer.
    fantasy.gm.do("encounter.add", entry="monsters:bandit-queen", count=3)
    fantasy.put(replace(scene.current(fantasy.table), chaos_face=1))
    expect(gm.locator(".twist").first).to_be_visible()
    for part, count in {".member": 6, ".foe": 6, ".order": 1, ".chaos": 1, ".log > :first-child": 1}.items():
        expect(gm.locator(part)).to_have_count(count)
        for each in gm.locator(part).all():
            expect(each).to_be_in_viewport(ratio=0.99)

    for tab in ("sheet", "party", "log", "encounter"):
        ann.locator(f"[data-show-tab={tab}]").click()
        assert ann.evaluate(SIDEWAYS) == 0, tab
    click(ann, "^Attack Wolf 2")  # two clicks
    expect(ann.locator("#drawer")).to_contain_text("Strike Wolf 2")
    assert ann.evaluate(SIDEWAYS) == 0
    click(ann, "Strike Wolf 2")
    newest(gm).to_contain_text(re.compile("attacks Wolf 2.*damage.*Wolf 2", re.S))
    assert gm.faults == ann.faults == []
