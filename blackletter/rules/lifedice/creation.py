"""A new character: chosen, or drawn at random, and then woken to a hot breakfast."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import permutations
from typing import TypeVar

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import dawn, gear
from blackletter.rules.lifedice.card import Boast, Card, Heart, HeartKind, Quality, Today
from blackletter.rules.lifedice.items import Item, ItemKind
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import fresh

SCORES = (3, 4, 5)
FIRST_MORNING = dawn.Morning(stories=True)

Drawn = TypeVar("Drawn")


@dataclass(frozen=True, kw_only=True)
class Choices:
    name: str
    scores: tuple[int, ...]  # Flesh, Mind, Soul
    boast: str
    qualities: tuple[Quality, ...]
    items: tuple[Item, ...]  # the weapon first


@dataclass(frozen=True, kw_only=True)
class Stock:
    """What a random character is drawn from."""

    names: Sequence[str]
    boasts: Sequence[str]
    qualities: Sequence[Quality]
    items: Sequence[Item]


def unlike(stock: Stock, cards: Sequence[Card]) -> Stock:
    """Without the names and boasts that would be mistaken for those at the table, while any are left."""
    words = {word for card in cards for word in card.name.split() if word.istitle() or "-" in word}
    sworn = {boast.text for card in cards for boast in card.boasts}
    return replace(
        stock,
        names=[name for name in stock.names if words.isdisjoint(name.split())] or stock.names,
        boasts=[boast for boast in stock.boasts if boast not in sworn] or stock.boasts,
    )


def draw(stock: Stock, roller: Roller) -> Choices:
    def some(count: int, options: Sequence[Drawn]) -> tuple[Drawn, ...]:
        drawn: list[Drawn] = []
        for _ in range(count):
            drawn.append(roller.pick([option for option in options if option not in drawn]))
        return tuple(drawn)

    return Choices(
        name=roller.pick(stock.names),
        scores=roller.pick(tuple(permutations(SCORES))),
        boast=roller.pick(stock.boasts),
        qualities=some(2, [quality for quality in stock.qualities if not quality.negative])
        + some(1, [quality for quality in stock.qualities if quality.negative]),
        items=some(1, [item for item in stock.items if item.kind is ItemKind.WEAPON])
        + some(2, [item for item in stock.items if item.kind is not ItemKind.WEAPON]),
    )


def create(choices: Choices, rules: HouseRules, roller: Roller) -> Outcome[Card]:
    _require_complete(choices)
    flesh, mind, soul = choices.scores
    card = Card(
        name=choices.name,
        flesh=flesh,
        mind=mind,
        soul=soul,
        hearts=(Heart(name=choices.name, kind=HeartKind.OWN),),
        boasts=(Boast(text=choices.boast, told=True),),
        qualities=tuple(fresh(quality) for quality in choices.qualities),
        gold=roller.roll(1, 6, "Starting gold").total,
        today=Today(ate=True),
    )
    for item in choices.items:
        card = gear.pack(card, fresh(item))
    born = fact("lifedice/card.created", who=card.ref, boast=choices.boast, gold=card.gold)
    woken = dawn.wake(card, FIRST_MORNING, rules, roller)
    # A blank card has no dice, but nobody has Defeated it.
    news = (told for told in woken.facts if told.kind != "lifedice/line.revived")
    return replace(woken, facts=(born, *news))


def _require_complete(choices: Choices) -> None:
    if not choices.name.strip():
        raise Refusal("no_name", "Give them a name.")
    if tuple(sorted(choices.scores)) != SCORES:
        raise Refusal("bad_scores", "The Scores are 3, 4 and 5, one each.")
    if not choices.boast.strip():
        raise Refusal("no_boast", "They start with a boast. What do they swear they will do?")
    if sorted(quality.negative for quality in choices.qualities) != [False, False, True]:
        raise Refusal("bad_qualities", "Choose two positive Qualities and one negative one.")
    if len({quality.name.casefold() for quality in choices.qualities}) < 3:
        raise Refusal("same_quality", "Choose three different Qualities.")
    if len(choices.items) != 3 or choices.items[0].kind is not ItemKind.WEAPON:
        raise Refusal("bad_items", "Choose a weapon and two other items.")
