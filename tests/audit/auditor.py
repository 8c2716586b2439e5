"""Opens screens in a browser, and notes whatever would shut someone out of them."""

import re
from itertools import cycle, product
from pathlib import Path
from urllib.parse import urlsplit

from axe_playwright_python.base import AXE_SCRIPT
from django.conf import settings

CHECKS = (Path(__file__).parent / "checks.js").read_text()
LOOKS = list(product((360, 1280), ("light", "dark")))


class Auditor:
    """If `thorough`, each screen is seen at both widths in both themes; if not, in the next of the four."""

    def __init__(self, browser, server, thorough):
        self.server, self.thorough = server, thorough
        self.context = browser.new_context(reduced_motion="reduce")
        self.page = self.context.new_page()
        self.page.set_default_timeout(20_000)
        self.faults, self.paths, self.opened = {}, set(), set()
        self.looks, self.name, self.status, self.person = cycle(LOOKS), "", 200, None
        self.page.on("pageerror", lambda error: self._note(str(error)))
        self.page.on("console", self._heard)
        self.page.on("request", lambda request: self.paths.add(urlsplit(request.url).path))

    def _heard(self, message):
        if message.type == "error" and f"status of {self.status}" not in message.text:
            self._note(message.text)

    def _note(self, fault, look=""):
        self.faults.setdefault(fault, f"{self.name} {look}")

    def report(self):
        return "\n".join(f"{where}: {fault}" for fault, where in self.faults.items())

    def go(self, person, path, status=200):
        """As a stranger, if `person` is None. A path with no leading slash is within their campaign."""
        if person is not self.person:
            self.page.goto("about:blank")
            self.context.clear_cookies()
        if person:
            name = settings.SESSION_COOKIE_NAME
            cookie = {"name": name, "value": person.client.cookies[name].value, "url": self.server.url}
            self.context.add_cookies([cookie])
        self.person, self.status = person, status
        self.name = f"{'stranger' if not person else 'gm' if person.seat.gm else 'player'} {path}"
        response = self.page.goto(self.server.url + (path if path.startswith("/") else person.url + path))
        assert response.status == status, self.name
        self.page.wait_for_selector("body:not([data-root]), body[data-connection=live]", state="attached")
        return self.page

    def visit(self, person, path, status=200):
        self.go(person, path, status)
        self.audit()
        self.open_drawers()

    def audit(self, what="", within=None):
        """The page as it stands, with everything unfolded."""
        page = self.page
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT + ";" + CHECKS)
        page.evaluate("within => unfold(within)", within)
        for width, theme in LOOKS if self.thorough else [next(self.looks)]:
            page.set_viewport_size({"width": width, "height": 800})
            page.emulate_media(color_scheme=theme)
            again = self.thorough and theme == "dark"  # a second theme changes nothing but colours
            options = {"within": within, "withMenus": self.thorough, "coloursOnly": again}
            for fault in page.evaluate("options => faults(options)", options):
                self._note(fault, f"{what} ({width}, {theme})")

    def open_drawers(self):
        """Each kind of drawer that this page offers and that has not been seen yet."""
        page, openers = self.page, "button[hx-get][hx-target='#drawer-content']"
        for address in page.locator(openers).evaluate_all("all => all.map(b => b.getAttribute('hx-get'))"):
            name = re.sub(r"^show/|\?.*|^.*/(forecast)/.*", r"\1", address)
            kind = (self.person.seat.gm, re.sub(r"\w*\d\w*", "", address)) if self.thorough else name
            if kind not in self.opened:
                self.opened.add(kind)
                page.locator(f"{openers}[hx-get='{address}']").first.dispatch_event("click")
                page.wait_for_selector("#drawer[open]")
                self.audit(f"drawer {name}", "#drawer")
                self._change_forms(name)
                page.evaluate("document.getElementById('drawer').close()")

    def _change_forms(self, name):
        """Those in the drawer that fetch a part of it afresh, such as its odds."""
        for form in self.page.locator(
            "#drawer form[hx-get][hx-trigger=change]:not([hx-target^='#drawer'])"
        ).all():
            with self.page.expect_response(re.compile("/show/")):
                form.dispatch_event("change")
            self.audit(f"drawer {name}, changed", "#drawer")
