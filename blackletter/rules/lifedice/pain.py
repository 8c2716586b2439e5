"""Pain: the attack that needs no Test.

It runs `attack`, `defend`, `pick`, `block`, `counter`. Each step asks the next one's question, unless
there is nothing to choose, when it goes straight on.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import groupby

from blackletter.rules.dice.rollers import Face, Roller
from blackletter.rules.lifedice import spite, weapons, wounds
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.clash import Changed, Clash, Moment, credited, lunge, parried, require_fit
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.fighters import (
    Fighter,
    armour_of,
    dice_hidden,
    nature_hidden,
    shield_of,
    veiled,
    wielded,
)
from blackletter.rules.lifedice.ground import Price, why_no_parry
from blackletter.rules.lifedice.items import ItemKind, in_use
from blackletter.rules.lifedice.wounds import Harm
from blackletter.rules.members import swapped, with_id
from blackletter.rules.outcome import Outcome, Refusal, fact

PLAIN = Die(id="plain")


@dataclass(frozen=True, kw_only=True)
class Blow:
    face: Face  # of the picked die
    critical: tuple[Face, ...] = ()
    steps: int = 0
    degrees: int = 0
    armour: int = 0

    @property
    def force(self) -> int:
        return self.face + sum(self.critical) + self.steps + self.degrees

    @property
    def damage(self) -> int:
        return wounds.after_armour(self.force, self.armour)


@dataclass(frozen=True, kw_only=True)
class Defence(Moment):
    """Pain is coming: parry it, or take it? A character may add Spite and Love to their defence roll."""

    extras: tuple[str, ...] = ()  # the attacker's, which are spent only if they come to be rolled


@dataclass(frozen=True, kw_only=True)
class Pick(Moment):
    """Which die is the damage? A defender picks before the Hit Locator is rolled, so has no `part`."""

    dice: tuple[Die, ...]
    part: Part | None = None


@dataclass(frozen=True, kw_only=True)
class Block(Moment):
    """The damage is known: shatter a shield to cancel it?"""

    blow: Blow
    part: Part


@dataclass(frozen=True, kw_only=True)
class Counter(Moment):
    """The damage came to 1: does the target attack back?"""


def attack(clash: Clash, roller: Roller, extras: Collection[str] = ()) -> Changed:
    """`extras` are the ids of the Spite and Love that the attacker adds."""
    return _attack(clash, tuple(extras), 0, roller).outcome


def defend(
    asked: Defence, clash: Clash, roller: Roller, parry: Price | None = None, extras: Collection[str] = ()
) -> Changed:
    on_card = isinstance(clash.target, Card)
    if parry:
        return (parried(clash, parry) if on_card else lunge(parried(clash, parry), roller)).outcome
    return _roll(clash, extras if on_card else asked.extras, asked.chain, roller).outcome


def pick(asked: Pick, clash: Clash, roller: Roller, die_id: str) -> Changed:
    die = with_id(asked.dice, die_id)
    if die is None:
        raise Refusal("not_there", "That die is not among those rolled.")
    return _strike(clash, die, asked.part, asked.chain, roller).outcome


def block(asked: Block, clash: Clash, roller: Roller, shatter: bool) -> Changed:
    if shatter:
        return clash.after(weapons.shatter(clash.target)).outcome
    return _land(clash, asked.blow, asked.part, asked.chain, roller).outcome


def counter(
    asked: Counter, clash: Clash, roller: Roller, strike: bool, extras: Collection[str] = ()
) -> Changed:
    """`clash` is still the way round that it was for the blow that is being Countered."""
    if not strike:
        return clash.told(fact("lifedice/violence.forbore", who=clash.target.ref)).outcome
    return _attack(clash.turned_round, tuple(extras), asked.chain + 1, roller).outcome


def blow_of(clash: Clash, face: int, critical: tuple[int, ...] = ()) -> Blow:
    target = clash.target
    steps = clash.ground.steps(clash.ground.side_of(target))
    return Blow(face=face, critical=critical, steps=steps, degrees=target.setback, armour=armour_of(target))


def spendable(fighter: Fighter) -> tuple[Die, ...]:
    return spite.extras(fighter) if isinstance(fighter, Card) else ()


def _spend(fighter: Fighter, extras: Collection[str]) -> tuple[Fighter, tuple[Die, ...]]:
    if isinstance(fighter, Card):
        return spite.spend(fighter, extras)
    if extras:
        raise Refusal("not_there", "A foe has no Spite or Love to spend.")
    return fighter, ()


def _attack(clash: Clash, extras: tuple[str, ...], chain: int, roller: Roller) -> Clash:
    require_fit(clash)
    attacker, target = clash.attacker, clash.target
    if extras and isinstance(target, Card):
        raise Refusal(
            "defence_only", "Pain against a character uses only their defence roll: keep your dice."
        )
    _spend(attacker, extras)  # to refuse now, and not once the target has answered
    weapon = wielded(attacker)
    clash = clash.told(
        fact(
            "lifedice/violence.attacked",
            who=attacker.ref,
            target=target.ref,
            weapon=weapon.name if weapon else "",
            chain=chain,
        )
    )
    if isinstance(target, Card):
        clash = lunge(clash, roller)
    if spendable(target) or not why_no_parry(target, clash.ground):
        return clash.ask(Defence, target, chain=chain, extras=extras)
    return _roll(clash, extras, chain, roller)


def _roll(clash: Clash, extras: Collection[str], chain: int, roller: Roller) -> Clash:
    """A character rolls their own defence. Against a foe the attacker rolls, Hit Locator and all."""
    defending = isinstance(clash.target, Card)
    fighter, spent = _spend(clash.target if defending else clash.attacker, extras)
    hand = (fighter.fighting_dice or (PLAIN,)) + spent
    runs = groupby(die.noun.removesuffix(" die") for die in hand)
    order = ", then ".join(f"{len(list(run))} {noun}" for noun, run in runs)
    purpose = f"Defence: {order}" if defending else f"Pain: {order}, then the Hit Locator"
    faces = roller.roll(len(hand) + (not defending), 6, purpose, by=fighter.id).faces
    dice = tuple(replace(die, face=face) for die, face in zip(hand, faces, strict=False))
    part = None if defending else Part.at(faces[-1])
    if not defending:
        fighter = replace(fighter, dice=swapped(fighter.dice, *dice))
    rolled = fact("lifedice/violence.rolled", who=fighter.ref, dice=dice, locator=part and part.face)
    clash = clash.after(Outcome(fighter, veiled(rolled, dice_hidden(fighter), dice=())))
    if len({die.face for die in dice}) > 1:
        return clash.ask(Pick, fighter, chain=chain, dice=dice, part=part)
    return _strike(clash, dice[0], part, chain, roller)


def _strike(clash: Clash, die: Die, part: Part | None, chain: int, roller: Roller) -> Clash:
    target = clash.target
    by = clash.attacker.id if part else target.id
    part = part or wounds.locate(roller, by)
    matched = die.face == part.face
    helmet = in_use(target.items, ItemKind.HELMET) if matched and part is Part.HEAD else None
    blow = blow_of(clash, die.face, _critical(part, by, roller) if matched and not helmet else ())
    struck = fact(
        "lifedice/violence.struck",
        who=target.ref,
        die=die,
        locator=part.face,
        part=part.label,
        critical=blow.critical,
        steps=blow.steps,
        degrees=blow.degrees,
        armour=blow.armour,
        damage=blow.damage,
    )
    clash = clash.told(*veiled(struck, nature_hidden(target), armour=None, damage=blow.force))
    if helmet:
        clash = clash.after(weapons.dent(target, helmet))
    if shield_of(target) and wounds.harm_to(target, blow.damage) is not Harm.IGNORED:
        return clash.ask(Block, target, chain=chain, blow=blow, part=part)
    return _land(clash, blow, part, chain, roller)


def _critical(part: Part, by: str, roller: Roller) -> tuple[int, ...]:
    faces = roller.roll(1, 6, "Critical damage", by=by).faces
    while part is Part.HEAD and faces[-1] == 6:
        faces += roller.roll(1, 6, "More critical damage", by=by).faces
    return faces


def _land(clash: Clash, blow: Blow, part: Part, chain: int, roller: Roller) -> Clash:
    clash = credited(clash.after(wounds.hurt(clash.target, blow.damage, part, roller)))
    if blow.damage != 1:
        return clash
    if weapon := wielded(clash.attacker):
        clash = clash.after(weapons.scratch(clash.attacker, weapon, roller))
    if clash.target.defeated:
        return clash
    shouted = fact("lifedice/violence.countered", who=clash.target.ref, chain=chain)
    return clash.told(shouted).ask(Counter, clash.target, chain=chain)
