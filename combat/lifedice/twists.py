"""Twists on the ground, the weapons and the foes of a Life Dice fight."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from blackletter.rules.chaos import Chaos
from blackletter.rules.encounter import Side
from blackletter.rules.lifedice import ground, weapons
from blackletter.rules.lifedice.fighters import Fighter
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.items import Item
from blackletter.rules.outcome import Outcome
from campaigns.pipeline.play import Play
from campaigns.state.table import Table
from combat.lifedice.fights import ground_of, standing
from combat.twists import Twist, applying, twist, twist_sources


@twist_sources
def on_the_fighters(table: Table) -> Iterator[Twist]:
    held = ground_of(table)
    for one in standing(table):
        side = held.side_of(one)
        result = Chaos.CURSE if side is Side.PARTY else Chaos.BLESSING
        if held.steps(side) < ground.MOST_STEPS:
            yield Twist(
                result, twist("lifedice/twists.driven", one), one, applying(ground.step(held, side, 1))
            )
        if one.weapon:
            told = twist("lifedice/twists.jarred", one, weapon=one.weapon.name)
            yield Twist(result, told, one, partial(_scratch, one, one.weapon))
        if isinstance(one, Foe) and one.nature_hidden:
            known = applying(Outcome(replace(one, nature_hidden=False)))
            yield Twist(Chaos.ALTERCATION, twist("lifedice/twists.known", one), one, known, reveals=True)


def _scratch(fighter: Fighter, weapon: Item, play: Play) -> None:
    play.apply(weapons.scratch(fighter, weapon, play.roller))
