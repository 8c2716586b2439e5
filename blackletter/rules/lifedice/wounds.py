"""Harm: damage against the rightmost die, and the wounds and marks that it leaves."""

from dataclasses import replace
from enum import StrEnum

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import lifeline, spite
from blackletter.rules.lifedice.body import Part, Severity, Wound, wound_on
from blackletter.rules.lifedice.card import MOST_ENTRIES, Card, Mark
from blackletter.rules.lifedice.dice import Die, Pool
from blackletter.rules.lifedice.fighters import (
    Fighter,
    armour_of,
    dice_hidden,
    nature_hidden,
    savaged,
    veiled,
)
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact

SENSES = ("left eye", "right eye", "left ear", "right ear")


class Harm(StrEnum):
    IGNORED = "ignored"
    DIE_LOST = "die_lost"
    CRIPPLING = "crippling"
    SAVAGE = "savage"

    @property
    def severity(self) -> Severity | None:
        return {"crippling": Severity.CRIPPLED, "savage": Severity.SAVAGED}.get(self.value)


def harm_of(damage: int, face: int) -> Harm:
    """What this much damage does to a Life Die showing this face."""
    if damage < face:
        return Harm.IGNORED
    if damage < 2 * face:
        return Harm.DIE_LOST
    return Harm.CRIPPLING if damage <= 3 * face else Harm.SAVAGE


def exposed(fighter: Fighter) -> int | None:
    """The face that the next blow meets: a purse's coins, or else the rightmost Life Die."""
    if isinstance(fighter, Card) and fighter.purse:
        return fighter.purse.coins
    return fighter.dice[-1].face if fighter.dice else None


def harm_to(fighter: Fighter, damage: int) -> Harm:
    """As `harm_of`, but no wound gets past a purse."""
    face = exposed(fighter)
    harm = Harm.IGNORED if face is None else harm_of(damage, face)
    return Harm.DIE_LOST if harm.severity and isinstance(fighter, Card) and fighter.purse else harm


def thresholds(fighter: Fighter) -> dict[Harm, int]:
    """The least damage that does each harm that can be done to them."""
    least: dict[Harm, int] = {}
    for damage in range(1, 20):  # past three times the highest face
        least.setdefault(harm_to(fighter, damage), damage)
    return {harm: damage for harm, damage in least.items() if harm is not Harm.IGNORED}


def after_armour(damage: int, armour: int) -> int:
    return max(1, damage - armour)


def hurt(fighter: Fighter, damage: int, part: Part, roller: Roller) -> Outcome[Fighter]:
    """Land damage that has already been through armour. A hit removes one die at most."""
    harm, face = harm_to(fighter, damage), exposed(fighter)
    if harm is Harm.IGNORED:
        ignored = fact("lifedice/harm.ignored", who=fighter.ref, face=face)
        return Outcome(fighter, veiled(ignored, dice_hidden(fighter), face=None))
    if isinstance(fighter, Card) and fighter.purse:
        return Outcome(
            replace(fighter, purse=None), (fact("lifedice/harm.spilt", who=fighter.ref, coins=face),)
        )

    die = fighter.dice[-1]
    lost = veiled(fact("lifedice/harm.die_lost", who=fighter.ref, die=die), dice_hidden(fighter), die=None)
    struck: Outcome[Fighter] = (
        _to_spite(fighter, die)
        if isinstance(fighter, Card)
        else Outcome(replace(fighter, dice=fighter.dice[:-1]))
    )
    wounded = wound(struck.state, part, harm.severity, roller) if harm.severity else Outcome(struck.state)
    facts = lost + struck.facts + wounded.facts + defeat_news(fighter, wounded.state)
    return Outcome(wounded.state, facts, struck.questions)


def defeat_news(before: Fighter, after: Fighter) -> tuple[Fact, ...]:
    if isinstance(before, Card) and isinstance(after, Card):
        return lifeline.defeat_news(before, after)
    return (fact("lifedice/harm.foe_defeated", who=after.ref),) if after.defeated > before.defeated else ()


def _to_spite(card: Card, die: Die) -> Outcome[Card]:
    soured = spite.gain(card, spite.Cause.DAMAGE, die)
    pool = die.pool
    if pool is None or soured.state.pool(pool):
        return soured
    return soured.then(lambda card: mark(card, pool))


def mark(card: Card, pool: Pool) -> Outcome[Card]:
    """A Scar, Memory or Trauma, for the player to write. A card with no room left still takes the blow."""
    marks = (*card.marks, Mark(pool=pool))[:MOST_ENTRIES]
    return Outcome(replace(card, marks=marks), (fact("lifedice/harm.marked", who=card.ref, mark=pool.mark),))


def wound(fighter: Fighter, part: Part, severity: Severity, roller: Roller) -> Outcome[Fighter]:
    """A part that is already wounded is savaged, and its healing starts again."""
    old = wound_on(fighter.wounds, part)
    worst = Severity.SAVAGED if old else severity
    new = replace(old or Wound(part=part), severity=worst, days_left=worst.days)
    senses = [sense for sense in SENSES if sense not in fighter.lost]
    blinding = part is Part.HEAD and worst is Severity.SAVAGED and not savaged(fighter, part)
    lost = roller.pick(senses) if blinding and senses else ""
    after = replace(
        fighter,
        wounds=(*(other for other in fighter.wounds if other is not old), new),
        lost=(*fighter.lost, lost)[:MOST_ENTRIES] if lost else fighter.lost,
    )
    wounded = fact(
        "lifedice/harm.wounded",
        who=fighter.ref,
        part=part.label,
        severity=worst.value,
        effect=new.effect,
        again=old is not None,
        lost=lost,
    )
    return Outcome(after, (wounded,))


def locate(roller: Roller, by: str | None = None) -> Part:
    return Part.at(roller.roll(1, 6, "The Hit Locator", by=by).total)


def mishap(
    fighter: Fighter, damage: int | None, part: Part | None, armoured: bool, cause: str, roller: Roller
) -> Outcome[Fighter]:
    """Damage with no attacker, such as a fall: never critical, and never Countered.

    Without an amount a die is rolled for it, and without a part the Hit Locator is."""
    if fighter.dead or exposed(fighter) is None:
        raise Refusal("nothing_to_lose", f"{fighter.name} has no Life Die left to lose.")
    if damage is not None and damage < 1:
        raise Refusal("no_damage", "Damage is at least 1.")
    rolled = damage is None
    damage = damage or roller.roll(1, 6, "Damage").total
    part = part or locate(roller, fighter.id)
    armour = armour_of(fighter) if armoured else 0
    befell = fact(
        "lifedice/harm.mishap",
        who=fighter.ref,
        cause=cause,
        damage=damage,
        rolled=rolled,
        part=part.label,
        armour=armour,
    )
    landed = hurt(fighter, after_armour(damage, armour), part, roller)
    return landed.preceded_by(*veiled(befell, nature_hidden(fighter), armour=0))
