"""Every action and page is reached from a real page, and held to every promise there."""

import pytest

from campaigns.pipeline.actions import ACTIONS
from campaigns.screens.pages import PAGES, SCREEN_PAGE
from tests.promises.archives import Archives
from tests.promises.bot import Bot
from tests.promises.fantasy import scenes as _fantasy  # noqa: F401
from tests.promises.hiding import Hiding
from tests.promises.inputs import Inputs
from tests.promises.lifedice import scenes as _lifedice  # noqa: F401
from tests.promises.rights import Rights
from tests.promises.scenes import scenes_of, set_table
from tests.promises.screens import Screens
from tests.promises.undoing import OwnDice, Undoing
from tests.promises.world import World

PROMISES = [Rights, Hiding, Screens, Undoing, OwnDice, Inputs, Archives]
NOT_OFFERED = {"blackletter": {"encounter.chaos"}, "life-dice": set()}


@pytest.mark.soak
@pytest.mark.parametrize("game", NOT_OFFERED)
def test_every_action_and_page_keeps_every_promise(db, monkeypatch, game, soak):
    world = World(game, monkeypatch)
    set_table(world)
    bot = Bot(world, PROMISES, thorough=soak)
    bot.wanted -= NOT_OFFERED[game]
    if game == "life-dice" and not soak:  # what knows nothing of either game is done once, in the other
        bot.wanted -= {
            name for name, each in ACTIONS.items() if each.function.__module__.startswith("campaigns.")
        }
    for _ in range(3):  # what an action leads to can hang on the dice, so a miss earns another round
        bot.toured.clear()
        bot.opened.clear()
        for lay in scenes_of(world.table.game):
            with bot.branch():
                bot.tour(lay(world))
        if not bot.missing:
            break

    for action in bot.missing:
        bot.faults[f"No scene reaches {action}"] = bot.refusals.get(action, "no page offers it")
    for name in {name for name, page in PAGES.items() if world.has(page.build)} - bot.pages - {SCREEN_PAGE}:
        bot.faults[f"No page leads to {name}"] = "any scene"
    if bot.faults:
        pytest.fail(bot.report(), pytrace=False)
