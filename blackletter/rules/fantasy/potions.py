"""Potions: each is a CON Test, harder for every one already drunk that day."""

from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import trials
from blackletter.rules.fantasy.fighters import require_unfallen
from blackletter.rules.fantasy.items import Item, Kind, Place
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import MAX_COUNT, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact


def to_hand(sheet: Sheet) -> tuple[Item, ...]:
    return tuple(item for item in sheet.carried if item.kind is Kind.POTION and item.uses != 0)


def drink(sheet: Sheet, item_id: str, shift: int, rules: HouseRules, roller: Roller) -> Outcome[Sheet]:
    """Its effect comes whatever the Test says. The Downed can be given one, but stay Downed."""
    require_unfallen(sheet)
    potion = sheet.item(item_id)
    if potion not in to_hand(sheet):
        why = "was left at home" if potion.place is Place.HOME else "holds nothing to drink"
        raise Refusal("nothing_to_drink", f"{potion.name} {why}.")
    trial = trials.roll(sheet, Stat.CON, shift, rules, roller, sheet.potions_today)
    facts: list[Fact] = [
        fact("fantasy/potions.drank", who=sheet.ref, potion=potion.name, effect=potion.text),
        trials.told(sheet, trial, "to stomach it"),
    ]
    after = replace(_one_dose_less(sheet, potion), potions_today=min(MAX_COUNT, sheet.potions_today + 1))
    if potion.heals:
        roll = roller.roll(potion.heals, 6, "Healing", by=sheet.id)
        if not after.deprived:
            after = replace(after, wounds=min(after.max_wounds, after.wounds + roll.total))
        gained = after.wounds - sheet.wounds
        facts.append(
            fact("fantasy/potions.healed", who=sheet.ref, roll=roll, gained=gained, deprived=after.deprived)
        )
    if not trial.passed:
        facts.append(fact("fantasy/potions.overdosed", who=sheet.ref, overdose=potion.overdose))
    return Outcome(after, tuple(facts))


def _one_dose_less(sheet: Sheet, potion: Item) -> Sheet:
    if potion.uses and potion.uses > 1:
        return sheet.with_item(replace(potion, uses=potion.uses - 1))
    return sheet.without_item(potion.id)
