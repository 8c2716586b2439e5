"""The GM's hand on the card: any number can be set, and the log says so."""

from dataclasses import replace
from enum import StrEnum

from blackletter.rules.lifedice import conditions, lifeline
from blackletter.rules.lifedice.body import Part, Severity, Wound, wound_on
from blackletter.rules.lifedice.card import LEAST_SCORE, MOST_GOLD, MOST_MEALS, MOST_SCORE, MOST_SETBACK, Card
from blackletter.rules.lifedice.dice import Die, Pool
from blackletter.rules.lifedice.items import HELMET_BLOWS, MOST_SCRATCHES, Craft, ItemKind
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import find, swapped, with_id, without
from blackletter.rules.outcome import Outcome, Refusal, fact, in_range


class Number(StrEnum):
    FLESH = "flesh"
    MIND = "mind"
    SOUL = "soul"
    GOLD = "gold"
    SETBACK = "setback"
    MEALS = "meals"


BOUNDS = {
    Number.FLESH: ("Flesh", LEAST_SCORE, MOST_SCORE),
    Number.MIND: ("Mind", LEAST_SCORE, MOST_SCORE),
    Number.SOUL: ("Soul", LEAST_SCORE, MOST_SCORE),
    Number.GOLD: ("Gold", 0, MOST_GOLD),
    Number.SETBACK: ("Setback", 0, MOST_SETBACK),
    Number.MEALS: ("Hot meals", 0, MOST_MEALS),
}


def value_of(card: Card, number: Number) -> int:
    return int(getattr(card.today if number is Number.MEALS else card, number))


def set_number(card: Card, number: Number, value: int) -> Outcome[Card]:
    label, least, most = BOUNDS[number]
    in_range(label, value, least, most)
    if number is Number.MEALS:
        after = replace(card, today=replace(card.today, meals=value, ate=card.today.ate or value > 0))
    else:
        after = replace(card, **{number.value: value})  # type: ignore[arg-type]
    return _ruled(card, after, f"{label} from {value_of(card, number)} to {value}")


def set_face(card: Card, die_id: str, face: int) -> Outcome[Card]:
    """For a Life Die on the Line, or the purse."""
    in_range("A face", face, 1, 6)
    if card.purse and card.purse.id == die_id:
        after = replace(card, purse=replace(card.purse, coins=face))
        return _ruled(card, after, f"the purse from {card.purse.coins} to {face}")
    die = find(card.dice, die_id, "die")
    after = replace(card, dice=swapped(card.dice, replace(die, face=face)))
    return _ruled(card, after, f"a {die.noun} from {die.face} to {face}")


def add_die(card: Card, pool: Pool, face: int, rules: HouseRules) -> Outcome[Card]:
    in_range("A face", face, 1, 6)
    if not lifeline.free_holes(card, rules):
        raise Refusal("line_full", f"{card.name}'s Life Line is full.")
    return _ruled(
        card, lifeline.joined(card, Die(pool=pool, face=face)), f"a new {pool.label} die, showing {face}"
    )


def remove_piece(card: Card, piece_id: str) -> Outcome[Card]:
    """Anything that sits in a hole. No Spite, wound or mark follows."""
    if card.purse and card.purse.id == piece_id:
        return lifeline.pocket_purse(card)
    if need := with_id(card.needs, piece_id):
        return _ruled(card, replace(card, needs=without(card.needs, need)), "one Need fewer")
    die = find(card.dice + card.liver + card.boxed + ((card.love,) if card.love else ()), piece_id, "die")
    after = replace(
        conditions.unboxed(card, die),
        dice=without(card.dice, die),
        liver=without(card.liver, die),
        love=None if card.love is die else card.love,
    )
    return _ruled(card, after, f"one {die.noun} fewer")


def set_wound(card: Card, part: Part, severity: Severity | None, days: int | None = None) -> Outcome[Card]:
    others = tuple(wound for wound in card.wounds if wound.part is not part)
    if severity is None:
        return _ruled(card, replace(card, wounds=others), f"{part.label} whole")
    days = severity.days if days is None else days
    in_range("Days to heal", days, 1, Severity.SAVAGED.days)
    wound = replace(wound_on(card.wounds, part) or Wound(part=part), severity=severity, days_left=days)
    return _ruled(
        card, replace(card, wounds=(*others, wound)), f"{part.label} {severity} (days to heal: {days})"
    )


def set_item(card: Card, item_id: str, wear: int, craft: Craft, armour: int, broken: bool) -> Outcome[Card]:
    """`wear` is a weapon's scratches or a helmet's dents."""
    item = replace(find(card.items, item_id, "item"), broken=broken)
    if item.kind is ItemKind.WEAPON:
        in_range("Scratches", wear, 0, MOST_SCRATCHES)
        item, said = replace(item, scratches=wear, craft=craft), f"{craft}, scratches {wear}, "
    elif item.kind is ItemKind.HELMET:
        in_range("Dents", wear, 0, HELMET_BLOWS)
        item, said = replace(item, dents=wear), f"dents {wear}, "
    elif item.kind is ItemKind.ARMOUR:
        in_range("Armour", armour, 0, 2)
        item, said = replace(item, armour=armour), f"armour {armour}, "
    else:
        said = ""
    after = replace(card, items=swapped(card.items, item))
    return _ruled(card, after, f"{item.name} ({said}{'broken' if broken else 'whole'})")


def restore_sense(card: Card, sense: str) -> Outcome[Card]:
    if sense not in card.lost:
        raise Refusal("not_there", f"{card.name} has not lost that.")
    place = card.lost.index(sense)
    return _ruled(card, replace(card, lost=card.lost[:place] + card.lost[place + 1 :]), f"{sense} given back")


def set_dead(card: Card, dead: bool) -> Outcome[Card]:
    return _ruled(card, replace(card, dead=dead), "dead" if dead else "alive after all")


def _ruled(before: Card, after: Card, change: str) -> Outcome[Card]:
    if after == before:
        return Outcome(before)
    ruled = fact("lifedice/card.overruled", who=before.ref, change=change)
    return Outcome(after, (ruled, *lifeline.defeat_news(before, after)))
