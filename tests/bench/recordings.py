"""A valid request for every action and page, found by the promises' bot, with the rows that it needs.

The bot plays inside transactions that it takes back. So each request is kept with a snapshot of its
campaign, which is put back before each time that the real server is sent it."""

from dataclasses import dataclass, replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import transaction

from campaigns.models import Seat
from campaigns.screens.pages import PAGES, SCREEN_PAGE
from tests.bench.seeding import sql
from tests.promises import test_every_action  # which registers the scenes of both games
from tests.promises.bot import Bot
from tests.promises.controls import picture
from tests.promises.scenes import character, scenes_of, set_table
from tests.promises.world import World, page_name

# What `seeding.age` adds to the log and the library is numbered below zero, and is left in place.
ROWS = {
    "campaigns_campaign": "id = ANY(%s)",
    "campaigns_seat": "campaign_id = ANY(%s)",
    "campaigns_piece": "campaign_id = ANY(%s)",
    "campaigns_event": "campaign_id = ANY(%s) AND number > 0",
    "campaigns_libraryentry": "campaign_id = ANY(%s) AND id > 0",
    "campaigns_listimport": "campaign_id = ANY(%s)",
    "campaigns_image": "campaign_id = ANY(%s)",
    "campaigns_submission": "campaign_id = ANY(%s)",
}


@dataclass(frozen=True)
class Visit:
    person: object
    address: str


class Recorder(Bot):
    def __init__(self, world):
        super().__init__(world, [])
        self.actions, self.visits, self._snapshots, self._ballast = {}, {}, {}, "[]"
        self.wanted -= test_every_action.NOT_OFFERED[world.campaign.game]
        self.wanted_pages = {name for name, page in PAGES.items() if world.has(page.build)} - {SCREEN_PAGE}

    def read(self, person, address):
        text = super().read(person, address)
        key = (page_name(address), "GM" if person is self.world.gm else "player")
        if text is not None and key[0] in self.wanted_pages and key not in self.visits:
            self.visits[key] = (Visit(person, address), self.snapshot())
        return text

    def examine(self, request):
        before = self.snapshot()
        if step := self.play(request):
            self.done[request.action] += 1
            files = {name: data or self.world.upload(request, name) for name, data in request.files.items()}
            self.actions.setdefault(request.action, (replace(request, files=files), before))
        return step

    def _campaigns(self):
        users = [person.seat.user_id for person in self.people]
        theirs = Seat.objects.filter(user_id__in=users).values_list("campaign_id", flat=True)
        return [self.world.campaign.id, *theirs]

    def snapshot(self):
        version = self.world.table.version
        if version not in self._snapshots:
            ids = self._campaigns()
            seated = "id IN (SELECT user_id FROM campaigns_seat WHERE campaign_id = ANY(%s))"
            rows = {
                table: _rows(table, where, ids) for table, where in (ROWS | {"accounts_user": seated}).items()
            }
            self._snapshots[version] = (ids, rows)
        return self._snapshots[version]

    def weigh_down(self, keys):
        """From now on, these pieces are on the table whichever snapshot is put back."""
        where = f"campaign_id = {self.world.campaign.id} AND key = ANY(%s)"
        sql(f"UPDATE campaigns_piece SET position = position + 1000 WHERE {where}", list(keys))
        self._ballast = _rows("campaigns_piece", where, list(keys))

    @transaction.atomic
    def restore(self, snapshot):
        ids, rows = snapshot
        ids = [*ids, *self._campaigns()]
        for table, where in ROWS.items():
            sql(f"DELETE FROM {table} WHERE {where}", ids)
        for table, kept in [*rows.items(), ("campaigns_piece", self._ballast)]:
            copies = f"json_populate_recordset(NULL::{table}, %s::json)"
            sql(f"INSERT INTO {table} SELECT * FROM {copies} ON CONFLICT DO NOTHING", kept)
        sql("UPDATE campaigns_campaign SET version = md5(random()::text) WHERE id = ANY(%s)", ids)


def _rows(table, where, value):
    return sql(f"SELECT coalesce(json_agg(each), '[]')::text FROM {table} each WHERE {where}", value)[0][0]


def record(game):
    with pytest.MonkeyPatch.context() as monkeypatch:
        world = World(game, monkeypatch)
        set_table(world)
        world.ann.do("figure.portrait", figure=character(world), image=SimpleUploadedFile("a.png", picture()))
        world.gm.do("seat.return_link", seat=world.cat.seat.key)
        recorder = Recorder(world)
        recorder.at_rest = recorder.snapshot()
        for lay in scenes_of(world.table.game):
            with recorder.branch():
                recorder.tour(lay(world))
        with recorder.branch():
            for _ in recorder.wander(
                300 if recorder.missing else 0, lambda action: action in recorder.missing
            ):
                if not recorder.missing:
                    break
    return recorder
