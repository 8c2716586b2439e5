"""Life Dice's odds under the default options, all asked of the rules themselves."""

from functools import cache
from typing import Any

from blackletter.rules.lifedice import wagers, wounds
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.options import HouseRules

SCORES = range(3, 7)
DAMAGES = range(1, 20)  # far enough to savage a 6


def one_die_each(stakes: int, score: int) -> wagers.Odds:
    target = wagers.under(score, HouseRules())
    return wagers.odds(
        [wagers.Wager(stake=stake, target=target, dice=(Die(),)) for stake in tuple(wagers.Stake)[:stakes]]
    )


@cache
def figures() -> dict[str, Any]:
    return {
        "tests": {stakes: [(score, one_die_each(stakes, score)) for score in SCORES] for stakes in (2, 3)},
        "faces": wagers.FACES,
        "harm": [(dealt, [wounds.harm_of(dealt, face) for face in wagers.FACES]) for dealt in DAMAGES],
    }
