"""A GM and two players, each in a browser of their own, from the front page to the end of a fight.

The server's own dice fall here, so the few steps that hang on a roll are repeated until it comes.
"""

import re

from playwright.sync_api import expect

TRIES = 60


class Screen:
    def __init__(self, browser, faults, width=1280, **options):
        context = browser.new_context(
            viewport={"width": width, "height": 800}, reduced_motion="reduce", **options
        )
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: faults.append(str(error)))
        self.page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        self.fight = self.page.locator("[data-pane=encounter]")
        self.log = self.page.locator("[data-pane=log]")

    def button(self, name):
        return self.page.get_by_role("button", name=name).first

    def press(self, name):
        self.button(name).click()

    def act(self, name):
        """Press a button that writes in the log, and wait until it has."""
        newest = self.log.locator(".entry").first
        before = newest.get_attribute("id")
        self.press(name)
        expect(newest).not_to_have_attribute("id", before)

    def repeat(self, opener, action, until):
        for _ in range(TRIES):
            self.press(opener)
            self.act(action)
            if until in self.log.text_content():
                return
        raise AssertionError(f"{until} never came.")

    def join_and_live(self, invite, player, character, high):
        page = self.page
        page.goto(invite)
        page.get_by_label("Your name").fill(player)
        self.press("Take a seat")
        page.wait_for_selector("body[data-connection=live]")
        self.press("Live a lifepath")
        page.get_by_label(f"High {high}").check()
        page.get_by_label("Name", exact=True).fill(character)
        page.get_by_label("Low CHA").check()
        self.act("Come of age")
        self.act("Wager CHA")
        fate = page.locator("[name=fate][value=enemy], [name=fate][value=ally]")
        if fate.count():
            fate.check()
            self.act("So be it")
        self.press("Muster out")
        self.act("Roll Wounds and set out")


def test_from_the_front_page_through_lifepaths_and_a_whole_fight(browser, server):
    faults = []
    gm = Screen(browser, faults, permissions=["clipboard-read"])
    ann, bob = Screen(browser, faults), Screen(browser, faults, width=360)
    everyone = gm, ann, bob

    gm.page.goto(server.url)
    gm.page.get_by_label("Campaign name").fill("The Long Winter")
    gm.page.get_by_label("Your username").fill("greta")
    gm.page.get_by_label("A password").fill("nine wet ravens")
    gm.press("Start the campaign")
    gm.press("Copy the invite link")
    invite = gm.page.evaluate("navigator.clipboard.readText()")
    ann.join_and_live(invite, "Ann", "Ada", "STR")
    bob.join_and_live(invite, "Bob", "Bram", "EDU")
    bob.page.locator("[data-show-tab=encounter]").click()

    gm.press("Make up a foe")
    drawer = gm.page.locator("#drawer")
    for label, text in (("Name", "Wight"), ("Wounds", "0"), ("Traits, with commas between", "Cold, Crowned")):
        drawer.get_by_label(label, exact=True).fill(text)
    drawer.get_by_label("Hidden Traits").fill("Homesick")
    for choice in ("Enhanced", "Party first"):
        drawer.get_by_label(choice).check()
    gm.act("Start the fight")
    for screen in everyone:
        expect(screen.fight).to_contain_text(re.compile("Round 1.*Chaos Die.*Wight", re.S))
    expect(ann.page).to_have_title(re.compile("Your turn"))
    assert "Homesick" not in ann.page.content()

    # With no Wounds to lose, any blow of Ada's is Critical, and she picks the Trait.
    ann.press("Attack Wight")
    ann.act("Strike Wight")
    expect(bob.page.locator("#alerts")).to_contain_text("Waiting for Ada")
    ann.page.locator("#alerts").get_by_role("button", name="Crowned").click()
    for screen in everyone:
        expect(screen.fight.locator("s")).to_have_text("Crowned")
    ann.act("End turn")
    expect(bob.log).to_contain_text("Ada ends their turn")
    bob.act("End turn")

    gm.repeat("Wight: its attack", re.compile(r"^Ada\s*\d+–\d+ past Armour"), until="Ada is Downed")
    gm.act("End turn")
    for screen in everyone:
        expect(screen.fight).to_contain_text(re.compile("Round 2.*Ada dies when their turn ends", re.S))
    assert bob.page.evaluate("document.documentElement.scrollWidth") == 360

    # Ann ends the fatal turn by mistake, and the GM takes it back.
    ann.press("End turn")
    ann.act("End it anyway")
    expect(gm.log).to_contain_text("Ada dies as their turn ends")
    gm.press("Undo")
    for screen in everyone:
        expect(screen.log.locator(".undone")).to_contain_text("Ada dies as their turn ends")

    bob.repeat("Stabilise Ada", "Bram tries", until="Ada is unconscious but stable")
    for screen in everyone:
        expect(screen.fight).to_contain_text("Ada is unconscious but stable")

    bob.press("Attack Wight")
    bob.act("Strike Wight")
    bob.act("Something unknown")
    expect(ann.fight.locator("s")).to_have_text(["Crowned", "Homesick"])
    bob.press("Attack Wight")
    bob.act("Strike Wight")
    expect(gm.fight).to_contain_text("Defeated")
    gm.act("End the fight")
    gm.act("Ada wakes")
    for screen in everyone:
        expect(screen.fight).to_contain_text("All is quiet")
        expect(screen.log).to_contain_text("Ada is back on their feet")
    assert faults == []


def test_the_sample_fits_the_gms_screen(browser, server):
    faults = []
    gm = Screen(browser, faults)
    gm.page.goto(server.url)
    gm.press("Try a sample fight: Blackletter Fantasy")
    gm.page.wait_for_selector("body[data-connection=live]")
    expect(gm.fight.locator(".foe")).to_have_count(6)
    expect(gm.fight.locator(".foe").last).to_be_in_viewport(ratio=1)
    assert faults == []
