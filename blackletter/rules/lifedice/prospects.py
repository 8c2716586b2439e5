"""The odds that Pain takes a die, critical hits included, when whoever rolls picks as well as they can."""

from fractions import Fraction
from functools import cache
from itertools import count

from blackletter.rules.lifedice import pain, wounds
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.clash import Clash
from blackletter.rules.lifedice.items import ItemKind, in_use
from blackletter.rules.lifedice.wagers import FACES
from blackletter.rules.lifedice.wounds import Harm


def least_harmful(clash: Clash, *, armoured: bool = True) -> int:
    """What the picked die and any critical dice must come to. The target must not be Defeated."""

    def harms(total: int) -> bool:
        blow = pain.blow_of(clash, total)
        return wounds.harm_to(clash.target, blow.damage if armoured else blow.force) is not Harm.IGNORED

    return next(filter(harms, count(1)))


def chance_of_harm(clash: Clash, *, armoured: bool = True) -> Fraction:
    """With Fighting Dice alone, and no parry or shield. Not `armoured` is for armour that is a secret."""
    defending = isinstance(clash.target, Card)
    dice = len((clash.target if defending else clash.attacker).fighting_dice) or 1
    helmet = in_use(clash.target.items, ItemKind.HELMET) is not None
    return _chance(dice, least_harmful(clash, armoured=armoured), helmet, defending)


@cache
def _chance(dice: int, needed: int, helmet: bool, defending: bool) -> Fraction:
    def all_among(faces: int) -> Fraction:
        return Fraction(faces, 6) ** dice

    def critical(face: int) -> Fraction:
        """That the Hit Locator shows this face, and that one more die makes up what is needed."""
        stopped = helmet and face == Part.HEAD.face
        return Fraction(0 if stopped else sum(face + more >= needed for more in FACES), 36)

    weak = [face for face in FACES if face < needed]
    if defending:  # they pick their lowest
        return all_among(6 - len(weak)) + sum(
            (all_among(7 - face) - all_among(6 - face)) * critical(face) for face in weak
        )
    all_weak_with_a_match = all_among(len(weak)) - all_among(len(weak) - 1)
    return 1 - all_among(len(weak)) + sum(all_weak_with_a_match * critical(face) for face in weak)
