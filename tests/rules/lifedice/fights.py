"""Foes and attacks for tests: `foe("4 2")` has two Life Dice, the rightmost showing 2."""

import factory

from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.lifedice.clash import Clash
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.ground import Ground
from blackletter.rules.lifedice.items import Item, ItemKind
from blackletter.rules.outcome import GM
from tests.rules.lifedice.cards import RULES

SWORD = Item(name="Sword", kind=ItemKind.WEAPON)
SHIELD = Item(name="Door", kind=ItemKind.SHIELD)
HELMET = Item(name="Pot", kind=ItemKind.HELMET)
MAIL = Item(name="Mail", kind=ItemKind.ARMOUR, armour=1)


class FoeFactory(factory.Factory):
    class Meta:
        model = Foe

    name = factory.Sequence(lambda n: f"Brute {n}")
    skill = 4


def foe(row="3 3", **fields):
    return FoeFactory(dice=tuple(Die(face=int(face)) for face in row.split()), **fields)


def faces(fighter):
    return [die.face for die in fighter.dice]


class Bout:
    """Two fighters, kept up to date. Each move must use exactly the faces that it is given."""

    def __init__(self, attacker, target, rules=RULES, **steps):
        self.rules, self.questions, self.facts = rules, [], []
        self.ids = (attacker.id, target.id, "ground")
        self.things = dict(zip(self.ids, (attacker, target, Ground(id="ground", **steps)), strict=True))

    attacker = property(lambda self: self.things[self.ids[0]])
    target = property(lambda self: self.things[self.ids[1]])
    ground = property(lambda self: self.things["ground"])
    clash = property(lambda self: Clash(self.attacker, self.target, self.ground, self.rules))
    asked = property(lambda self: self.questions[-1] if self.questions else None)
    made = property(lambda self: [thing for thing in self.things.values() if thing.id not in self.ids])
    kinds = property(lambda self: [told.kind.removeprefix("lifedice/") for told in self.facts])

    def do(self, rule, *rolls, **choices):
        roller = ScriptedRoller(*rolls)
        self.take(rule(self.clash, roller=roller, **choices))
        assert not roller.left
        return self

    def answer(self, rule, *rolls, **choices):
        asked, roller = self.asked, ScriptedRoller(*rolls)
        clash = Clash(self.things[asked.attacker], self.things[asked.target], self.ground, self.rules)
        self.take(rule(asked, clash, roller, **choices))
        assert not roller.left
        return self

    def take(self, outcome):
        self.things |= {thing.id: thing for thing in outcome.state}
        self.questions = list(outcome.questions)
        self.facts += outcome.facts
        return self

    def told(self, kind, gm=True):
        seen = (told for told in self.facts if gm or told.audience != GM)
        return next(told.data for told in seen if told.kind == f"lifedice/{kind}")
