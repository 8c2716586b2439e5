"""Factories for those who use magic."""

import factory

from blackletter.rules.fantasy.items import Item, Kind, Spell
from blackletter.rules.fantasy.sheet import Sheet, Training

TOAD = Spell(id="toad", name="Toad", text="The target is a toad.")
HEDGE = Spell(id="hedge", name="Hedge")
AGUE = Spell(id="ague", name="Ague")
BOOK = Item(id="book", name="Daybook", kind=Kind.SPELLBOOK, spells=(AGUE, TOAD))
SCROLL = Item(id="scroll", name="Broadsheet", kind=Kind.SCROLL, spells=(AGUE,))
RED = Item(id="red", name="Barber's Red", kind=Kind.POTION, heals=1, overdose="Your nostrils heal.")
CROWN = Item(
    id="crown",
    name="Tin Crown",
    personality="Calls you Majesty.",
    ideas=("Sit.", "Speak.", "Pardon.", "Suspect."),
    goals=("I will rule.", "I kneel to no one."),
)


class CasterFactory(factory.Factory):
    """Level 0 in everything, with 4 Wounds, two spells in Memory and room for a third."""

    class Meta:
        model = Sheet

    name = factory.Sequence(lambda n: f"Caster {n}")
    wounds_die = 4
    wounds = 4
    spells = (TOAD, HEDGE)
    items = (BOOK, SCROLL, RED, CROWN)


def skilled(skill, **fields):
    return CasterFactory(skills=(Training(skill=skill),), **fields)


def names(spells):
    return [spell.name for spell in spells]


def told(outcome, name):
    """The data of each fact whose kind ends so."""
    return [fact.data for fact in outcome.facts if fact.kind.endswith(f".{name}")]
