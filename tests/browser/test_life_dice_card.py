"""A GM at a desk and a player on a phone, from a blank card to the next morning."""

from playwright.sync_api import expect

from blackletter.rules.lifedice.card import Card

# Keeps the places that dice slid from, which is all that a test can know of an animation.
WATCH_SLIDES = """() => {
  window.slid = [];
  const animate = Element.prototype.animate;
  Element.prototype.animate = function (frames, timing) {
    if (frames.zIndex) slid.push(this.dataset.die);
    return animate.call(this, frames, timing);
  };
}"""


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def choose(page, group, count):
    for place in range(count):
        page.get_by_role("group", name=group).locator("input").nth(place).check()


def make_character(page):
    press(page, "Choose for myself")
    page.get_by_label("Name", exact=True).fill("Ash")
    page.keyboard.press("Enter")
    page.locator("[data-fills=boast]").first.click()
    press(page, "Next")
    press(page, "Next")  # none is chosen, so the step stays
    choose(page, "Two positive Qualities", 3)  # the third takes the place of the first
    press(page, "Next")
    choose(page, "One negative Quality", 1)
    press(page, "Next")
    page.locator("[name=weapon]").first.check()
    press(page, "Next")
    page.locator("[name=items]").nth(0).check()
    page.locator("[name=items]").nth(1).check()
    press(page, "Wake them up")


def test_from_creation_through_a_test_and_a_condition_to_dawn(lifedice, browser, server):
    gm, ann = lifedice.gm.opens(browser, server), lifedice.ann.opens(browser, server, width=360)
    make_character(ann)
    line, at_a_glance = ann.locator(".cardboard .life-line .piece"), gm.locator(".glance .life-line .piece")
    expect(line).to_have_count(3)
    press(ann, "Eat a hot meal")
    expect(at_a_glance).to_have_count(4)

    press(ann, "I was insulted")
    press(ann, "Take offence")
    press(gm, "Yes: 1 Spite")
    expect(ann.locator(".cardboard .liver .piece")).to_have_count(1)

    # A Test of her own, by keyboard.
    ann.get_by_role("button", name="Flesh Test").press("Enter")
    ann.get_by_label("Put Spite on Consequence").press("Enter")
    expect(ann.get_by_label("Take Spite off Consequence")).to_be_focused()
    ann.get_by_role("radiogroup", name="The Score for Time").get_by_label("Soul").check()
    expect(ann.get_by_label("off Time")).to_be_visible()
    ann.get_by_role("button", name="Roll", exact=True).press("Enter")
    expect(gm.locator("[data-pane=log] .fall")).to_have_count(3)
    expect(ann.locator(".cardboard .liver .piece")).to_have_count(0)

    press(gm, "Call a Test")
    gm.get_by_label("What the Test is for").fill("Ford the river")
    press(gm, "Call for it")
    ann.locator("#alerts").get_by_role("button", name="Roll", exact=True).click()
    expect(gm.locator("[data-pane=log] .fall")).to_have_count(5)

    rightmost = lifedice.table.all(Card)[0].dice[-1].id
    ann.evaluate(WATCH_SLIDES)
    ann.locator(".box", has_text="Sick").click()
    press(ann, "Become Sick")
    expect(ann.locator(f'.box [data-die="{rightmost}"]')).to_be_visible()
    assert rightmost in ann.evaluate("slid")

    press(gm, "Dawn")
    press(gm, "Let the sun come up")
    expect(gm.locator("#day-tools")).to_contain_text("Day 2")
    expect(line).to_have_count(2)  # breakfast does not replace the Flesh die in the box

    assert ann.locator("[data-pane=sheet]").evaluate("pane => pane.scrollWidth <= pane.clientWidth")
    assert ann.faults == gm.faults == []
