"""One attack, in order: declared, damage rolled, HP offered, Armour, Wounds, Critical Damage, Misfire."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import cast

from blackletter.rules.dice.rollers import Roll, Roller
from blackletter.rules.fantasy import harm, misfires, stunts
from blackletter.rules.fantasy.damage import DamageDice, counted_armour, dice_for, roll_damage, spread, toll
from blackletter.rules.fantasy.fighters import (
    Fighter,
    Victim,
    downed,
    require_standing,
    require_unfallen,
    run_by,
)
from blackletter.rules.fantasy.items import Item, Kind, Size
from blackletter.rules.fantasy.npcs import Attack, Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stunts import Stunt
from blackletter.rules.outcome import GM, NOT_GM, Fact, Outcome, Refusal, fact
from blackletter.rules.things import Question

UNARMED = "unarmed"


@dataclass(frozen=True)
class Blow:
    """An attack as declared, with its dice worked out."""

    means: str  # the id of the weapon or NPC attack, or UNARMED
    name: str
    size: Size
    bonus: int = 0
    hindered: tuple[str, ...] = ()  # the reasons
    enhanced: tuple[str, ...] = ()
    stunt: str = ""
    weapon: bool = True
    secret: bool = False  # it belongs to a hidden Trait
    text: str = ""  # what else an NPC's attack does

    @property
    def dice(self) -> DamageDice:
        return dice_for(self.size, hindered=bool(self.hindered), enhanced=bool(self.enhanced))

    def damage(self, rolled: int) -> int:
        return max(0, rolled + self.bonus)


@dataclass(frozen=True, kw_only=True)
class HpOffer(Question):
    """The damage is rolled; the target may spend 1 Hit Protection to make it no hit at all."""

    target: str
    damage: int
    stunt: Stunt = ""
    finishing: bool = False  # they were Downed already when it was aimed


def _sheet_blow(sheet: Sheet, weapon: Item | None) -> Blow:
    burdens = (
        *(f"untrained in {item.name}" for item in sheet.untrained_armour),
        *(("Deprived",) if sheet.deprived else ()),
    )
    if weapon is None:
        return Blow(UNARMED, "Bare hands", Size.NORMAL, sheet.damage_bonus, ("unarmed", *burdens))
    untrained = (
        () if sheet.trained_with(weapon) else (f"untrained with the {weapon.weapon_type or 'weapon'}",)
    )
    return Blow(weapon.id, weapon.name, weapon.size, sheet.damage_bonus, (*untrained, *burdens))


def _npc_blow(npc: Npc, attack: Attack) -> Blow:
    secret = any(trait.hidden and trait.attack == attack for trait in npc.traits)
    enhanced = ("by its nature",) if attack.enhanced else ()
    return Blow(
        attack.id,
        attack.name,
        attack.size,
        enhanced=enhanced,
        weapon=attack.weapon,
        secret=secret,
        text=attack.text,
    )


def blows(attacker: Fighter) -> tuple[Blow, ...]:
    """Every way that they could attack now: the best first, and unarmed last."""
    if isinstance(attacker, Npc):
        armed = [_npc_blow(attacker, attack) for attack in attacker.usable_attacks]
        unarmed = Blow(UNARMED, "Unarmed", Size.NORMAL, hindered=("unarmed",))
    else:
        armed = [_sheet_blow(attacker, item) for item in attacker.held if item.kind is Kind.WEAPON]
        unarmed = _sheet_blow(attacker, None)
    armed.sort(key=lambda blow: (blow.secret, -tuple(DamageDice).index(blow.dice)))
    return (*armed, unarmed)


def declare(
    attacker: Fighter, means: str = "", *, hindered: bool = False, enhanced: bool = False, stunt: str = ""
) -> Blow:
    """With no `means`, their best. `hindered` and `enhanced` are what the table says of the moment."""
    require_standing(attacker)
    blow = next((blow for blow in blows(attacker) if means in ("", blow.means)), None)
    if blow is None:
        raise Refusal("no_such_weapon", f"{attacker.name} no longer has that to hand.")
    hindrances = (*blow.hindered, *(("at a disadvantage",) if hindered else ()))
    if stunt and hindrances:
        raise Refusal(
            "already_hindered",
            f"An attack that is already Hindered ({hindrances[0]}) cannot pay for a stunt.",
        )
    advantages = (*blow.enhanced, *(("with the advantage",) if enhanced else ()))
    return replace(blow, hindered=("a stunt",) if stunt else hindrances, enhanced=advantages, stunt=stunt)


def attack(
    attacker: Fighter,
    blow: Blow,
    target: Victim,
    rules: HouseRules,
    roller: Roller,
    around: Sequence[Fighter] = (),
) -> Outcome[Victim]:
    """Attacks always hit. The state is the target; a question may be an `HpOffer` or a `WhichTrait`."""
    if attacker.id == target.id:
        raise Refusal("self", f"{attacker.name} cannot attack themselves.")
    require_unfallen(target)
    roll = roll_damage(blow.dice, roller, attacker.id)
    damage = blow.damage(roll.total)
    told = _told(attacker, blow, target, roll)
    if blow.weapon and isinstance(target, Sheet) and target.hp:
        offer = HpOffer(
            asks=target.id,
            involves=(target.id,),
            target=target.id,
            damage=damage,
            stunt=blow.stunt,
            finishing=downed(target),
        )
        return Outcome(cast(Victim, target), told, (offer,))
    return land(target, damage, rules, roller, blow.stunt, run_by(attacker), around).preceded_by(*told)


def _told(attacker: Fighter, blow: Blow, target: Fighter, roll: Roll) -> tuple[Fact, ...]:
    numbers = {"target": target.ref, "roll": roll, "bonus": blow.bonus, "damage": blow.damage(roll.total)}
    full = fact(
        "fantasy/attacks.attacked",
        who=attacker.ref,
        weapon="" if blow.means == UNARMED else blow.name,
        hindered=blow.hindered,
        enhanced=blow.enhanced,
        **numbers,
    )
    if not (attacker.hidden or blow.secret):
        return (full,)
    named = {} if attacker.hidden else {"who": attacker.ref}
    return full.to(GM), fact("fantasy/attacks.attacked", **numbers, **named).to(NOT_GM)


def _spares(offer: HpOffer, target: Sheet) -> bool:
    """Of several hits at once, none finishes off someone whom another has just Downed."""
    return downed(target) and not offer.finishing


def leaves_a_choice(offer: HpOffer, target: Sheet) -> bool:
    return bool(target.hp) and not (target.dead or _spares(offer, target))


def answer_offer(
    offer: HpOffer,
    spend: bool,
    target: Sheet,
    rules: HouseRules,
    roller: Roller,
    around: Sequence[Fighter] = (),
) -> Outcome[Sheet]:
    if target.dead:
        return Outcome(target)
    if _spares(offer, target):
        return Outcome(target, (fact("fantasy/attacks.spared", who=target.ref, damage=offer.damage),))
    if not spend:
        return land(target, offer.damage, rules, roller, offer.stunt, around=around)
    if not target.hp:
        raise Refusal("no_hp", f"{target.name} has no Hit Protection left.")
    after = replace(target, hp=target.hp - 1)
    return Outcome(after, (fact("fantasy/attacks.turned_aside", who=target.ref, left=after.hp),))


def land(
    target: Victim,
    damage: int,
    rules: HouseRules,
    roller: Roller,
    stunt: str = "",
    chooser: str | None = None,
    around: Sequence[Fighter] = (),
) -> Outcome[Victim]:
    """Every hit that is not cancelled ends here, even one that Armour soaks wholly.

    `around` holds those at whom a Misfire may send a spell.
    """
    hit = harm.hurt(target, damage, rules, roller, armoured=True, chooser=chooser)
    if stunt:
        hit = stunts.pulled_off(hit, stunt)
    if isinstance(hit.state, Sheet) and hit.state.foreground:
        slip = misfires.jolt(hit.state, around, roller)
        return Outcome(cast(Victim, slip.state), (*hit.facts, *slip.facts), (*hit.questions, *slip.questions))
    return hit


@dataclass(frozen=True)
class Odds:
    least: int
    most: int
    average: Fraction
    harm: Fraction  # that anything gets past Armour
    critical: Fraction


def odds(blow: Blow, rules: HouseRules, armour: int = 0, wounds: int = 0) -> Odds:
    """Exact, and after Armour. Leave out a target's numbers where they are secret."""
    counted = counted_armour(armour, rules)
    tolls = [
        (toll(blow.damage(total), counted, wounds, rules), chance) for total, chance in spread(blow.dice)
    ]
    return Odds(
        least=tolls[0][0].through,
        most=tolls[-1][0].through,
        average=sum((cost.through * chance for cost, chance in tolls), Fraction()),
        harm=sum((chance for cost, chance in tolls if cost.through), Fraction()),
        critical=sum((chance for cost, chance in tolls if cost.critical), Fraction()),
    )
