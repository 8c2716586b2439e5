"""Spite, kept in the Liver, and Love, kept in the Heart: extra dice, spent once."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from enum import StrEnum

from blackletter.rules.lifedice import conditions
from blackletter.rules.lifedice.card import Card, Condition
from blackletter.rules.lifedice.dice import Die, DieKind
from blackletter.rules.members import without
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import Question


class Cause(StrEnum):
    DAMAGE = "damage"
    LONG_ODDS = "long_odds"
    QUALITY = "quality"
    INSULT = "insult"
    GM = "gm"


@dataclass(frozen=True, kw_only=True)
class Overflow(Question):
    """The Liver is full: let this Spite go, or store it in a Condition hole? Play goes on meanwhile."""

    die: Die


@dataclass(frozen=True, kw_only=True)
class Grievance(Question):
    """A player says that their character was insulted, belittled or mocked. The GM confirms it."""

    card: str
    words: str = ""


def gain(card: Card, cause: Cause, lost: Die | None = None) -> Outcome[Card]:
    """`lost` is the Life Die that becomes this Spite. It leaves the Line, if it is still there."""
    die = Die(kind=DieKind.SPITE) if lost is None else replace(lost, kind=DieKind.SPITE, pool=None)
    card = replace(card, dice=without(card.dice, die))
    if len(card.liver) < card.liver_size:
        return _kept(card, die, cause)
    overflowed = fact("lifedice/spite.overflowed", who=card.ref, cause=cause.value)
    if not conditions.has_room(card):
        return Outcome(card, (overflowed, fact("lifedice/spite.let_go", who=card.ref)))
    return Outcome(card, (overflowed,), (Overflow(asks=card.id, die=die),))


def settle(asked: Overflow, store_in: Condition | None, card: Card) -> Outcome[Card]:
    """If the Liver has found room since the question was asked, Spite that is kept goes there."""
    if store_in is None:
        return Outcome(card, (fact("lifedice/spite.let_go", who=card.ref),))
    if len(card.liver) < card.liver_size:
        return _kept(card, asked.die, None)
    if len(card.box(store_in).dice) == len(conditions.HOLES):
        raise Refusal("box_full", f"{store_in.label} has no empty hole.")
    return conditions.place(card, store_in, asked.die)


def complain(card: Card, words: str) -> Outcome[None]:
    complained = fact("lifedice/spite.complained", who=card.ref, words=words)
    return Outcome(None, (complained,), (Grievance(asks=None, card=card.id, words=words),))


def hear(upheld: bool, card: Card) -> Outcome[Card]:
    if upheld:
        return gain(card, Cause.INSULT)
    return Outcome(card, (fact("lifedice/spite.dismissed", who=card.ref),))


def extras(card: Card) -> tuple[Die, ...]:
    """Every die that can be spent. Stored Spite comes first, since holding on to it hurts."""
    stored = tuple(die for die in card.boxed if die.kind is DieKind.SPITE)
    return stored + card.liver + ((card.love,) if card.love else ())


def spend(card: Card, ids: Collection[str]) -> tuple[Card, tuple[Die, ...]]:
    """Take Spite and Love off the card, to be rolled."""
    if not ids:
        return card, ()
    spent = tuple(die for die in extras(card) if die.id in ids)
    if len(spent) != len(ids):
        raise Refusal("not_there", f"{card.name} does not have that Spite or Love to spend.")
    love = None if card.love in spent else card.love
    return replace(conditions.unboxed(card, *spent), liver=without(card.liver, *spent), love=love), spent


def _kept(card: Card, die: Die, cause: Cause | None) -> Outcome[Card]:
    card = replace(card, liver=(*card.liver, die))
    kept = fact(
        "lifedice/spite.gained",
        who=card.ref,
        cause=cause and cause.value,
        held=len(card.liver),
        size=card.liver_size,
    )
    return Outcome(card, (kept,))
