from dataclasses import dataclass

import pytest

from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Sheet
from combat import scene
from tests.rules.fantasy.fighters import DragonFactory, SoldierFactory
from tests.tables import Group


@dataclass
class Melee:
    """Ann's Ada and Bob's Bram against a recurring dragon. The party has the first turn."""

    group: Group
    ada: Sheet
    bram: Sheet
    dragon: Npc

    def __getattr__(self, name):
        return getattr(self.group, name)

    @property
    def encounter(self):
        return scene.current(self.table)

    @property
    def waiting(self):
        return [self.table.pieces[who].thing.name for who in scene.waiting(self.table)]

    def end_turns(self, **fields):
        self.gm.do("encounter.end_turn", who=scene.waiting(self.table), round=self.encounter.round, **fields)


@pytest.fixture
def melee(fantasy):
    ada = fantasy.put(SoldierFactory(name="Ada"), owner=fantasy.ann)
    bram = fantasy.put(SoldierFactory(name="Bram"), owner=fantasy.bob)
    dragon = fantasy.put(DragonFactory())
    fantasy.gm.do("encounter.start", opening="party-first")
    fantasy.gm.do("encounter.bring", who=dragon)
    return Melee(fantasy, ada, bram, dragon)
