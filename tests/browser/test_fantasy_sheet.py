"""A Blackletter Fantasy character, made and played in a real browser."""

from playwright.sync_api import expect

from blackletter.rules.fantasy.sheet import Sheet
from characters.fantasy import sample
from tests.rules.fantasy.sheets import someone


def press(scope, name):
    scope.get_by_role("button", name=name).first.click()


def fits_sideways(page):
    return page.locator("[data-pane=sheet]").evaluate("pane => pane.scrollWidth <= pane.clientWidth")


def test_a_lifepath_on_a_phone_survives_a_reload(fantasy, browser, server):
    page = fantasy.ann.opens(browser, server, width=360)
    press(page, "Live a lifepath")
    page.get_by_label("High STR").check()
    page.get_by_label("Low CHA").check()
    press(page, "Come of age")
    page.get_by_text("No risk of death yet").wait_for()
    press(page, "Wager CON")
    page.get_by_label("What happened").fill("I was pressed into the army.")
    page.wait_for_selector("textarea[data-state=saved]")
    [chapter] = fantasy.table.all(Sheet)[0].story
    page.reload()
    expect(page.get_by_label("What happened")).to_have_value("I was pressed into the army.")
    if chapter.luck in ("disaster", "fortune"):
        page.get_by_label("A further").check()
        press(page, "So be it")
    press(page, "Muster out")
    press(page, "Spend 1 XP")
    press(page, "Take Weapon Training")
    page.get_by_role("dialog").get_by_text("0 XP").wait_for()
    press(page, "Close")
    assert fits_sideways(page)
    press(page, "Roll Wounds and set out")
    page.get_by_role("button", name="Test STR").wait_for()
    [sheet] = fantasy.table.all(Sheet)
    assert (sheet.in_play, sheet.story[0].faces, len(sheet.skills)) == (True, chapter.faces, 1)
    assert fits_sideways(page)
    assert page.faults == []


def test_one_click_each_for_a_character_a_test_a_wound_and_a_call(fantasy, browser, server):
    maud, *others = sample.party()
    fantasy.put(*others, someone(), someone(), owner=fantasy.bob)
    ann, gm = fantasy.ann.opens(browser, server), fantasy.gm.opens(browser, server)
    press(ann, "Roll a whole character")
    expect(gm.locator(".member")).to_have_count(6)
    expect(gm.locator(".member").last).to_be_in_viewport(ratio=1)

    fantasy.put(maud, owner=fantasy.ann)
    ann.locator("#party").get_by_role("link", name=maud.name).click()
    sheet, card = ann.locator(f"#sheet-{maud.id}"), gm.locator(f"#card-{maud.id}")
    press(sheet, "Lower Wounds")
    expect(card).to_contain_text(f"{maud.wounds - 1}/{maud.wounds}")

    strength = sheet.get_by_role("button", name="Test STR")
    expect(strength).to_contain_text("67%", use_inner_text=True)
    strength.click()
    expect(gm.locator(".log")).to_contain_text("Maud Harrow Tests STR")
    sheet.get_by_text("Tap a stat to Test it").click()
    sheet.get_by_label("−2").check()
    expect(strength).to_contain_text("45%", use_inner_text=True)
    strength.click()
    expect(gm.locator(".log")).to_contain_text("2 Lows for the moment")
    expect(strength).to_contain_text("67%", use_inner_text=True)

    press(gm, "Call a Test")
    press(gm, "Call for it")
    ann.locator("#alerts [data-yours]", has_text=maud.name).get_by_role("button").click()
    expect(gm.locator(".log .entry", has_text="Maud Harrow Tests STR")).to_have_count(3)
    assert ann.faults == gm.faults == []
