"""A GM and two players, from blank cards to Defeat and recovery, typing in real dice as they go."""

from dataclasses import replace

from playwright.sync_api import expect

from blackletter.rules.lifedice.card import Card
from tests.browser.test_life_dice_card import press
from tests.rules.lifedice.cards import card
from tests.rules.lifedice.fights import SWORD, foe


def roll(page, purpose, *faces):
    asking = page.locator(".prompt[data-yours]", has_text=purpose)
    for face in faces:
        asking.locator(f"[data-fell='{face}']").click()
    asked = asking.get_attribute("id")
    asking.get_by_role("button", name="That is what I rolled").click()
    page.wait_for_selector(f"#{asked}", state="detached")


def robber_attacks(gm, bob, damage, locator):
    press(gm, "Ditch Robber attacks")
    gm.locator(".strikes").get_by_role("button", name="Birch").click()
    roll(gm, "rightmost die", 3)
    bob.get_by_role("button", name="Roll defence").click()
    roll(bob, "Defence", damage)
    roll(bob, "Hit Locator", locator)


def test_from_creation_through_a_fight_to_defeat_and_recovery(lifedice, browser, server):
    gm, ann, bob = (
        person.opens(browser, server, width=width, reduced_motion="reduce")
        for person, width in ((lifedice.gm, 1280), (lifedice.ann, 1280), (lifedice.bob, 360))
    )
    for page in (ann, bob):
        press(page, "Roll a random character")
        page.wait_for_selector(".cardboard")
    for made, name in zip(lifedice.table.all(Card), ("Ash", "Birch"), strict=True):
        lifedice.put(replace(made, name=name, items=(SWORD,)))  # chance might have dealt armour
    for person in (lifedice.gm, lifedice.ann, lifedice.bob):
        lifedice.change_seat(person, real_dice=True)

    press(gm, "Dawn")
    press(gm, "Let the sun come up")
    roll(ann, "3d6", 4, 4, 4)
    roll(bob, "3d6", 2, 2, 2)
    ann.get_by_role("button", name="Flesh Test").click()
    ann.locator("#tray").get_by_role("button", name="Roll", exact=True).click()
    roll(ann, "Test", 2, 6)
    expect(gm.locator("[data-pane=log]")).to_contain_text("Consequence lost")

    gm.get_by_text("Start a fight", exact=True).click()
    gm.get_by_role("button", name="Ditch Robber").click()
    robber_attacks(gm, bob, damage=1, locator=5)
    roll(gm, "Threshing flail", 4)
    for page in (gm, ann, bob):
        expect(page.locator(".shout strong")).to_have_text("Counter!")
    bob.get_by_role("button", name="Counter!").click()
    roll(bob, "Pain", 6, 3)
    expect(ann.locator(".foe-glance")).to_contain_text("Left arm crippled")

    robber_attacks(gm, bob, damage=6, locator=5)
    robber_attacks(gm, bob, damage=4, locator=1)
    expect(bob.locator(".injuries")).to_contain_text("Left leg")
    robber_attacks(gm, bob, damage=2, locator=5)
    expect(bob.locator(".cardboard .stamp")).to_have_text("Defeated")
    expect(bob.locator(".cardboard .liver .piece")).to_have_count(3)
    press(gm, "Birch is Defeated…")
    press(gm, "Scar them")
    expect(gm.locator("#drawer")).to_contain_text("Birch will never forget it")
    gm.keyboard.press("Escape")
    expect(gm.locator("#drawer")).to_be_hidden()

    press(ann, "More violence to Ditch Robber")
    ann.get_by_text("Dice, Score and Long Odds").click()
    ann.get_by_label("Long Odds").check()
    expect(ann.locator("#gambit-odds")).to_contain_text("Maim over 2")
    ann.get_by_label("Long Odds").uncheck()
    expect(ann.locator("#gambit-odds")).to_contain_text("Maim over 1")
    press(ann, "Kill")
    roll(ann, "Test", 2, 2)
    expect(gm.locator(".foe-glance")).to_contain_text("Slain")
    press(gm, "End the fight")
    expect(gm.get_by_text("The unquiet dead (1)")).to_be_visible()

    press(bob, "Eat a hot meal")
    roll(bob, "New Life Dice", 5)
    expect(bob.locator(".cardboard .stamp")).to_have_count(0)
    assert gm.faults == ann.faults == bob.faults == []


def test_the_shout_covers_even_an_open_drawer_and_clears_by_itself(lifedice, browser, server, dice):
    ash, brute = lifedice.put(card(), owner=lifedice.ann), lifedice.put(foe())
    ann = lifedice.ann.opens(browser, server, width=360)
    press(ann, "Take damage…")
    ann.wait_for_selector("#drawer[open]")
    dice(1, 5)
    lifedice.gm.do("lifedice.pain", attacker=ash, target=brute)
    shout = ann.locator(".shout:popover-open")
    expect(shout).to_be_attached()
    assert shout.evaluate("shout => [shout.offsetWidth, shout.offsetHeight]") == [360, 800]
    expect(shout).to_be_hidden(timeout=15_000)
