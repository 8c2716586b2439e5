"""Damage from any source: Armour, Wounds, then Critical Damage."""

from dataclasses import replace
from fractions import Fraction
from typing import cast

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import dying, traits
from blackletter.rules.fantasy.damage import Toll, counted_armour, toll
from blackletter.rules.fantasy.fighters import Fighter, Victim, discreet, require_unfallen
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Condition, Mark, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import Outcome, fact


def hurt(
    target: Victim,
    damage: int,
    rules: HouseRules,
    roller: Roller,
    *,
    armoured: bool = False,
    chooser: str | None = None,
) -> Outcome[Victim]:
    """Hunger, a fall or an explosion comes straight here: no Hit Protection, and Armour only if `armoured`.

    `chooser` is the figure whose player picks the Trait if an NPC takes Critical Damage.
    """
    require_unfallen(target)
    armour = counted_armour(target.armour, rules) if armoured else 0
    cost = toll(damage, armour, target.wounds, rules)
    told = fact(
        "fantasy/harm.wounded",
        who=target.ref,
        damage=damage,
        armour=armour,
        through=cost.through,
        lost=cost.lost,
        left=target.wounds - cost.lost,
    )
    after: Outcome[Fighter] = (
        _hurt_npc(target, cost, chooser) if isinstance(target, Npc) else _hurt_sheet(target, cost, roller)
    )
    return cast(Outcome[Victim], after.preceded_by(discreet(target, told)))


def _hurt_npc(npc: Npc, cost: Toll, chooser: str | None) -> Outcome[Npc]:
    npc = replace(npc, wounds_lost=npc.wounds_lost + cost.lost)
    if not cost.critical:
        return Outcome(npc)
    return traits.critical(npc, chooser).preceded_by(fact("fantasy/harm.critical", who=npc.ref))


def _hurt_sheet(sheet: Sheet, cost: Toll, roller: Roller) -> Outcome[Sheet]:
    if not cost.through:
        return Outcome(sheet)
    sheet = replace(sheet, wounds=sheet.wounds - cost.lost)
    if sheet.condition is Condition.DOWNED:
        return dying.die(sheet, "struck")
    if sheet.condition is Condition.STABLE:
        return dying.down(sheet, "again")
    return critical_damage(sheet, roller) if cost.critical else Outcome(sheet)


def critical_damage(sheet: Sheet, roller: Roller) -> Outcome[Sheet]:
    roll = roller.roll(1, 6, "Critical Damage", by=sheet.id)
    stat = Stat.at(roll.total)
    again = sheet.marked(stat)
    told = fact("fantasy/harm.marked", who=sheet.ref, stat=stat, roll=roll, again=again)
    if again:
        return dying.down(sheet, "twice").preceded_by(told)
    sheet = replace(sheet, marks=(*sheet.marks, Mark(stat=stat)))
    return (dying.down(sheet, "all") if len(sheet.marks) == len(Stat) else Outcome(sheet)).preceded_by(told)


def downing_chance(sheet: Sheet) -> Fraction:
    """That their next Critical Damage Downs them."""
    marks = len(sheet.marks)
    return Fraction(1) if marks >= len(Stat) - 1 else Fraction(marks, len(Stat))


def mend(npc: Npc, wounds: int) -> Outcome[Npc]:
    after = replace(npc, wounds_lost=max(0, min(npc.wounds_lost, npc.max_wounds) - wounds))
    told = fact("fantasy/harm.healed", who=npc.ref, gained=after.wounds - npc.wounds, left=after.wounds)
    return Outcome(after, (discreet(npc, told),))


def heal(patient: Fighter, wounds: int) -> Outcome[Fighter]:
    if isinstance(patient, Npc):
        return mend(patient, wounds)
    if patient.deprived:
        return Outcome(patient, (discreet(patient, fact("fantasy/harm.unhealed", who=patient.ref)),))
    gained = max(0, min(wounds, patient.max_wounds - patient.wounds))
    after = replace(patient, wounds=patient.wounds + gained)
    told = fact("fantasy/harm.healed", who=patient.ref, gained=gained, left=after.wounds)
    return Outcome(after, (discreet(patient, told),))
