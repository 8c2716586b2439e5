"""The roller that the server really uses. Fair dice fail any one check less than once in 10¹⁰ runs."""

import math
import random
from collections import Counter
from itertools import product

import pytest

from blackletter.rules.dice.rollers import RandomRoller
from campaigns.pipeline.rolling import server_dice

SIZES = (2, 3, 4, 6, 8, 10, 12, 20, 100)
RARITY = math.log(1e10)


def is_even(outcomes, possible):
    """Pearson's χ², under Laurent and Massart's bound on its tail."""
    counts, possible = Counter(outcomes), list(possible)
    expected, freedom = counts.total() / len(possible), len(possible) - 1
    chi_squared = sum((counts[outcome] - expected) ** 2 / expected for outcome in possible)
    return (
        set(counts) == set(possible) and chi_squared < freedom + 2 * math.sqrt(freedom * RARITY) + 2 * RARITY
    )


@pytest.mark.soak
@pytest.mark.parametrize("sides", SIZES)
def test_every_face_is_as_likely_whatever_fell_before(sides, soak):
    faces = server_dice.roll(1_000_000 if soak else 40_000, sides, "a test").faces
    assert is_even(faces, range(1, sides + 1))
    if soak or sides <= 20:
        assert is_even(zip(faces[::2], faces[1::2], strict=True), product(range(1, sides + 1), repeat=2))


def test_draws_are_even():
    assert is_even((server_dice.pick(range(7)) for _ in range(20_000)), range(7))


def test_the_dice_cannot_be_foretold():
    def handful(roller):
        random.seed(1)
        return roller.roll(40, 6, "a test").faces

    assert (
        len({handful(roller) for roller in (server_dice, server_dice, RandomRoller(), RandomRoller())}) == 4
    )


def test_the_check_catches_dice_that_are_slightly_off():
    chance = random.Random(1)
    assert not is_even((byte % 100 for byte in chance.randbytes(40_000)), range(100))
    assert not is_even(chance.choices(range(6), [1, 1, 1, 1, 1, 1.15], k=40_000), range(6))
