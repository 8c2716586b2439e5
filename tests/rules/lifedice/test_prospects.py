from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.lifedice import pain, prospects, wounds
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.card import Purse
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.wounds import Harm
from tests.rules.lifedice.cards import card
from tests.rules.lifedice.fights import HELMET, MAIL, Bout, foe


class Ones:
    """Rolls the faces given, and then 1s for as long as it is asked."""

    def __init__(self, *faces):
        self.faces = list(faces)

    def roll(self, count, sides, purpose, by=None):
        return ScriptedRoller(self.faces.pop(0) if self.faces else 1).roll(count, sides, purpose)

    def pick(self, options):
        return options[0]


def takes_a_die(clash, face, part):
    """By the rule itself: the chance, over the critical die, that picking this face costs a die."""
    die, lost = Die(face=face), 0
    asked = pain.Pick(asks=None, attacker=clash.attacker.id, target=clash.target.id, dice=(die,), part=part)
    for more in range(1, 7):
        _, target, _ = pain.pick(asked, clash, Ones(more), die.id).state
        lost += len(target.dice) < len(clash.target.dice)
    return Fraction(lost, 6)


def by_face_and_part(clash):
    return {(face, part): takes_a_die(clash, face, part) for face in range(1, 7) for part in Part}


@pytest.mark.parametrize("row", ["S3", "F1 F1", "F1 F1 F1"])
@pytest.mark.parametrize(
    "target",
    [foe("1"), foe("4"), foe("6", armour=2), foe("6", armour=1, items=(HELMET,)), foe("5", setback=2)],
)
def test_an_attackers_odds_are_those_of_the_best_pick_from_every_fall(row, target):
    clash = Bout(card(row), target).clash
    table, falls = by_face_and_part(clash), list(product(range(1, 7), repeat=row.count("F") or 1))
    best = sum(max(table[face, part] for face in fall) for fall in falls for part in Part)
    assert prospects.chance_of_harm(clash) == best / (6 * len(falls))


@pytest.mark.parametrize("target", [card("S4"), card("F2 F5"), card("F2 F2 F6", items=(MAIL, HELMET))])
def test_a_defenders_odds_are_those_of_their_lowest_die(target):
    clash = Bout(foe(), target, party=1).clash
    table, falls = by_face_and_part(clash), list(product(range(1, 7), repeat=len(target.fighting_dice) or 1))
    least = sum(table[min(fall), part] for fall in falls for part in Part)
    assert prospects.chance_of_harm(clash) == least / (6 * len(falls))


def test_secret_armour_is_left_out():
    armoured, bare = (Bout(card(), foe("4", armour=armour)).clash for armour in (2, 0))
    assert prospects.chance_of_harm(armoured, armoured=False) == prospects.chance_of_harm(bare)
    assert prospects.chance_of_harm(armoured) < prospects.chance_of_harm(bare)


def test_the_least_damage_for_each_harm():
    assert wounds.thresholds(card("F3")) == {Harm.DIE_LOST: 3, Harm.CRIPPLING: 6, Harm.SAVAGE: 10}
    assert wounds.thresholds(replace(card("F3"), purse=Purse(coins=5))) == {Harm.DIE_LOST: 5}
    assert wounds.thresholds(card("")) == {}
