"""What axe-core cannot see: where the focus goes, what is announced, motion, and the home screen."""

from playwright.sync_api import expect

from campaigns.journal.notes import Note
from tests.audit.stage import Stage

UNMARKED = """() => {
    const look = (node) => { const s = getComputedStyle(node); return [s.outline, s.boxShadow].join(); };
    const controls = document.querySelectorAll("a[href], button:enabled, input, select, textarea, summary");
    return [...controls].filter((control) => {
        const shown = control.closest(".segments label, .choice") ?? control, before = look(shown);
        control.focus({ focusVisible: true });
        return document.activeElement === control && look(shown) === before;
    }).map((control) => control.outerHTML.slice(0, 120));
}"""


def test_a_phone_is_told_what_happens_on_its_other_tabs(browser, server, fantasy):
    gm, phone = fantasy.gm, fantasy.ann.opens(browser, server, width=360)
    gm.do("talk", message="The bell tolls.")
    expect(phone.get_by_role("status", name="The latest in the log")).to_have_text("The bell tolls.")
    gm.do("talk", message="/w Bob Not for her.")
    gm.do("talk", message="/w Ann It tolls for you.")
    expect(phone.locator(".tidings")).to_contain_text(["It tolls for you."])
    assert phone.title().startswith("● A whisper")
    assert "Not for her" not in phone.content()
    phone.get_by_role("button", name="Dismiss").click()
    assert "●" not in phone.title()

    phone.goto(f"{server.url}{gm.url}graveyard/")
    phone.wait_for_selector("body[data-connection=live]")
    expect(phone.locator(".tidings")).to_have_count(0)
    gm.do("note.new", name="A map")
    gm.do("note.reveal", note=fantasy.table.all(Note)[0])
    phone.get_by_role("button", name="A map").click()
    expect(phone.get_by_role("dialog", name="A map")).to_be_visible()
    assert not phone.faults


def test_the_keyboard_is_seen_and_led(browser, server):
    stage = Stage("blackletter")
    page = stage.ann.opens(browser, server, reduced_motion="reduce")
    page.keyboard.press("e")
    expect(page.locator("[data-pane=encounter]")).to_be_focused()
    assert page.evaluate(UNMARKED) == []

    page.get_by_role("button", name="Dice", exact=True).click()
    page.get_by_role("button", name="My own dice").click()
    expect(page.locator("#drawer")).to_be_hidden()
    page.locator("button.stat", has_text="DEX").click()
    expect(page.get_by_label("Face of die 1")).to_be_focused()
    page.keyboard.type("7\n")
    expect(page.locator(".entry.real")).to_be_visible()
    expect(page.locator("button.stat", has_text="DEX")).to_be_focused()
    page.get_by_role("button", name="Dice", exact=True).press("Enter")
    page.get_by_role("button", name="Roll d20").press("Enter")
    expect(page.get_by_label("Face of die 1")).to_be_focused()
    assert page.evaluate("getComputedStyle(document.querySelector('.entry .die')).transitionDuration") == "0s"
    assert not page.faults


def test_stepping_back_moves_neither_undo_nor_pause(browser, server, fantasy):
    for action in ("session.start", "session.end"):
        fantasy.gm.do(action)
    page = fantasy.gm.opens(browser, server)
    controls = [page.get_by_role("button", name=name) for name in ("Undo", "Pause the game")]
    places = [control.bounding_box() for control in controls]
    controls[0].click()
    expect(page.get_by_role("button", name="Redo:")).to_be_visible()
    assert [control.bounding_box() for control in controls] == places


def test_a_recap_is_copied_as_markdown(browser, server, fantasy):
    fantasy.gm.do("session.start")
    page = fantasy.ann.opens(browser, server, "chronicle/", permissions=["clipboard-read"])
    page.get_by_role("button", name="Recap").click()
    page.get_by_role("button", name="Copy as Markdown").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied.startswith(f"## {fantasy.campaign.name}, session 1\n\nAt the table: Greta.")


def test_it_can_be_added_to_a_home_screen(browser, server):
    page = browser.new_context().new_page()
    page.goto(server.url)
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    objections = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in objections} <= {"in-incognito"}  # as every test's browser is
