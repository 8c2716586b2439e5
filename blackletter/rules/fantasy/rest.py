"""Days passing: food, sleep, healing, and what comes of going without."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import dying, gear, harm
from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.items import Item, Kind
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import MARK_DAYS, MAX_COUNT, Condition, Sheet, Want
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact

ENDURANCE = 7
RUSHED_ENDURANCE = 3
MAX_DAYS = 365


class Food(StrEnum):
    RATIONS = "rations"  # their own first, then the stash's
    SHARED = "shared"  # then those of whoever has most, among others who share
    PROVIDED = "provided"
    NONE = "none"


_EATING = (Food.RATIONS, Food.SHARED)


@dataclass(frozen=True)
class Fare:
    """How someone spends a day."""

    food: Food = Food.RATIONS
    rest: bool = True
    rushing: bool = False


@dataclass(frozen=True)
class Camp:
    """Everyone and everything that time touches. `days` counts those that have passed."""

    sheets: tuple[Sheet, ...]
    stash: Stash
    retainers: tuple[Npc, ...] = ()
    days: int = 0


def meals(items: Sequence[Item]) -> int:
    return sum(1 if item.uses is None else item.uses for item in items if item.kind is Kind.RATIONS)


def pass_days(
    camp: Camp, days: int, fares: Mapping[str, Fare], rules: HouseRules, roller: Roller
) -> Outcome[Camp]:
    """Stops at the end of any day on which someone goes Down. The absent sit it out."""
    camp = replace(camp, sheets=tuple(sheet for sheet in camp.sheets if sheet.in_play))
    for sheet in camp.sheets:
        if sheet.condition is Condition.DOWNED:
            raise Refusal("downed", f"{sheet.name} is Downed, and will not last a day. Settle that first.")
    facts: list[Fact] = []
    eaten: Counter[str] = Counter()
    unfed: Counter[str] = Counter()
    given: Counter[str] = Counter()
    fallen: list[Sheet] = []
    while camp.days < days and not fallen:
        diners, stash = _mealtime(camp, fares, given)
        sheets, refreshed = [], set[str | None]()
        for sheet, fed in diners:
            fare = fares.get(sheet.id, Fare())
            if fare.food in _EATING:
                (eaten if fed else unfed)[sheet.id] += 1
            day = live_a_day(sheet, fed, fare, rules, roller)
            sheets.append(day.state)
            facts += day.facts
            if fed and fare.rest:
                refreshed.add(sheet.id)
        if refreshed:  # those who have outlived their employers keep with the party
            refreshed |= {npc.employer for npc in camp.retainers} - {sheet.id for sheet in sheets}
        nights = [
            _retainer_night(npc, roller) if npc.employer in refreshed else Outcome(npc)
            for npc in camp.retainers
        ]
        facts += (told for night in nights for told in night.facts)
        camp = Camp(tuple(sheets), stash, tuple(night.state for night in nights), camp.days + 1)
        fallen = [sheet for sheet in sheets if sheet.dead or sheet.condition is Condition.DOWNED]
    for sheet in camp.sheets:
        if eaten[sheet.id] or unfed[sheet.id]:
            left = meals(sheet.carried)
            facts.append(
                fact(
                    "fantasy/rest.ate", who=sheet.ref, days=eaten[sheet.id], unfed=unfed[sheet.id], left=left
                )
            )
        if sheet.backpack_free < 0 and (sheet.wounds < sheet.max_wounds or sheet.hp < sheet.max_hp):
            facts.append(fact("fantasy/rest.burdened", who=sheet.ref))
        if given[sheet.id]:
            facts.append(fact("fantasy/rest.shared", who=sheet.ref, meals=given[sheet.id]))
    if camp.days < days:
        facts.append(fact("fantasy/rest.halted", who=fallen[0].ref, days=camp.days, planned=days))
    return Outcome(camp, tuple(facts))


def _mealtime(
    camp: Camp, fares: Mapping[str, Fare], given: Counter[str]
) -> tuple[list[tuple[Sheet, bool]], Stash]:
    """Each sheet with whether it was fed. All eat their own before any is shared, which `given` counts."""
    stash, sheets, fed = camp.stash, {sheet.id: sheet for sheet in camp.sheets}, {}
    foods = {who: fares.get(who, Fare()).food for who in sheets}
    for who, food in foods.items():
        fed[who] = food is Food.PROVIDED
        if food in _EATING:
            sheets[who], stash, fed[who] = _eat(sheets[who], stash)
    sharers = [who for who, food in foods.items() if food is Food.SHARED]
    for hungry in (who for who in sharers if not fed[who]):
        host = max(sharers, key=lambda who: meals(sheets[who].carried))
        sheets[host], stash, fed[hungry] = _eat(sheets[host], stash)
        given[host] += fed[hungry]
    return [(sheets[who], fed[who]) for who in sheets], stash


def _eat(sheet: Sheet, stash: Stash) -> tuple[Sheet, Stash, bool]:
    if ration := _ration(sheet.carried):
        return replace(sheet, items=gear.used(sheet.items, ration)), stash, True
    if ration := _ration(stash.items):
        return sheet, replace(stash, items=gear.used(stash.items, ration)), True
    return sheet, stash, False


def _ration(items: Sequence[Item]) -> Item | None:
    """The pack nearest its end, which frees a slot soonest. Food with no count of uses is one meal."""
    packs = [replace(item, uses=meals([item])) for item in items if meals([item])]
    return min(packs, key=lambda pack: pack.uses or 0, default=None)


def live_a_day(sheet: Sheet, fed: bool, fare: Fare, rules: HouseRules, roller: Roller) -> Outcome[Sheet]:
    endurance = RUSHED_ENDURANCE if fare.rushing else ENDURANCE
    suffering = (sheet.hunger.deprived and not fed) or (sheet.fatigue.deprived and not fare.rest)
    aged = _a_day_older(sheet)
    after = replace(
        aged.state,
        hunger=_want(sheet.hunger, fed, endurance),
        fatigue=_want(sheet.fatigue, fare.rest, endurance),
    )
    facts = list(aged.facts)
    for cause, was, now in (("food", sheet.hunger, after.hunger), ("rest", sheet.fatigue, after.fatigue)):
        if was.deprived != now.deprived:
            facts.append(fact("fantasy/rest.wanting", who=sheet.ref, cause=cause, days=now.days))
    if after.condition is Condition.STABLE and fare.rest:
        woken = dying.wake(after)
        after, facts = woken.state, [*facts, *woken.facts]
    if suffering:
        roll = roller.roll(1, 6, "Damage from going without", by=sheet.id)
        wasted = fact("fantasy/rest.wasted", who=sheet.ref, roll=roll)
        return harm.hurt(after, roll.total, rules, roller).preceded_by(*facts, wasted)
    if fed and fare.rest:
        return _good_night(after, roller).preceded_by(*facts)
    return Outcome(after, tuple(facts))


def _want(want: Want, met: bool, endurance: int) -> Want:
    days = min(MAX_COUNT, want.days + 1)
    return Want() if met else Want(days, want.deprived or days >= endurance)


def _a_day_older(sheet: Sheet) -> Outcome[Sheet]:
    cleared = (
        fact("fantasy/rest.cleared", who=sheet.ref, stat=m.stat) for m in sheet.marks if m.days_left == 1
    )
    studied = (
        fact("fantasy/skills.learned", who=sheet.ref, what=learning.name, days=0)
        for learning in sheet.learning
        if learning.days_left == 1
    )
    older = replace(
        sheet,
        marks=tuple(replace(mark, age=mark.age + 1) for mark in sheet.marks if mark.age + 1 < MARK_DAYS),
        learning=tuple(replace(known, days_left=max(0, known.days_left - 1)) for known in sheet.learning),
        potions_today=0,
    )
    return Outcome(older, (*cleared, *studied))


def _good_night(sheet: Sheet, roller: Roller) -> Outcome[Sheet]:
    if sheet.deprived:
        return Outcome(sheet)
    facts = [fact("fantasy/rest.refilled", who=sheet.ref, hp=sheet.max_hp)] if sheet.hp < sheet.max_hp else []
    sheet = replace(sheet, hp=sheet.max_hp)
    if sheet.wounds < sheet.max_wounds:
        roll = roller.roll(1, 6, "Wounds healed overnight", by=sheet.id)
        sheet = replace(sheet, wounds=min(sheet.max_wounds, sheet.wounds + roll.total))
        facts.append(
            fact("fantasy/rest.healed", who=sheet.ref, roll=roll, now=sheet.wounds, most=sheet.max_wounds)
        )
    return Outcome(sheet, tuple(facts))


def _retainer_night(npc: Npc, roller: Roller) -> Outcome[Npc]:
    """Retainers find their own food, and fare as their employer does."""
    if npc.defeated or npc.wounds == npc.max_wounds:
        return Outcome(npc)
    roll = roller.roll(1, 6, "Wounds healed overnight", by=npc.id)
    npc = harm.mend(npc, roll.total).state
    return Outcome(
        npc, (fact("fantasy/rest.healed", who=npc.ref, roll=roll, now=npc.wounds, most=npc.max_wounds),)
    )
