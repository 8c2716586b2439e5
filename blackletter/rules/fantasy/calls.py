"""The GM calls for a Test, and each player answers when ready."""

from collections.abc import Sequence
from dataclasses import dataclass

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import trials
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import GM, NOT_GM, Outcome, Refusal, fact
from blackletter.rules.things import Question


@dataclass(frozen=True, kw_only=True)
class Call(Question):
    stat: Stat
    shift: int = 0
    why: str = ""
    blind: bool = False  # the player rolls, and only the GM sees how it fell


def _require_someone(sheets: Sequence[Sheet]) -> None:
    if not sheets:
        raise Refusal("nobody", "Choose who is to Test.")


def call(sheets: Sequence[Sheet], stat: Stat, shift: int, why: str, blind: bool = False) -> Outcome[None]:
    _require_someone(sheets)
    calls = tuple(Call(asks=sheet.id, stat=stat, shift=shift, why=why, blind=blind) for sheet in sheets)
    return Outcome(None, (fact("fantasy/trials.called", stat=stat, shift=shift, why=why),), calls)


def answer(asked: Call, sheet: Sheet, rules: HouseRules, roller: Roller) -> Outcome[None]:
    told = trials.told(sheet, trials.roll(sheet, asked.stat, asked.shift, rules, roller), asked.why)
    if not asked.blind:
        return Outcome(None, (told,))
    veiled = fact("fantasy/trials.veiled", who=sheet.ref, stat=asked.stat, why=asked.why)
    return Outcome(None, (told.to(GM), veiled.to(NOT_GM)))


def in_secret(
    sheets: Sequence[Sheet], stat: Stat, shift: int, why: str, rules: HouseRules, roller: Roller
) -> Outcome[None]:
    """The GM rolls for them, and they never learn that it happened."""
    _require_someone(sheets)
    rolled = ((sheet, trials.roll(sheet, stat, shift, rules, roller)) for sheet in sheets)
    return Outcome(None, tuple(trials.told(sheet, trial, why).to(GM) for sheet, trial in rolled))
