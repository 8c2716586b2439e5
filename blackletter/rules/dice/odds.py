"""Exact odds, found by running a rule on every way that its dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from itertools import product
from typing import TypeVar

from blackletter.rules.dice.rollers import OutOfFaces, Roller, ScriptedRoller

Result = TypeVar("Result", bound=Hashable)


def distribution(rule: Callable[[Roller], Result]) -> dict[Result, Fraction]:
    """The cost is the number of ways, so give it a few dice that cannot explode, and cache it."""
    chances: dict[Result, Fraction] = defaultdict(Fraction)
    pending: list[tuple[tuple[int, ...], int]] = [((), 1)]
    while pending:
        faces, ways = pending.pop()
        try:
            result = rule(ScriptedRoller(*faces))
        except OutOfFaces as wanted:
            falls = product(range(1, wanted.sides + 1), repeat=wanted.count)
            pending.extend((faces + fall, ways * wanted.sides**wanted.count) for fall in falls)
        else:
            chances[result] += Fraction(1, ways)
    return dict(chances)
