"""A campaign with a GM and two players, each of whom can act, look, or open a real browser."""

import secrets
from functools import cached_property

from django.conf import settings
from django.test import Client

from campaigns.pipeline.running import changing
from campaigns.state.loading import load
from tests.factories import CampaignFactory, SeatFactory


def _field(value):
    if isinstance(value, list | tuple):
        return [_field(part) for part in value]
    return getattr(value, "id", value)


class Person:
    def __init__(self, seat):
        self.seat = seat
        self.url = seat.campaign.get_absolute_url()

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.seat.user)
        return client

    def post(self, action, /, submission=None, **fields):
        """Things stand for their ids. The table page is redrawn, so a broken template fails the test."""
        headers = {"X-Submission": submission or secrets.token_hex(8), "X-Page": "table"}
        data = {name: _field(value) for name, value in fields.items()}
        return self.client.post(f"{self.url}do/{action}", data, headers=headers)

    def do(self, action, /, **fields):
        response = self.post(action, **fields)
        assert response.status_code == 200
        assert "refusal" not in response.json(), response.json()
        return response.json()

    def refused(self, action, /, **fields):
        """The answer, with its `code` and its `refusal` in words."""
        answer = self.post(action, **fields).json()
        assert "refusal" in answer, "it was allowed"
        return answer

    def sees(self, path=""):
        """The HTML of "", "?sheet=…", "graveyard/", "show/shop?…" and so on."""
        response = self.client.get(self.url + path)
        assert response.status_code == 200
        return response.text

    def opens(self, browser, server, path="", width=1280, **options):
        """A live page in a browser of this person's own. `page.faults` lists its script errors."""
        context = browser.new_context(viewport={"width": width, "height": 800}, **options)
        name = settings.SESSION_COOKIE_NAME
        context.add_cookies([{"name": name, "value": self.client.cookies[name].value, "url": server.url}])
        page = context.new_page()
        page.set_default_timeout(15_000)
        page.faults = []
        page.on("pageerror", lambda error: page.faults.append(str(error)))
        page.on("console", lambda message: message.type == "error" and page.faults.append(message.text))
        page.goto(server.url + self.url + path)
        page.wait_for_selector("body[data-connection=live]")
        return page


class Group:
    def __init__(self, game):
        self.campaign = CampaignFactory(game=game)
        self.gm = Person(SeatFactory(campaign=self.campaign, name="Greta", gm=True))
        self.ann = Person(SeatFactory(campaign=self.campaign, name="Ann"))
        self.bob = Person(SeatFactory(campaign=self.campaign, name="Bob"))

    @property
    def table(self):
        return load(self.campaign.id)

    def put(self, *things, owner=None):
        """Lay things on the table, outside undo. Gives back the first."""
        with changing(self.campaign.id) as play:
            play.put(*things, owner=owner and play.table.seats[owner.seat.id])
        return things[0]

    def now(self, thing):
        return self.table.get(type(thing), thing.id)

    def change_seat(self, person, **fields):
        with changing(self.campaign.id):
            type(person.seat).objects.filter(id=person.seat.id).update(**fields)

    def undo(self):
        self.gm.do("undo", entry=[e for e in self.table.recent if e.standing == "done"][-1].key)

    def redo(self):
        self.gm.do("redo", entry=next(e for e in self.table.recent if e.standing == "undone").key)
