"""A phone goes to sleep in mid-sentence, and nothing tells it that its connections have died."""

import select
import socket
import socketserver
import threading
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from tests.rules.fantasy.sheets import SheetFactory
from tests.server.remote import act

HOUR = 3_600_000


class Radio(socketserver.ThreadingTCPServer):
    """Relays to the app. Whatever is open while it is off stays open, and silent, for ever."""

    daemon_threads = True

    def __init__(self, app):
        super().__init__(("127.0.0.1", 0), Relay)
        self.app, self.url = app, f"http://127.0.0.1:{self.server_address[1]}"
        self.on, self.era = True, 0

    def switch(self, on):
        self.on, self.era = on, self.era + 1


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        radio, era = self.server, self.server.era
        with suppress(OSError), socket.create_connection(("127.0.0.1", radio.app.port)) as app:
            ends = {self.request: app, app: self.request}
            while True:
                for end in select.select(list(ends), [], [])[0]:
                    if not (data := end.recv(65536)):
                        return
                    if radio.on and radio.era == era:
                        ends[end].sendall(data)
                    elif radio.on and data.startswith((b"GET ", b"POST ")):
                        return  # a new request down an old connection is reset, as a router would


@pytest.fixture
def radio(server):
    with Radio(server) as relay:
        threading.Thread(target=relay.serve_forever, args=[0.05]).start()
        yield relay
        relay.shutdown()


@pytest.mark.parametrize("has_acted", [False, True], ids=["its token is lost", "its save is lost"])
def test_a_sleeping_phone_loses_no_typing_and_catches_up(fantasy, browser, server, radio, has_acted):
    sheet = fantasy.put(SheetFactory(name="Odo", notes="one\ntwo"), owner=fantasy.ann)
    phone = fantasy.ann.opens(browser, radio, width=360, has_touch=True)
    phone.clock.install()
    phone.reload()
    phone.wait_for_selector("body[data-connection=live]")
    phone.evaluate("window.neverReloaded = true")
    lifecycle, notes = phone.context.new_cdp_session(phone), phone.get_by_label("Notes", exact=True)

    def sleep_while(*deeds):
        lifecycle.send("Page.setWebLifecycleState", {"state": "frozen"})
        for action, fields in deeds:
            act(server, fantasy.gm, action, **fields)
        radio.switch(on=True)
        lifecycle.send("Page.setWebLifecycleState", {"state": "active"})
        phone.clock.fast_forward(HOUR)

    if has_acted:
        with phone.expect_response("**/do/*"):
            phone.locator("button.stat").first.tap()
    else:  # and it is idle, so that nothing but the silence can tell it
        radio.switch(on=False)
        sleep_while(("talk", {"message": "Are you there?"}))
        expect(phone.locator("[role=log]")).to_contain_text("Are you there?", timeout=15_000)

    # With a line half said, and notes whose saving has gone into the void.
    phone.locator("[data-show-tab=log]").tap()
    phone.locator("#talk-text").fill("I was about to s")
    phone.locator("[data-show-tab=sheet]").tap()
    radio.switch(on=False)
    notes.fill("ONE\ntwo")
    expect(notes).to_have_attribute("data-state", "saving", timeout=15_000)
    notes.fill("ONE, and more\ntwo")
    sleep_while(
        ("figure.notes", {"figure": sheet.id, "was": "one\ntwo", "text": "one\nTWO"}),
        ("figure.rename", {"figure": sheet.id, "was": "Odo", "text": "Odo the Late"}),
        *(("talk", {"message": f"Line {number}"}) for number in range(3)),
    )
    expect(notes).to_have_value("ONE, and more\nTWO", timeout=30_000)
    expect(phone.get_by_label("Name", exact=True)).to_have_value("Odo the Late")
    expect(phone.locator("[role=log]")).to_contain_text("Line 2")
    expect(phone.locator("#talk-text")).to_have_value("I was about to s")
    expect(phone.locator("body")).to_have_attribute("data-connection", "live")
    assert (fantasy.now(sheet).name, fantasy.now(sheet).notes) == ("Odo the Late", "ONE, and more\nTWO")
    assert phone.evaluate("window.neverReloaded")
