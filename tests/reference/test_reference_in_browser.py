from playwright.sync_api import expect


def test_a_stranger_on_a_phone_searches_and_lands_on_the_rule(browser, server):
    page = browser.new_context(viewport={"width": 360, "height": 740}).new_page()
    for path in ("", "life-dice/odds/", "life-dice/", "blackletter/odds/", "blackletter/"):
        page.goto(f"{server.url}/rules/{path}")
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path
    page.get_by_role("searchbox").fill("overdose")
    page.locator(".hits").get_by_role("link", name="Potions").click()
    expect(page.get_by_role("heading", name="Potions")).to_be_in_viewport()
