from dataclasses import dataclass

import pytest

from blackletter.rules.lifedice.card import Card, Quality
from blackletter.rules.lifedice.foes import Effect, Foe, Trick
from blackletter.rules.things import Question
from tests.rules.lifedice.cards import card
from tests.rules.lifedice.fights import SWORD, foe
from tests.tables import Group


@dataclass
class Brawl:
    """Ann's Ash, who has a sword, and Bob's Birch against a recurring ogre."""

    group: Group
    ash: Card
    birch: Card
    ogre: Foe

    def __getattr__(self, name):
        return getattr(self.group, name)

    @property
    def asked(self):
        (question,) = self.table.all(Question)
        return question


@pytest.fixture
def brawl(lifedice):
    ash = lifedice.put(card("S3 M3 F3 F3", name="Ash", items=(SWORD,)), owner=lifedice.ann)
    birch = lifedice.put(card("S2", name="Birch", gold=6), owner=lifedice.bob)
    ogre = foe(
        "5 4",
        name="Ogre",
        armour=1,
        gold=23,
        heart="A bucket of a heart",
        wants="To be thanked",
        qualities=(Quality(name="Immovable"),),
        tricks=(Trick(name="Move in", effect=Effect.POSSESS),),
    )
    lifedice.put(ogre)
    lifedice.gm.do("encounter.bring", who=ogre)
    return Brawl(lifedice, ash, birch, ogre)
