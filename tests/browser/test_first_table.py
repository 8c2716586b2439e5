from playwright.sync_api import expect


def test_from_the_front_page_to_a_gm_and_a_player_at_one_table(browser, server):
    faults = []
    desk = browser.new_context(permissions=["clipboard-read"])
    phone = browser.new_context(viewport={"width": 360, "height": 740})
    gm, player = desk.new_page(), phone.new_page()
    for page in (gm, player):
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))

    gm.goto(server.url)
    gm.get_by_label("Campaign name").fill("The Long Winter")
    gm.get_by_label("Your username").fill("greta")
    gm.get_by_label("A password").fill("nine wet ravens")
    gm.get_by_role("button", name="Start the campaign").click()
    gm.get_by_role("button", name="Copy the invite link").click()
    player.goto(gm.evaluate("navigator.clipboard.readText()"))
    player.get_by_label("Your name").fill("Ann")
    player.get_by_role("button", name="Take a seat").click()
    expect(player.get_by_role("heading", name="The Long Winter")).to_be_visible()
    expect(gm.locator("[data-pane=log]")).to_contain_text("Ann takes a seat")

    player.goto(player.url + "people/")
    expect(player.get_by_role("link", name="Add a password")).to_be_visible()
    assert player.evaluate("document.documentElement.scrollWidth") == 360
    gm.goto(player.url)
    player.get_by_label("Your name here").fill("Annie")
    gm.get_by_role("button", name="Manage Annie").click()
    assert faults == []
    gm.get_by_role("button", name="Remove from the table").click()
    gm.get_by_role("dialog", name="Remove Annie?").get_by_role("button", name="Cancel").click()
    gm.get_by_role("button", name="Manage Annie").click()
    gm.get_by_role("button", name="Remove from the table").click()
    gm.get_by_role("dialog").get_by_role("button", name="Remove from the table").click()
    expect(player.get_by_role("heading", name="No such page")).to_be_visible()
    desk.close()
    phone.close()


def test_the_theme_follows_the_system_until_it_is_switched(browser, server):
    def paper():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    context = browser.new_context(color_scheme="dark")
    page = context.new_page()
    page.goto(server.url)
    dark = paper()
    page.get_by_role("button", name="Switch between light and dark").click()
    page.reload()
    assert (dark, paper()) == ("rgb(24, 20, 18)", "rgb(245, 238, 221)")
    context.close()
