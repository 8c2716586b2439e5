"""In a real browser, a page that has been patched many times is the page that a fresh load gives."""

import pytest

from blackletter.rules.encounter import AFTER, BEFORE
from campaigns.screens.pages import whole_page
from tests.promises.bot import Bot
from tests.promises.hiding import difference
from tests.promises.scenes import character, set_table
from tests.promises.world import World

# Less what the script keeps for itself: what is open, busy, chosen or connected.
OUTLINE = """(html) => {
  const own = /^(open|inert|aria-busy|aria-current|data-(state|tab|here|news|htmx.*))$/;
  const marks = (node) => [...node.attributes].filter((a) => !own.test(a.name)).map((a) => a.name + a.value);
  const inside = (node) => (node.hasAttribute("hx-morph-skip-children") ? [] : [...node.childNodes]);
  const outline = (node) => node.nodeType === 3 ? node.data : node.nodeType !== 1 ? "" :
    `<${node.tagName} ${marks(node).sort()}>${inside(node).map(outline).join("")}</>`;
  return [document, new DOMParser().parseFromString(html, "text/html")].map((each) =>
    outline(each.getElementById("live")).replace(/\\s+/g, " ").replace(/> </g, "><"));
}"""


@pytest.mark.soak
@pytest.mark.parametrize("game", ["blackletter", "life-dice"])
def test_a_patched_page_is_a_fresh_page(browser, server, monkeypatch, game, soak):
    world = World(game, monkeypatch)
    set_table(world)
    hero = character(world)
    query = f"sheet={hero.id}"
    pages = {person: person.opens(browser, server, f"?{query}") for person in (world.gm, world.ann)}

    def agree(after):
        table = world.table
        for person, page in pages.items():
            fresh = str(whole_page(table, world.viewer(person, table), "table", query).html)
            for _ in range(100):
                shown, expected = page.evaluate(OUTLINE, fresh)
                if shown == expected:
                    break
                page.wait_for_timeout(100)
            assert shown == expected, f"after {after}: {difference(shown, expected)}"
            assert page.faults == []

    for group in (AFTER, BEFORE):  # a panel that moves down the page, and one that moves up
        world.gm.post("encounter.regroup", who=hero, group=group)
        agree("regrouping")
    for number, step in enumerate(Bot(world, []).wander(300 if soak else 10)):
        if soak or number % 5 == 4:
            agree(step.request)
