"""Misfires: what becomes of a spell whose holder is hit, or whose reader stumbles."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import cache

from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import Roll, Roller
from blackletter.rules.fantasy import harm
from blackletter.rules.fantasy.fighters import Fighter, fallen, standing
from blackletter.rules.fantasy.items import Spell
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet, Skill
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact
from blackletter.rules.things import Question

USUAL_BLAST = (2, 6)  # the dice that the GM is offered


class Misfire(StrEnum):
    KEPT = "kept"
    LOST = "lost"
    ASTRAY = "astray"
    EXPLOSION = "explosion"

    @classmethod
    def at(cls, face: int) -> "Misfire":
        return {1: cls.KEPT, 2: cls.LOST, 6: cls.EXPLOSION}.get(face, cls.ASTRAY)


class Temper(StrEnum):
    PLAIN = "plain"
    CAUTIOUS = "cautious"
    RECKLESS = "reckless"


@dataclass(frozen=True, kw_only=True)
class Explosion(Question):
    """The GM says how large it is, and who is caught."""

    caster: str


def temper_of(sheet: Sheet) -> Temper:
    if sheet.has(Skill.CAUTIOUS_CASTING):
        return Temper.CAUTIOUS
    return Temper.RECKLESS if sheet.has(Skill.RECKLESS_CASTING) else Temper.PLAIN


def roll(temper: Temper, roller: Roller, by: str | None = None) -> Roll:
    if temper is Temper.PLAIN:
        return roller.roll(1, 6, "Misfire", by=by)
    both = roller.roll(2, 6, "Misfire", by=by)
    return both.lowest() if temper is Temper.CAUTIOUS else both.highest()


@cache
def chances(temper: Temper) -> dict[Misfire, Fraction]:
    return distribution(lambda roller: Misfire.at(roll(temper, roller).total))


def misfire(
    caster: Sheet, spells: Sequence[Spell], around: Sequence[Fighter], roller: Roller
) -> Outcome[Misfire]:
    """One roll for all of `spells`. The state is the row; the caller moves the spells."""
    temper = temper_of(caster)
    rolled = roll(temper, roller, caster.id)
    row = Misfire.at(rolled.total)
    names = tuple(spell.name for spell in spells)
    told = fact("fantasy/magic.misfired", who=caster.ref, spells=names, roll=rolled, row=row, temper=temper)
    if row is Misfire.ASTRAY:
        return Outcome(row, (told, *(_stray(caster, spell, around, roller) for spell in spells)))
    if row is Misfire.EXPLOSION:
        return Outcome(row, (told,), (Explosion(asks=None, involves=(caster.id,), caster=caster.id),))
    return Outcome(row, (told,))


def _stray(caster: Sheet, spell: Spell, around: Sequence[Fighter], roller: Roller) -> Fact:
    # `around` may hold the caster as they were before the hit. The hidden are passed over,
    # since a spell that vanished into a corner would betray them.
    everyone = (caster, *(other for other in around if other.id != caster.id))
    exposed = [fighter for fighter in everyone if standing(fighter) and not fighter.hidden]
    target = roller.pick(exposed).ref if exposed else None
    return fact("fantasy/magic.strayed", spell=spell.name, text=spell.text, target=target, among=len(exposed))


def jolt(caster: Sheet, around: Sequence[Fighter], roller: Roller) -> Outcome[Sheet]:
    """A hit has landed on someone who holds a spell."""
    if not caster.foreground:
        raise Refusal("no_spell_held", f"{caster.name} holds no spell to Misfire.")
    result = misfire(caster, caster.foreground, around, roller)
    after = caster if result.state is Misfire.KEPT else replace(caster, foreground=())
    return Outcome(after, result.facts, result.questions)


def explode(
    caught: Sequence[Fighter], count: int, sides: int, rules: HouseRules, roller: Roller
) -> Outcome[tuple[Fighter, ...]]:
    """One roll for everyone. Armour counts and Hit Protection does not; it sets off no further Misfire."""
    victims = {fighter.id: fighter for fighter in caught if not fallen(fighter)}
    if not victims:
        return Outcome((), (fact("fantasy/magic.fizzled"),))
    blast = roller.roll(count, sides, "Magical explosion")
    harms = [_scorch(victim, blast.total, rules, roller) for victim in victims.values()]
    return Outcome(
        tuple(harmed.state for harmed in harms),
        (fact("fantasy/magic.exploded", roll=blast), *(told for harmed in harms for told in harmed.facts)),
        tuple(question for harmed in harms for question in harmed.questions),
    )


def shielded(fighter: Fighter) -> bool:
    return isinstance(fighter, Sheet) and fighter.has(Skill.ARCANE_SHIELD)


def _scorch(victim: Fighter, damage: int, rules: HouseRules, roller: Roller) -> Outcome[Fighter]:
    if shielded(victim):
        return Outcome(victim, (fact("fantasy/magic.shielded", who=victim.ref),))
    return harm.hurt(victim, damage, rules, roller, armoured=True)
