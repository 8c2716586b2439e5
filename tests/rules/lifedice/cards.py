"""Cards for tests, written as they look: `card("S4 M2 F6")` has three Life Dice showing 4, 2 and 6."""

from dataclasses import replace

import factory

from blackletter.rules.lifedice.card import Boast, Card, Heart, HeartKind, Today
from blackletter.rules.lifedice.dice import Die, DieKind, Pool
from blackletter.rules.lifedice.options import HouseRules

RULES = HouseRules()
POOLS = {"S": Pool.SOUL, "M": Pool.MIND, "F": Pool.FLESH}
OTHERS = {"spite": DieKind.SPITE, "love": DieKind.LOVE, "gm": DieKind.GM, "marker": DieKind.MARKER}


class CardFactory(factory.Factory):
    class Meta:
        model = Card

    name = factory.Sequence(lambda n: f"Wretch {n}")
    flesh, mind, soul = 5, 4, 3
    hearts = factory.LazyAttribute(lambda card: (Heart(name=card.name, kind=HeartKind.OWN),))
    boasts = factory.LazyFunction(lambda: (Boast(text="I will outlive the bishop.", told=True),))
    today = Today(meals=1, ate=True)


def dice(text):
    return tuple(
        Die(kind=OTHERS[word]) if word in OTHERS else Die(pool=POOLS[word[0]], face=int(word[1]))
        for word in text.split()
    )


def card(row="S3 M3 F3", *, spite=0, starving="", exhausted="", sick="", isolated="", **fields):
    made = CardFactory(dice=dice(row), liver=dice("spite " * spite), **fields)
    held = (starving, exhausted, sick, isolated)
    return replace(
        made, boxes=tuple(replace(box, dice=dice(text)) for box, text in zip(made.boxes, held, strict=True))
    )


def shown(some):
    return " ".join(f"{die.pool.label[0]}{die.face}" if die.pool else die.kind.value for die in some)


def boxes(card):
    return [shown(box.dice) for box in card.boxes]
