from dataclasses import replace

from playwright.sync_api import expect

from blackletter.content import fantasy as content
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.misfires import Explosion
from blackletter.rules.fantasy.sheet import Mark
from blackletter.rules.fantasy.stats import Stat
from tests.combat.fantasy.test_casting import start_fight
from tests.rules.fantasy.casters import CasterFactory
from tests.rules.fantasy.fighters import DragonFactory


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def test_an_evening_of_magic(fantasy, browser, server, dice):
    """Marked stats fail without a roll, so the server's own dice cannot change what happens."""
    shipped = {entry.id: entry for entry in content.items() + content.spells()}
    crown = shipped["the-pretenders-crown"]
    odo = CasterFactory(
        name="Odo",
        spells=(shipped["toad"], shipped["hedge"]),
        items=(shipped["the-sextons-daybook"], shipped["mouse-ale"], replace(crown, place=Place.BACKPACK)),
        marks=(Mark(stat=Stat.CON), Mark(stat=Stat.ATT)),
    )
    fantasy.put(odo, owner=fantasy.ann)
    ann, gm = fantasy.ann.opens(browser, server), fantasy.gm.opens(browser, server)
    log = gm.locator(".log")

    ann.get_by_text("Read from The Sexton's Daybook").click()
    press(ann, "Read Memento Mori")
    expect(ann.locator(".held-spell")).to_contain_text("Memento Mori")
    dragon = DragonFactory()
    start_fight(fantasy, odo, dragon)
    press(ann, "Unleash Memento Mori")  # on the dragon's turn
    press(ann, "At Dragon")
    expect(log).to_contain_text("Odo unleashes Memento Mori at Dragon")

    press(ann, "Recall Toad")
    expect(log).to_contain_text("Odo recalls Toad")
    dice(1, 6)
    fantasy.gm.do("fantasy.attack", who=dragon, target=odo)
    gm.get_by_role("checkbox", name="Odo").first.uncheck()
    press(gm, "Roll the explosion")
    expect(log).to_contain_text("The explosion catches nobody")
    assert fantasy.table.all(Explosion) == []

    press(ann, "Drink Mouse Ale")
    expect(log).to_contain_text("starting with the head")

    fantasy.ann.do("fantasy.move_item", sheet=odo, item=crown, place="hands")
    expect(ann.locator("#alerts")).to_contain_text("calls you Majesty")
    press(ann, "Wield it")
    ann.get_by_role("button", name="Reject:").first.click()
    ann.get_by_label("Goal or flaw").fill("I will be mayor.")
    press(ann, "Accept")
    expect(log).to_contain_text("I will be mayor.")

    ann.get_by_role("link", name="Not enjoying this?").click()
    press(ann, "Switch them off")
    expect(log).to_contain_text("have been switched off")
    assert fantasy.now(odo).ideas == ()
    assert ann.faults == gm.faults == []
