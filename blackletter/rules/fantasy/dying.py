"""Downed, stable, awake again or dead."""

from dataclasses import replace
from typing import Literal

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import trials
from blackletter.rules.fantasy.fighters import downed, require_standing, require_unfallen
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Condition, Sheet
from blackletter.rules.outcome import Outcome, Refusal, fact


def down(sheet: Sheet, why: Literal["twice", "all", "again", "ruled"]) -> Outcome[Sheet]:
    require_unfallen(sheet)
    after = replace(sheet, condition=Condition.DOWNED, last_turn=False)
    return Outcome(after, (fact("fantasy/dying.downed", who=sheet.ref, why=why),))


def die(sheet: Sheet, why: Literal["struck", "turn", "time", "ruled"]) -> Outcome[Sheet]:
    require_unfallen(sheet)
    after = replace(sheet, dead=True, last_turn=False)
    return Outcome(after, (fact("fantasy/dying.died", who=sheet.ref, why=why),))


def _require_downed(sheet: Sheet) -> None:
    if not downed(sheet):
        raise Refusal("not_downed", f"{sheet.name} is not Downed.")


def round_begins(sheet: Sheet) -> Outcome[Sheet]:
    """The Downed get one turn in the round after they fall."""
    if not downed(sheet) or sheet.absent:
        return Outcome(sheet)
    return Outcome(replace(sheet, last_turn=True), (fact("fantasy/dying.fading", who=sheet.ref),))


def fatal_turn(sheet: Sheet) -> bool:
    return downed(sheet) and sheet.last_turn


def turn_ends(sheet: Sheet) -> Outcome[Sheet]:
    return die(sheet, "turn") if fatal_turn(sheet) else Outcome(sheet)


def time_is_up(sheet: Sheet) -> Outcome[Sheet]:
    """Outside an encounter there are no turns, so the GM says when."""
    _require_downed(sheet)
    return die(sheet, "time")


def steady(sheet: Sheet) -> Outcome[Sheet]:
    _require_downed(sheet)
    after = replace(sheet, condition=Condition.STABLE, last_turn=False)
    return Outcome(after, (fact("fantasy/dying.stable", who=sheet.ref),))


def stabilise(helper: Sheet, patient: Sheet, shift: int, rules: HouseRules, roller: Roller) -> Outcome[Sheet]:
    """The state is the patient's."""
    _require_downed(patient)
    require_standing(helper)
    trial = trials.roll(helper, rules.stabilise_with, shift, rules, roller)
    tested = trials.told(helper, trial, "to stabilise the Downed")
    if not trial.passed:
        return Outcome(patient, (tested, fact("fantasy/dying.still_downed", who=patient.ref)))
    return steady(patient).preceded_by(tested)


def wake(sheet: Sheet) -> Outcome[Sheet]:
    """After a night's rest, or when the GM says so."""
    require_unfallen(sheet)
    if sheet.condition is Condition.STANDING:
        raise Refusal("awake", f"{sheet.name} is already on their feet.")
    after = replace(sheet, condition=Condition.STANDING, last_turn=False)
    return Outcome(after, (fact("fantasy/dying.woke", who=sheet.ref),))
