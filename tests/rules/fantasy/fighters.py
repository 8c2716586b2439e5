"""Factories for those who fight in Blackletter Fantasy."""

import factory

from blackletter.rules.fantasy.items import Item, Kind, Place
from blackletter.rules.fantasy.npcs import Attack, Npc, Trait
from blackletter.rules.fantasy.sheet import Sheet, Skill, Training


class AxeFactory(factory.Factory):
    class Meta:
        model = Item

    name = "Axe"
    kind = Kind.WEAPON
    weapon_type = "axe"
    place = Place.HANDS


class SoldierFactory(factory.Factory):
    """Trained with the axe in their hand, with 4 Wounds and no Armour."""

    class Meta:
        model = Sheet

    name = factory.Sequence(lambda n: f"Soldier {n}")
    wounds_die = 4
    wounds = 4
    items = factory.LazyFunction(lambda: (AxeFactory(),))
    skills = (Training(skill=Skill.WEAPON_TRAINING, subject="axe"),)


class DragonFactory(factory.Factory):
    class Meta:
        model = Npc

    name = "Dragon"
    max_wounds = 3
    attacks = (Attack(id="claws", name="Claws"),)
    traits = (
        Trait(id="wings", name="Winged"),
        Trait(id="scales", name="Scale-skin", armour=2),
        Trait(
            id="fire",
            name="Fire-breathing",
            hidden=True,
            attack=Attack(id="breath", name="Breath", enhanced=True, weapon=False),
        ),
    )
