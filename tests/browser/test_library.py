import pytest
from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.fixture
def library(either_game, browser, server):
    page = either_game.gm.opens(browser, server, "library/")
    yield page
    assert not page.faults
    page.context.close()


def test_a_gm_keeps_a_library_and_brings_lists(library):
    page, entries = library, library.locator("#shelved > li")
    button(page, "New item").click()
    page.locator("#drawer [name=name]").fill("Crème <de> guêpe")
    button(page, "Add to the library").click()
    expect(page.locator("#drawer")).to_be_hidden()
    page.get_by_role("searchbox").fill("creme")
    expect(entries).to_have_count(1)

    button(page, "More for Crème <de> guêpe").click()
    button(page, "Copy and change").click()
    page.locator("#drawer [name=name]").fill("Crème brûlée")
    button(page, "Add this copy").click()
    expect(entries).to_have_count(2)
    button(page, "More for Crème brûlée").click()
    button(page, "Delete").click()
    expect(entries).to_have_count(1)

    page.get_by_role("link", name="Bring a list").click()
    page.wait_for_selector("body[data-page=import][data-connection=live]")
    page.get_by_label("Paste it").fill("Name;HP\nFen Leech;lots\nAsh Crow;2\nStray;1")
    button(page, "Read it").click()
    expect(page.locator("#drafts")).to_contain_text("“lots” is not a whole number")
    button(page, "Amend Fen Leech").click()
    page.locator("#drawer [type=number]").first.fill("4")
    button(page, "That is right").click()
    expect(page.locator("#drafts .doubt")).to_have_count(0)
    button(page, "Leave out Stray").click()
    page.get_by_role("button", name="Add 2 ").click()
    expect(entries).to_have_count(2)
    expect(entries.last.locator(".gist")).to_contain_text("4 ")

    page.get_by_role("link", name="Bring a list").click()
    page.wait_for_selector("body[data-page=import][data-connection=live]")
    file = {"name": "omens.txt", "mimeType": "text/plain", "buffer": b"Omens (d4)\n1-2 A crow\n3-4 A rook"}
    page.get_by_label("Or choose a file").set_input_files(file)
    button(page, "Add 1 table").click()
    page.wait_for_selector("body[data-page=library][data-connection=live]")
    button(page, "Roll on Omens").click()
    expect(page.locator("#toasts")).to_contain_text(": A ")
