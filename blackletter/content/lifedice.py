"""Life Dice's foes, Qualities, items and prompts. Pass an entry through `things.fresh` to use it."""

from dataclasses import dataclass

from blackletter.content.loading import document, entries
from blackletter.rules.lifedice.card import Graft, Quality
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.items import Item


@dataclass(frozen=True)
class Words:
    given_names: tuple[str, ...]
    bynames: tuple[str, ...]
    boasts: tuple[str, ...]
    addictions: tuple[str, ...]
    scars: tuple[str, ...]
    memories: tuple[str, ...]
    traumas: tuple[str, ...]


def foes() -> tuple[Foe, ...]:
    """They have no dice until `foes.roll_life_dice` rolls them."""
    return entries("lifedice/foes", Foe)


def qualities() -> tuple[Quality, ...]:
    return entries("lifedice/qualities", Quality)


def items() -> tuple[Item, ...]:
    return entries("lifedice/items", Item)


def grafts() -> tuple[Graft, ...]:
    return tuple(foe.organ for foe in foes() if foe.organ)


def names() -> tuple[str, ...]:
    return tuple(f"{given} {byname}" for given in _words().given_names for byname in _words().bynames)


def boasts() -> tuple[str, ...]:
    return _words().boasts


def addictions() -> tuple[str, ...]:
    return _words().addictions


def mark_prompts(pool: Pool) -> tuple[str, ...]:
    """Questions from which to write a Scar, a Memory or a Trauma."""
    words = _words()
    return {Pool.FLESH: words.scars, Pool.MIND: words.memories, Pool.SOUL: words.traumas}[pool]


def _words() -> Words:
    return document("lifedice/words", Words)
