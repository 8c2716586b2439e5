"""Whole fights of random legal moves, against every foe that ships."""

import random
from dataclasses import replace
from functools import cache

import pytest
from pydantic import TypeAdapter

from blackletter.content import lifedice as content
from blackletter.rules.dice.rollers import RandomRoller
from blackletter.rules.lifedice import defeat, gambits, ground, lifeline, pain, spite, stakes
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.clash import Clash, Moment
from blackletter.rules.lifedice.foes import Effect, roll_life_dice
from blackletter.rules.lifedice.gambits import Aim
from blackletter.rules.outcome import Outcome, Refusal
from blackletter.rules.things import fresh
from tests.rules.lifedice.cards import RULES, card, dice
from tests.rules.lifedice.fights import HELMET, MAIL, SHIELD, SWORD
from tests.rules.lifedice.ledger import audit, pieces
from tests.rules.lifedice.test_card_play import offered_answer, recovered
from tests.rules.outcomes import kinds

codec = cache(TypeAdapter)


class Brawl:
    def __init__(self, seed, monsters):
        self.chance, self.roller = random.Random(seed), RandomRoller(seed)
        party = (
            card("S4 M2 F3 F5 F2", spite=4, gold=7, items=(SWORD, SHIELD, HELMET, MAIL)),
            card("S2 M5 F4", love=dice("love")[0], items=(SWORD,)),
        )
        fighters = (*party, *(roll_life_dice(fresh(monster), self.roller) for monster in monsters))
        self.fighters = {fighter.id: fighter for fighter in fighters}
        self.ground, self.waiting = ground.Ground(), []

    def clash(self, attacker, target):
        return Clash(self.fighters[attacker], self.fighters[target], self.ground, RULES)

    def extras(self, fighter):
        return [die.id for die in pain.spendable(fighter) if self.chance.random() < 0.3]

    def move(self):
        clash, roller, choose = (
            self.clash(*self.chance.sample(list(self.fighters), 2)),
            self.roller,
            self.chance.choice,
        )
        gambit = replace(gambits.suggest(clash.attacker, choose(list(Aim))), part=choose(list(Part)))
        moves = [lambda: pain.attack(clash, roller, self.extras(clash.attacker))] * 4 + [
            lambda: gambits.attempt(clash, gambit, roller),
            lambda: ground.recover(clash.attacker, ground.after_turns(self.ground, self.fighters)),
            lambda: choose([defeat.scar, defeat.rob_gold, defeat.cut_organ])(clash),
            lambda: choose([defeat.kill, defeat.cut_heart])(clash, roller),
        ]
        for heart in clash.target.hearts[:1]:
            moves.append(lambda heart=heart: defeat.rob_heart(clash, heart.id, roller))
        for trick in getattr(clash.attacker, "tricks", ()):
            played = replace(gambit, aim=Aim.MANEUVER, trick=trick.id)
            moves += [lambda played=played: gambits.attempt(clash, played, roller)] * 2
        return choose(moves)()

    def answer(self, asked):
        """Nothing here may be refused: every question has an answer."""
        roller, choose = self.roller, self.chance.choice
        if isinstance(asked, spite.Overflow | lifeline.Crowding):
            return offered_answer(asked, self.fighters[asked.asks], RULES, self.chance, roller)
        if not isinstance(asked, Moment):
            assert isinstance(asked, stakes.Worst)
            return Outcome(())
        clash = self.clash(asked.attacker, asked.target)
        prices = [
            price for price in ground.Price if not ground.why_no_parry(clash.target, self.ground, price)
        ]
        parry = choose([None, None, *prices])
        match asked:
            case pain.Defence():
                return pain.defend(asked, clash, roller, parry, self.extras(clash.target))
            case pain.Pick():
                return pain.pick(asked, clash, roller, choose(asked.dice).id)
            case pain.Block():
                return pain.block(asked, clash, roller, choose([True, False]))
            case pain.Counter():
                return pain.counter(asked, clash, roller, strike=True)
        return gambits.guard(asked, clash, roller, parry)

    def take(self, outcome):
        told = set(kinds(outcome))
        for thing in (
            *(outcome.state if isinstance(outcome.state, tuple) else (outcome.state,)),
            *outcome.questions,
        ):
            assert codec(type(thing)).validate_json(codec(type(thing)).dump_json(thing)) == thing
            if isinstance(thing, ground.Ground):
                self.ground = thing
            elif before := self.fighters.get(thing.id):
                audit(before, thing, outcome.facts)
                assert "violence.struck" not in told or len(before.dice) - len(thing.dice) in (0, 1)
                self.fighters[thing.id] = thing
        ids = [die.id for fighter in self.fighters.values() for die in pieces(fighter)]
        assert len(ids) == len(set(ids))
        self.waiting += outcome.questions

    def gold(self):
        return sum(fighter.gold for fighter in self.fighters.values())

    def play(self, moves):
        """Yields each outcome."""
        for _ in range(moves):
            if self.waiting:
                outcome = self.answer(self.waiting.pop(0))
            else:
                try:
                    outcome = self.move()
                except Refusal:
                    continue
            self.take(outcome)
            yield outcome


@pytest.mark.soak
def test_no_die_or_coin_appears_or_vanishes_without_a_rule_and_no_fight_is_a_dead_end(soak):
    monsters, seen = content.foes(), set()
    for seed in range(2000 if soak else len(monsters)):
        brawl = Brawl(seed, [monsters[seed % len(monsters)], monsters[seed * 7 % len(monsters)]])
        gold = brawl.gold()
        for outcome in brawl.play(120):
            seen.update(kinds(outcome))
            assert brawl.gold() == gold
        for fighter in brawl.fighters.values():
            if isinstance(fighter, Card) and not fighter.dead:
                assert not recovered(fighter, RULES, brawl.roller).defeated
    assert {
        "violence.countered",
        "violence.tricked",
        "harm.wounded",
        "harm.shattered",
        "defeat.killed",
    } <= seen


def test_the_shipped_foes_use_every_trick_and_can_all_be_killed_for_a_quality():
    assert {trick.effect for foe in content.foes() for trick in foe.tricks} == set(Effect)
    for foe in content.foes():
        assert foe.look and foe.wants and foe.returns and foe.qualities
        assert foe.weapon or not foe.parries


def test_there_is_plenty_and_nothing_is_there_twice():
    for entries, least in ((content.foes(), 20), (content.qualities(), 40), (content.items(), 30)):
        assert len({entry.name for entry in entries}) == len(entries) >= least
