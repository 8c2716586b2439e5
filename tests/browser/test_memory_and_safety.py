from io import BytesIO

import PIL.Image
from playwright.sync_api import expect

from tests.rules.fantasy.sheets import SheetFactory


def menu(page, entry):
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name=entry).click()
    page.wait_for_selector("body[data-connection=live]")


def test_a_handout_a_pause_and_the_table_screen(server, browser, either_game):
    gm, ann = either_game.gm.opens(browser, server), either_game.ann.opens(browser, server, width=360)
    expect(gm.locator("[data-here]")).to_have_count(2)
    menu(gm, "Journal")
    gm.get_by_label("Title of a new note").fill("The abbot's letter")
    gm.get_by_role("button", name="Begin").click()
    gm.get_by_label("Text", exact=True).fill("Come **alone**.")
    picture = BytesIO()
    PIL.Image.new("RGB", (60, 40), "tan").save(picture, "PNG")
    gm.get_by_text("Add a picture").click()
    gm.get_by_label("Picture", exact=True).set_input_files(
        {"name": "seal.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    gm.get_by_role("button", name="Add it").click()
    gm.get_by_role("button", name="Reveal").click()
    ann.get_by_role("button", name="Log").click()
    ann.get_by_role("button", name="The abbot's letter").click()
    expect(ann.locator("#drawer strong")).to_have_text("alone")
    expect(ann.locator("#drawer img")).to_have_js_property("naturalWidth", 60)
    ann.get_by_role("button", name="Close").click()

    menu(gm, "Chronicle")
    gm.get_by_label("Search the chronicle").fill("bishop")
    expect(gm.locator(".entry")).to_have_count(0)
    gm.get_by_label("Search the chronicle").fill("abb")
    gm.get_by_role("button", name="Recap").click()
    expect(gm.locator("#drawer li")).to_contain_text("The abbot's letter")
    gm.get_by_role("button", name="Close").click()

    menu(gm, "Table screen")
    gm.get_by_role("button", name="Switch it on").click()
    expect(gm.get_by_role("link", name="Open the table screen")).to_be_visible()
    television = browser.new_context().new_page()
    television.goto(f"{server.url}/screen/{either_game.table.screen}/")
    assert "abbot" not in television.content()
    ann.get_by_role("button", name="Pause the game").click()
    for page in (gm, ann, television):
        expect(page.get_by_role("alertdialog")).to_be_visible()
    gm.get_by_role("button", name="We are ready to go on").click()
    with television.expect_response(lambda response: response.status == 404):
        gm.get_by_role("button", name="Switch it off").click()
    assert gm.faults == ann.faults == []


def test_two_writers_lose_nothing_even_offline_with_a_stale_token(server, browser, fantasy):
    odo = fantasy.put(SheetFactory(notes="one\ntwo"), owner=fantasy.ann)
    gm, ann = (person.opens(browser, server, f"?sheet={odo.id}") for person in (fantasy.gm, fantasy.ann))
    hers, his = (page.get_by_label("Notes", exact=True) for page in (ann, gm))

    def write_apart(her_text, his_text):
        ann.context.set_offline(True)
        hers.fill(her_text)
        his.fill(his_text)
        expect(his).to_have_attribute("data-state", "saved")
        expect(gm.locator("[aria-busy]")).to_have_count(0)
        expect(ann.locator("#connection")).to_contain_text("Connection lost")
        ann.context.add_cookies([{"name": "csrftoken", "value": "stale", "url": server.url}])
        ann.context.set_offline(False)

    write_apart("ONE\ntwo", "one\nTWO")
    for field in (hers, his):
        expect(field).to_have_value("ONE\nTWO")
    write_apart("ONE\nhers", "ONE\nhis")
    expect(ann.locator(".conflict")).to_contain_text("his")
    ann.get_by_role("button", name="Keep both").click()
    expect(his).to_have_value("ONE\nhis\nhers")
