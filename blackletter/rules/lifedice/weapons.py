"""What a fight does to gear: scratched weapons, dented helmets and shattered shields."""

from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice.fighters import Fighter, shield_of
from blackletter.rules.lifedice.items import HELMET_BLOWS, MOST_SCRATCHES, Item
from blackletter.rules.members import swapped
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact


def scratch(fighter: Fighter, weapon: Item, roller: Roller) -> Outcome[Fighter]:
    """It breaks if its quality die rolls below the number of scratches, so never on the first."""
    scratches = min(MOST_SCRATCHES, weapon.scratches + 1)
    roll = roller.roll(1, weapon.craft.sides, f"The quality of {weapon.name}", by=fighter.id)
    after = replace(weapon, scratches=scratches, broken=roll.total < scratches)
    scratched = fact(
        "lifedice/harm.scratched",
        who=fighter.ref,
        weapon=weapon.name,
        scratches=scratches,
        roll=roll,
        broken=after.broken,
    )
    return _with(fighter, after, scratched)


def dent(fighter: Fighter, helmet: Item) -> Outcome[Fighter]:
    dents = min(HELMET_BLOWS, helmet.dents + 1)
    after = replace(helmet, dents=dents, broken=dents == HELMET_BLOWS)
    return _with(
        fighter, after, fact("lifedice/harm.dented", who=fighter.ref, helmet=helmet.name, broken=after.broken)
    )


def shatter(fighter: Fighter) -> Outcome[Fighter]:
    shield = shield_of(fighter)
    if shield is None:
        raise Refusal("no_shield", f"{fighter.name} has no whole shield, or no hand free to hold one.")
    shattered = fact("lifedice/harm.shattered", who=fighter.ref, shield=shield.name)
    return _with(fighter, replace(shield, broken=True), shattered)


def _with(fighter: Fighter, item: Item, told: Fact) -> Outcome[Fighter]:
    return Outcome(replace(fighter, items=swapped(fighter.items, item)), (told,))
