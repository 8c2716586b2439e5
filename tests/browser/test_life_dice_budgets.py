"""How many taps the commonest things take in Life Dice, and that a full table fits its screens."""

from contextlib import contextmanager
from dataclasses import replace

from playwright.sync_api import expect

from blackletter.rules.lifedice.body import Part, Wound
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.pain import Pick
from tests.rules.lifedice.cards import card, dice

LONG_NAME = "Wilhelmina Featherstonehaugh-Cholmondeley-Marjoribanks the Twice-Regretted of Ur"
OUT_OF_VIEW = """all => all.filter((one) => {
  const box = one.getBoundingClientRect();
  return !box.height || box.top < 0 || box.bottom > innerHeight || box.right > innerWidth;
}).map((one) => one.innerText)"""
TOO_WIDE = """() => [...document.querySelectorAll("html, [data-pane], #alerts, dialog[open]")]
  .filter((one) => one.scrollWidth > one.clientWidth).map((one) => one.id || one.tagName)"""


def button(page, name):
    return page.get_by_role("button", name=name).first


@contextmanager
def taps(page, most):
    """Counted by the page itself."""
    page.evaluate("window.taps = 0; onpointerdown = () => taps++; null")
    yield
    assert 1 <= page.evaluate("taps") <= most


def test_the_tap_budgets_and_a_crowded_table(lifedice, browser, server):
    lifedice.put(*(card(name=f"Jessamy Shortcandle {n}") for n in range(4)))
    lifedice.put(card(name=LONG_NAME, sick="F2 gm", spite=5, wounds=(Wound(part=Part.LEFT_LEG),)))
    gm = lifedice.gm.opens(browser, server, reduced_motion="reduce")
    ann = lifedice.ann.opens(browser, server, width=360, reduced_motion="reduce")
    log, line = gm.locator("[data-pane=log]"), ann.locator(".cardboard .life-line .piece")

    with taps(ann, 1):
        button(ann, "Roll a random character").click()
    expect(line).to_have_count(3)
    with taps(ann, 1):
        button(ann, "Eat a hot meal").click()
    expect(line).to_have_count(4)
    lifedice.put(replace(lifedice.table.all(Card)[-1], name=LONG_NAME))

    with taps(gm, 4):
        gm.get_by_text("Start a fight", exact=True).click()
        for label, text in (("Start a fight: search", "ditch"), ("How many", "3")):
            gm.locator(".picker[open]").get_by_label(label).click()
            gm.locator(":focus").fill(text)
        button(gm, "Ditch Robber").click()
    expect(gm.locator(".foe")).to_have_count(3)
    lifedice.gm.do("encounter.add", entry="foes:toll-ogre", count=3)
    lifedice.gm.do("encounter.chaos", on=True)
    lifedice.gm.do("encounter.end_turn", who=lifedice.table.all(Card), round=1)
    lifedice.gm.do("encounter.end_turn", who=lifedice.table.all(Foe), round=1)
    expect(gm.locator(".chaos")).to_be_visible()
    for selector, count in (
        (".glance", 6),
        (".foe", 6),
        (".order", 1),
        (".chaos", 1),
        (".entry:first-child", 1),
    ):
        expect(gm.locator(selector)).to_have_count(count)
        assert gm.locator(selector).evaluate_all(OUT_OF_VIEW) == []

    for tab in ("log", "encounter", "sheet"):
        ann.locator(f".tabs [data-show-tab={tab}]").click()
        assert ann.evaluate(TOO_WIDE) == []
    with taps(ann, 2):
        button(ann, "Flesh Test").click()
        button(ann.locator("#tray"), "Roll").click()
    expect(log.locator(".fall")).to_have_count(2)

    spiteful = lifedice.put(
        replace(lifedice.table.all(Card)[-1], liver=dice("spite " * 5), love=dice("love")[0])
    )
    lifedice.gm.do("lifedice.pain", attacker=lifedice.table.all(Foe)[-1], target=spiteful)
    expect(button(ann, "Roll defence")).to_be_visible()
    assert ann.evaluate(TOO_WIDE) == []
    button(ann, "Parry for a step").click()
    expect(log).to_contain_text("takes no harm")

    ann.locator(".tabs [data-show-tab=encounter]").click()
    button(ann, "More violence to Ditch Robber 1").click()
    expect(ann.locator("#gambit-odds")).to_be_visible()
    assert ann.evaluate(TOO_WIDE) == []
    ann.keyboard.press("Escape")
    with taps(ann, 2):
        button(ann, "Pain to Ditch Robber 1").click()
        expect(log).to_contain_text("with the Hit Locator")
        if lifedice.table.all(Pick):  # dice that fall alike leave nothing to pick
            ann.locator(".pick").first.click()
    expect(log.locator(".blow")).to_have_count(1)

    with taps(gm, 1):
        button(gm, "Undo").click()
    expect(log.locator(".undone .blow")).to_have_count(1)
    assert gm.faults == ann.faults == []
