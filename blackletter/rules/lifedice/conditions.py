"""Condition boxes: they take dice from the Line, and explode into each other when they fill."""

from dataclasses import replace

from blackletter.rules.lifedice import lifeline
from blackletter.rules.lifedice.card import Box, Card, Condition
from blackletter.rules.lifedice.dice import Die, DieKind
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import swapped, without
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact

HOLES = ("Warning", "Danger")


def has_room(card: Card) -> bool:
    return any(len(box.dice) < len(HOLES) for box in card.boxes)


def gain(card: Card, condition: Condition) -> Outcome[Card]:
    """The rightmost Life Die moves to the box. It is never their last: a marker goes instead."""
    return place(card, condition, card.dice[-1] if len(card.dice) > 1 else Die(kind=DieKind.MARKER))


def possess(card: Card, condition: Condition) -> Outcome[Card]:
    """A monster puts the GM's own die in a box."""
    return place(card, condition, Die(kind=DieKind.GM, face=6))


def place(card: Card, condition: Condition, die: Die) -> Outcome[Card]:
    """Put a die in a box, taking it from the Line if that is where it is."""
    facts: list[Fact] = []
    if not has_room(card):
        stored = [
            held for box in _round_from(card, condition) for held in box.dice if held.kind is DieKind.SPITE
        ]
        if not stored:
            return Outcome(
                card, (fact("lifedice/conditions.jammed", who=card.ref, condition=condition.label),)
            )
        card = unboxed(card, stored[0])
        facts.append(fact("lifedice/conditions.spite_discarded", who=card.ref))

    card = replace(card, dice=without(card.dice, die))
    box, *others = _round_from(card, condition)
    if len(box.dice) < len(HOLES):
        return Outcome(_with(card, box, *box.dice, die), (*facts, _arrival(card, box, die, "gained")))

    thrown = next((held for held in box.dice if held.kind is not DieKind.GM), die)
    landing = next(other for other in others if len(other.dice) < len(HOLES))
    card = _with(card, box, *without((*box.dice, die), thrown))
    facts.append(fact("lifedice/conditions.exploded", who=card.ref, condition=condition.label, die=die))
    return Outcome(
        _with(card, landing, *landing.dice, thrown), (*facts, _arrival(card, landing, thrown, "thrown"))
    )


def address(card: Card, condition: Condition, rules: HouseRules) -> Outcome[Card]:
    """Life Dice go back as far as holes allow, and markers go. Spite and the GM's die stay."""
    box = card.box(condition)
    leaving = [die for die in box.dice if die.kind in (DieKind.LIFE, DieKind.MARKER)]
    if not box.dice:
        raise Refusal("box_empty", f"{card.name} is not {condition.label}.")
    if not leaving:
        raise Refusal(
            "box_stuck", "Stored Spite stays until it is spent, and the GM's die until it is exorcised."
        )
    life = tuple(die for die in leaving if die.kind is DieKind.LIFE)
    back = life[: lifeline.free_holes(card, rules)]
    after = lifeline.joined(unboxed(card, *leaving), *back)
    addressed = fact(
        "lifedice/conditions.addressed",
        who=card.ref,
        condition=condition.label,
        dice=back,
        spare=len(life) - len(back),
        lingers=len(leaving) < len(box.dice),
    )
    return Outcome(after, (addressed, *lifeline.defeat_news(card, after)))


def exorcise(card: Card, condition: Condition) -> Outcome[Card]:
    die = next((die for die in card.box(condition).dice if die.kind is DieKind.GM), None)
    if die is None:
        raise Refusal("not_possessed", f"The GM has no die in {card.name}'s {condition.label} box.")
    return Outcome(
        unboxed(card, die), (fact("lifedice/conditions.exorcised", who=card.ref, condition=condition.label),)
    )


def unboxed(card: Card, *dice: Die) -> Card:
    return replace(card, boxes=tuple(replace(box, dice=without(box.dice, *dice)) for box in card.boxes))


def _round_from(card: Card, condition: Condition) -> tuple[Box, ...]:
    start = card.boxes.index(card.box(condition))
    return card.boxes[start:] + card.boxes[:start]


def _with(card: Card, box: Box, *dice: Die) -> Card:
    return replace(card, boxes=swapped(card.boxes, replace(box, dice=dice)))


def _arrival(card: Card, box: Box, die: Die, how: str) -> Fact:
    hole = HOLES[len(box.dice)]
    return fact(f"lifedice/conditions.{how}", who=card.ref, condition=box.condition.label, hole=hole, die=die)
