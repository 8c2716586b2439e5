"""Temporary Highs and Lows on the Tests that magic calls for, each offered with its odds."""

from fractions import Fraction

from blackletter.rules.fantasy import trials
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from campaigns.state.table import Table


def odds_by_shift(table: Table, sheet: Sheet, stat: Stat, penalty: int = 0) -> list[tuple[int, Fraction]]:
    """Empty for a Marked stat, which nothing can sway."""
    rules = table.one(HouseRules)
    shifts = () if sheet.marked(stat) else (2, 1, 0, -1, -2)
    return [(shift, trials.chance(sheet, stat, shift, rules, penalty)) for shift in shifts]
