"""Undo and redo are exact, and real dice lead to the same result as the server's."""

from campaigns.models import Standing
from campaigns.pipeline.actions import ACTIONS
from campaigns.pipeline.real_dice import RealDice
from campaigns.state.kinds import kind_of
from campaigns.wording import plain, worded
from tests.promises.bot import Promise
from tests.promises.controls import Request
from tests.promises.world import accepted, trial

PARTLY_OUTSIDE_UNDO = {"restore"}  # notes are outside undo, and so is bringing one back


def state_of(table):
    """All that undo covers. A singleton at its defaults is the same as none."""
    return [
        (placed.thing, placed.seat_id)
        for key, placed in table.pieces.items()
        if (kind := kind_of(type(placed.thing))).undo and (key != kind.name or placed.thing != kind.blank)
    ]


def _last_words(table):
    return [plain(worded(told)) for entry in table.recent[-1:] for told in entry.facts]


class Undoing(Promise):
    def done(self, step):
        world, action, entry = self.world, step.request.action, step.entry
        if entry is None or entry.standing != Standing.DONE:
            if (
                ACTIONS[action].undo
                and action not in PARTLY_OUTSIDE_UNDO
                and state_of(step.before) != state_of(step.after)
            ):
                yield f"{action} changes the game outside undo"
            return
        with trial(), world.dice.playing() as fallen:
            for way, expected in (("undo", step.before), ("redo", step.after)):
                if not accepted(world.send(Request(world.gm, way, {"entry": [entry.key]}, ""), shown=None)):
                    yield f"{way} of {action} is refused"
                elif state_of(world.table) != state_of(expected):
                    yield f"{way} of {action} is not exact"
            if fallen:
                yield f"redo of {action} rolls again"


class OwnDice(Promise):
    def offered(self, request, dice):
        world = self.world
        if not dice or any(seat.real_dice for seat in world.table.sitting) or world.table.all(RealDice):
            return
        with trial(), world.dice.playing(dice):
            world.send(request, shown=None)
            expected = _last_words(world.table)
        with trial(), world.dice.playing(dice):
            for person in (world.gm, world.ann, world.bob):
                world.send(Request(person, "seat.real_dice", {"real": ["true"]}, ""), shown=None)
            response = world.send(request)
            while accepted(response) and (asked := world.table.all(RealDice)):
                faces = list(map(str, world.dice.coming.pop(0)))
                response = world.send(
                    Request(world.gm, "dice.type", {"question": [asked[0].id], "faces": faces}, "")
                )
            if _last_words(world.table) != expected:
                yield f"{request.action} goes otherwise with real dice: {response.text[:100]}"
