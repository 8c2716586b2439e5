"""A request that works from one seat is tried from every place where it must not."""

from itertools import count

from django.test import Client

from blackletter.rules.things import Thing
from campaigns.pipeline.actions import ACTIONS
from tests.promises.bot import Promise
from tests.promises.hiding import markers_in
from tests.promises.world import accepted, trial

# What a player who owns nothing may do. Anything else must be refused them.
OPEN_TO_ANY_SEAT = {
    *("fantasy.begin_life", "fantasy.copy_paper", "fantasy.random_character", "fantasy.silence_items"),
    *("lifedice.create", "lifedice.random", "figure.import", "note.new", "talk"),
    *("safety.add", "safety.pause", "safety.remove", "seat.leave", "seat.real_dice", "seat.rename"),
}


class Rights(Promise):
    def __init__(self, world, thorough):
        super().__init__(world, thorough)
        self._stranger, self._turns = Client(), count()

    def offered(self, request, dice):
        world, version = self.world, self.world.table.version
        outsiders = {
            "a stranger": {"client": self._stranger},
            "a removed player": {"client": world.gone.client},
            "the GM of another campaign": {"client": world.elsewhere.gm.client},
            "the table screen": {"client": self._stranger, "url": f"/screen/{world.table.screen}/"},
        }
        with trial():
            for who in outsiders if self.thorough else [list(outsiders)[next(self._turns) % len(outsiders)]]:
                if world.send(request, **outsiders[who]).status_code != 404:
                    yield f"{request.action} answers {who}"
            if world.table.version != version:
                yield f"{request.action} is changed by an outsider"
        with trial():
            if world.viewer(world.cat, world.table).gm:
                world.change_seat(world.cat, gm=False)
            response = world.send(request, client=world.cat.client, shown=None)
            if accepted(response) and request.action not in OPEN_TO_ANY_SEAT:
                yield f"{request.action} is open to a player who owns nothing"
            if ACTIONS[request.action].gm and response.status_code != 404:
                yield f"{request.action} is for the GM, and answers a player"
        yield from self._in_another_campaign(request)

    def _in_another_campaign(self, request):
        world, table, other = self.world, self.world.table, self.world.elsewhere
        sent = str(request.fields)
        borrowed = [
            parameter.name
            for parameter in ACTIONS[request.action].parameters
            if parameter.right
            and any(table.get(Thing, key) for key in request.fields.get(parameter.name, ()))
        ]
        with trial():
            response = world.send(request, client=other.gm.client, url=other.gm.url, shown=None)
            if borrowed and accepted(response):
                yield f"{request.action} takes another campaign's {borrowed[0]}"
            theirs = markers_in(response.text + repr([each.thing for each in other.table.pieces.values()]))
            if not request.files and (theirs - markers_in(sent)) & markers_in(repr(table.pieces)):
                yield f"{request.action} shows another campaign's things"
            if world.table.version != table.version:
                yield f"{request.action} changes another campaign"
