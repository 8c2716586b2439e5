"""Random legal play breaks no invariant, and there is always a way on."""

import os

import pytest

from tests.promises.archives import Archives, round_trip
from tests.promises.bot import Bot
from tests.promises.hiding import Hiding
from tests.promises.invariants import broken, stuck
from tests.promises.scenes import set_table
from tests.promises.screens import Screens
from tests.promises.undoing import OwnDice, Undoing
from tests.promises.world import World


@pytest.mark.soak
@pytest.mark.parametrize("start", ["sample", "empty"])
@pytest.mark.parametrize("game", ["blackletter", "life-dice"])
def test_random_play(db, monkeypatch, game, start, soak):
    world = World(game, monkeypatch, seed=int(os.environ.get("SEED", "2")))
    if start == "sample":
        set_table(world)
    bot = Bot(world, [Hiding, Screens, Undoing, OwnDice, Archives] if soak else [])
    steps = 750 if soak else 40
    for number, step in enumerate(bot.wander(steps, examined=lambda action: soak and bot.done[action] < 3)):
        for fault in (*broken(step), *(stuck(bot) if number % 20 == 19 else ())):
            bot.faults.setdefault(fault, str(step.request))

    assert bot.done.total() > 0.8 * steps
    assert not list(round_trip(world))
    if bot.faults:
        pytest.fail(bot.report(), pytrace=False)
