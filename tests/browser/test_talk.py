from playwright.sync_api import expect


def test_talk_whispers_dice_and_tables_need_no_commands(either_game, browser, server):
    gm = either_game.gm.opens(browser, server)
    ann = either_game.ann.opens(browser, server)
    box, log = gm.locator("#talk-text"), ann.locator("#log")

    def say(text):
        box.fill(text)
        box.press("Enter")

    gm.get_by_label("Who hears it").select_option(label="To Bob alone")
    for line in ("First secret", "Second secret"):
        say(line)
        expect(gm.locator("#log")).to_contain_text(f"Whispers to Bob: {line}")
    gm.get_by_label("Who hears it").select_option(label="To everyone")

    say("/r 2d6+")
    expect(gm.locator(".talk .refusal")).to_contain_text("stops short")
    expect(box).to_have_value("/r 2d6+")
    box.fill("3d1+4")
    gm.get_by_role("button", name="Roll", exact=True).click()
    expect(log.locator(".total")).to_have_text("7")

    gm.get_by_role("button", name="Dice and tables").click()
    gm.get_by_label("Roll on a table: search").fill("weather")
    expect(gm.locator("#drawer .picks button")).to_have_count(1)
    gm.get_by_label("Only I see the result").uncheck()
    gm.locator("#drawer .picks button").click()
    expect(log).to_contain_text("Weather")

    ann.get_by_role("button", name="Dice", exact=True).click()
    ann.get_by_role("button", name="Roll d20").click()
    expect(gm.locator("#log")).to_contain_text("1d20")
    assert "secret" not in log.inner_text()
    assert not gm.faults + ann.faults
    gm.context.close()
    ann.context.close()
