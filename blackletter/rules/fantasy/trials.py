"""The Test: a d20, swayed by the best of a d6 for each level, against 12."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from blackletter.rules.dice.rollers import Roll, Roller
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import Fact, Outcome, fact

TARGET = 12
MAX_SHIFT = 6
NO_DICE = Roll(6, ())


@dataclass(frozen=True)
class Trial:
    """A Test as it fell. With a Marked stat there is no d20."""

    stat: Stat
    level: int
    shift: int = 0  # temporary Highs less Lows
    d20: Roll | None = None
    sway: Roll = NO_DICE
    penalty: int = 0  # taken off the total, for potions already drunk

    @property
    def total(self) -> int:
        return (
            _total(self.d20.total, self.sway.total, self.level + self.shift) - self.penalty if self.d20 else 0
        )

    @property
    def passed(self) -> bool:
        return self.total >= TARGET


def _total(d20: int, highest: int, net: int) -> int:
    return d20 + highest if net > 0 else d20 - highest


def _sway_dice(net: int, rules: HouseRules) -> int:
    return abs(net) if abs(net) > 1 or rules.single_level_die else 0


def roll(sheet: Sheet, stat: Stat, shift: int, rules: HouseRules, roller: Roller, penalty: int = 0) -> Trial:
    level = sheet.level(stat)
    if sheet.marked(stat):
        return Trial(stat, level, shift)
    d20 = roller.roll(1, 20, f"{stat} Test", by=sheet.id)
    net = level + shift
    sway = roller.roll(_sway_dice(net, rules), 6, f"{stat} {'Highs' if net > 0 else 'Lows'}", by=sheet.id)
    return Trial(stat, level, shift, d20, sway.highest() if sway.faces else sway, penalty)


def told(sheet: Sheet, trial: Trial, why: str = "") -> Fact:
    """The log's line for any Test. `why` follows "Tests DEX", as in "to act first"."""
    return fact(
        "fantasy/trials.tested",
        who=sheet.ref,
        stat=trial.stat,
        level=trial.level,
        shift=trial.shift,
        d20=trial.d20,
        sway=trial.sway,
        total=trial.total,
        passed=trial.passed,
        why=why,
        **({"penalty": trial.penalty} if trial.penalty else {}),
    )


def test(
    sheet: Sheet, stat: Stat, shift: int, rules: HouseRules, roller: Roller, why: str = ""
) -> Outcome[None]:
    return Outcome(None, (told(sheet, roll(sheet, stat, shift, rules, roller), why),))


def chance(sheet: Sheet, stat: Stat, shift: int, rules: HouseRules, penalty: int = 0) -> Fraction:
    return Fraction(0) if sheet.marked(stat) else chance_at(sheet.level(stat) + shift, rules, penalty)


def chance_at(net: int, rules: HouseRules, penalty: int = 0) -> Fraction:
    """The exact chance of passing with `net` Highs (or, below 0, Lows)."""
    dice = _sway_dice(net, rules)
    return _chance(dice if net > 0 else -dice, TARGET + penalty)


@cache
def _chance(net: int, target: int) -> Fraction:
    # Counting by the highest face, since a long lifepath gives too many dice to run through every fall.
    dice = abs(net)
    ways = {top: top**dice - (top - 1) ** dice for top in range(1, 7)} if dice else {0: 1}
    passes = sum(n for top, n in ways.items() for d20 in range(1, 21) if _total(d20, top, net) >= target)
    return Fraction(passes, 20 * 6**dice)
