"""Sheets and gear for tests of the character rules."""

import factory

from blackletter.rules.fantasy.items import Item, Kind, Place, Weight
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet, Training
from blackletter.rules.fantasy.stats import Stat

AS_WRITTEN = HouseRules()


class SheetFactory(factory.Factory):
    class Meta:
        model = Sheet

    name = factory.Sequence(lambda n: f"Wanderer {n}")
    wounds_die = 6
    wounds = 6


class ItemFactory(factory.Factory):
    class Meta:
        model = Item

    class Params:
        axe = factory.Trait(name="Axe", kind=Kind.WEAPON, weapon_type="axe", price=9)
        shield = factory.Trait(name="Shield", kind=Kind.SHIELD)
        mail = factory.Trait(
            name="Mail", kind=Kind.ARMOUR, armour_type="mail", weight=Weight.HEAVY, bulky=True
        )
        leather = factory.Trait(name="Leather", kind=Kind.ARMOUR, armour_type="leather")
        rations = factory.Trait(name="Rations", kind=Kind.RATIONS, uses=3)
        held = factory.Trait(place=Place.HANDS)
        worn = factory.Trait(place=Place.WORN)

    name = factory.Sequence(lambda n: f"Oddment {n}")


def someone(*items, skills=(), **fields):
    """Stats are given as levels: `someone(STR=2, DEX=-1)`."""
    levels = {stat: fields.pop(stat.value, 0) for stat in Stat}
    return SheetFactory(
        items=items,
        skills=tuple(Training(skill=skill) for skill in skills),
        highs=tuple(stat for stat, level in levels.items() for _ in range(level)),
        lows=tuple(stat for stat, level in levels.items() for _ in range(-level)),
        **fields,
    )
