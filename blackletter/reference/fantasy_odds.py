"""Blackletter Fantasy's odds under the default options, all asked of the rules themselves."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial
from typing import Any

from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import damage, harm, lifepath, misfires, trials
from blackletter.rules.fantasy.fighters import downed
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Mark, Sheet
from blackletter.rules.fantasy.stats import Stat

Marks = frozenset[Stat] | None  # None once Downed


def _after_critical(marks: Marks, roller: Roller) -> Marks:
    if marks is None:
        return None
    sheet = replace(Sheet(name="Anyone"), marks=tuple(Mark(stat=stat) for stat in marks))
    after = harm.critical_damage(sheet, roller).state
    return None if downed(after) else frozenset(mark.stat for mark in after.marks)


def downed_within(hits: int) -> Fraction:
    """From no Marks. It follows sets of Marks, which are few, and not runs of dice, which are many."""
    states: dict[Marks, Fraction] = {frozenset(): Fraction(1)}
    for _ in range(hits):
        before, states = states, defaultdict(Fraction)
        for marks, chance in before.items():
            for after, step in distribution(partial(_after_critical, marks)).items():
                states[after] += chance * step
    return states.get(None, Fraction(0))


@cache
def figures() -> dict[str, Any]:
    spreads = {dice: damage.spread(dice) for dice in damage.DamageDice}
    return {
        "tests": [(level, trials.chance_at(level, HouseRules())) for level in range(-4, 5)],
        "luck": lifepath.luck_odds(),
        "deaths": [(wagers, lifepath.death_within(wagers)) for wagers in (5, 10, 20)],
        "downed": [(hits, downed_within(hits)) for hits in range(2, 6)],
        "misfires": {
            temper: [(row, misfires.chances(temper)[row]) for row in misfires.Misfire]
            for temper in misfires.Temper
        },
        "damage": [
            (dice, spread, sum(total * chance for total, chance in spread))
            for dice, spread in spreads.items()
        ],
    }
