"""The heart of a Test, for characters and foes alike: dice on stakes, their fall, and their odds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from math import prod

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice.card import LEAST_SCORE
from blackletter.rules.lifedice.dice import Die, DieKind, Pool
from blackletter.rules.lifedice.options import HouseRules

FACES = range(1, 7)


class Stake(StrEnum):
    UNCERTAINTY = "uncertainty"
    CONSEQUENCE = "consequence"
    TIME = "time"

    @property
    def label(self) -> str:
        return self.value.capitalize()

    @property
    def asks(self) -> str:
        return {
            "uncertainty": "Does it work?",
            "consequence": "Is it safe?",
            "time": "Is it quick?",
        }[self.value]


@dataclass(frozen=True, kw_only=True)
class Target:
    """A die succeeds if it is under one number and over another. Either may be absent."""

    under: int | None = None
    over: int | None = None
    or_equal: bool = False  # the house rule, which softens `under` alone

    def hit(self, face: int) -> bool:
        is_under = self.under is None or face < self.under + self.or_equal
        return is_under and (self.over is None or face > self.over)

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(filter(self.hit, FACES))


def under(score: int, rules: HouseRules, lowered_by: int = 0) -> Target:
    """Long Odds and each degree of setback lower a Score by 1, never below 2."""
    return Target(under=max(LEAST_SCORE, score - lowered_by), or_equal=rules.equal_is_under)


@dataclass(frozen=True, kw_only=True)
class Wager:
    """The dice on one stake. With none it is lost. A plain die is a Life Die that is on no Line."""

    stake: Stake
    target: Target
    dice: tuple[Die, ...]
    pool: Pool | None = None  # whose Score the target came from


@dataclass(frozen=True, kw_only=True)
class Fall(Wager):
    """A wager whose dice show what they rolled."""

    won: bool
    hits: tuple[bool, ...]  # for each die


@dataclass(frozen=True, kw_only=True)
class Result:
    falls: tuple[Fall, ...]
    snake_eyes: bool

    def won(self, stake: Stake) -> bool:
        return any(fall.won for fall in self.falls if fall.stake is stake)

    @property
    def dice(self) -> tuple[Die, ...]:
        return tuple(die for fall in self.falls for die in fall.dice)

    @property
    def all_won(self) -> bool:
        return all(fall.won for fall in self.falls)


def _is_eye(die: Die, face: int) -> bool:
    return face == 1 and die.kind is DieKind.LIFE


def roll(wagers: Sequence[Wager], roller: Roller, purpose: str = "Test", by: str | None = None) -> Result:
    """Faces go to the dice in the order of the wagers. Two 1s, not on Spite or Love, lose every stake."""
    faces = iter(roller.roll(sum(len(wager.dice) for wager in wagers), 6, purpose, by=by).faces)
    fallen = [tuple(replace(die, face=next(faces)) for die in wager.dice) for wager in wagers]
    snake_eyes = sum(_is_eye(die, die.face) for dice in fallen for die in dice) >= 2
    falls = []
    for wager, dice in zip(wagers, fallen, strict=True):
        hits = tuple(wager.target.hit(die.face) for die in dice)
        won = any(hits) and not snake_eyes
        falls.append(
            Fall(stake=wager.stake, target=wager.target, pool=wager.pool, dice=dice, hits=hits, won=won)
        )
    return Result(falls=tuple(falls), snake_eyes=snake_eyes)


@dataclass(frozen=True)
class Odds:
    stakes: dict[Stake, Fraction]
    all_won: Fraction
    snake_eyes: Fraction


def odds(wagers: Sequence[Wager]) -> Odds:
    """Exact, snake eyes included. A Test can hold dozens of dice, so this counts instead of listing."""
    ways = 6 ** sum(len(wager.dice) for wager in wagers)
    tallies = {wager.stake: _tally(wager) for wager in wagers}

    def winning(*needed: Stake) -> Fraction:
        clear, one_eye = 1, 0
        for stake, (any_way, with_a_hit) in tallies.items():
            none, one = with_a_hit if stake in needed else any_way
            clear, one_eye = clear * none, clear * one + one_eye * none
        return Fraction(clear + one_eye, ways)

    return Odds({stake: winning(stake) for stake in tallies}, winning(*tallies), 1 - winning())


def _tally(wager: Wager) -> tuple[tuple[int, int], tuple[int, int]]:
    """The ways to show no eye and one eye: among all falls, and among those that hit."""

    def ways(faces: Sequence[int]) -> tuple[int, int]:
        eyes = [sum(_is_eye(die, face) for face in faces) for die in wager.dice]
        rest = [len(faces) - eye for eye in eyes]
        return prod(rest), sum(eye * prod(rest[:n] + rest[n + 1 :]) for n, eye in enumerate(eyes))

    every, missing = ways(FACES), ways([face for face in FACES if not wager.target.hit(face)])
    return every, (every[0] - missing[0], every[1] - missing[1])
