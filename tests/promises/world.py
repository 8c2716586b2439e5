"""A campaign whose dice and ids are the same in every run, and whose steps can be tried and taken back."""

import random
import re
from contextlib import contextmanager
from io import BytesIO
from itertools import count
from types import SimpleNamespace
from urllib.parse import urlencode
from zipfile import ZipFile

from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection, transaction

from blackletter.rules import things
from blackletter.rules.dice.rollers import RandomRoller
from campaigns.games import belongs
from campaigns.models import Campaign
from campaigns.pipeline import rolling
from campaigns.pipeline.running import changing
from campaigns.seats import samples
from campaigns.state.loading import table_at
from campaigns.state.viewers import Viewer
from tests.factories import SeatFactory
from tests.promises.controls import picture
from tests.tables import Group, Person

_ids = count(1)
LIST = b"Name,Kind,Price\nRope,gear,3\nLantern,light,nine\n"


class Tape(RandomRoller):
    """Seeded dice that remember what fell, and can be told what falls next."""

    def __init__(self, seed):
        super().__init__(seed)
        self.fallen, self.coming = [], []

    @contextmanager
    def playing(self, coming=(), seed=0):
        RandomRoller.__init__(self, seed)
        self.fallen, self.coming = [], list(coming)
        yield self.fallen
        self.fallen, self.coming = [], []

    def _next(self, roll):
        self.fallen.append(self.coming.pop(0) if self.coming else roll())
        return self.fallen[-1]

    def faces(self, count, sides, purpose, by):
        return self._next(lambda: RandomRoller.faces(self, count, sides, purpose, by))

    def pick(self, options):
        return self._next(lambda: RandomRoller.pick(self, options))


@contextmanager
def trial():
    """Whatever is done inside is taken back."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def _reads_only(execute, sql, *rest):
    assert sql.lstrip().startswith(("SELECT", "SAVEPOINT", "RELEASE")), f"a GET ran {sql[:80]}"
    return execute(sql, *rest)


def get(client, address):
    with connection.execute_wrapper(_reads_only):
        return client.get(address)


class World(Group):
    """Ann and Bob play the characters. Cat has a seat and nothing else."""

    def __init__(self, game, monkeypatch, seed=1):
        # Ids rise, so their order is the same whatever has used some up, and they stand out in a page.
        monkeypatch.setattr(things, "secrets", SimpleNamespace(token_hex=lambda _: f"1d{next(_ids):08x}d1"))
        self.dice, self.chance = Tape(seed), random.Random(seed)
        monkeypatch.setattr(rolling, "server_dice", self.dice)
        super().__init__(game)
        self.cat = Person(SeatFactory(campaign=self.campaign, name="Cat"))
        self.gone = Person(SeatFactory(campaign=self.campaign, name="Gil", removed=True))
        self.elsewhere = Group(game)
        self.url = self.gm.url
        self.uploads = {"image": picture(), "file": LIST}
        for person in (self.gm, self.ann, self.bob, self.cat, self.gone, self.elsewhere.gm):
            person.client  # noqa: B018 - signed in now, so that no trial takes the session back
        self.gm.do("screen.link", on=True)

    @property
    def table(self):
        return table_at(self.campaign.id, Campaign.objects.values_list("version").get(id=self.campaign.id)[0])

    def viewer(self, person, table):
        return Viewer.at(table.seats[person.seat.id])

    def lay_sample(self):
        """The game's own sample, with its characters shared between Ann and Bob."""
        with changing(self.campaign.id, self.gm.seat.id) as play:
            samples._SAMPLES[samples.sample_name(play.table.game)](play)
            imaginary = [seat.id for seat in play.table.sitting if seat.user_id is None]
            for placed in list(play.table.pieces.values()):
                if placed.seat_id in imaginary:
                    heir = (self.ann, self.bob)[imaginary.index(placed.seat_id) % 2]
                    play.hand_over(placed.thing, play.table.seats[heir.seat.id])

    def has(self, function):
        return belongs(function, self.table.game)

    def send(self, request, *, client=None, url=None, shown=""):
        """With `shown=None`, no page is drawn in answer."""
        files = {
            name: SimpleUploadedFile(name, self.upload(request, name) if data is None else data)
            for name, data in request.files.items()
        }
        name, query = live_page(request.page)
        headers = {} if shown is None else {"X-Page": f"{name}?{query}", "X-Shown": shown}
        address = f"{url or self.url}do/{request.action}"
        client = client or request.person.client
        if files:
            return client.post(address, request.fields | files, headers=headers)
        body = urlencode(request.fields, doseq=True)
        return client.post(address, body, "application/x-www-form-urlencoded", headers=headers)

    def upload(self, request, name):
        return self.uploads.get(request.action) or self.uploads[name]


def page_name(address):
    return address.partition("?")[0].removeprefix("show/").strip("/") or "table"


def live_page(address):
    """The name and query of the live page on which a control at this address is shown."""
    path, _, query = address.partition("?")
    return ("table", "") if path.startswith("show/") else (page_name(path), query)


def text_of(response):
    """An export is given unpacked, as text with nothing in it that looks like HTML."""
    if response.get("Content-Type") != "application/zip":
        return response.text if response.get("Content-Type").startswith("text/") else ""
    with ZipFile(BytesIO(response.getvalue())) as zipped:
        return " ".join(re.findall(r"\w+", "".join(str(zipped.read(name)) for name in zipped.namelist())))


def accepted(response):
    return response.status_code == 200 and "refusal" not in response.json()
