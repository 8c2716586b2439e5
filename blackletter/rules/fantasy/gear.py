"""Carrying, buying, selling, using and handing over."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated

from annotated_types import MaxLen

from blackletter.rules.fantasy.items import MAX_SILVER, MAX_USES, Item, Kind, Place, Silver
from blackletter.rules.fantasy.ledger import Tally, bounded
from blackletter.rules.fantasy.sheet import MAX_ITEMS, Condition, Sheet
from blackletter.rules.members import find, swapped, without
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact
from blackletter.rules.things import Thing, fresh


@dataclass(frozen=True, kw_only=True)
class Stash(Thing):
    """What the party owns in common, on the mule or under the floorboards."""

    items: Annotated[tuple[Item, ...], MaxLen(MAX_ITEMS)] = ()
    silver: Silver = 0


def _stocked(items: tuple[Item, ...], item: Item, owner: str) -> tuple[Item, ...]:
    if len(items) >= MAX_ITEMS:
        raise Refusal("full", f"{owner} cannot list more than {MAX_ITEMS} items.")
    return (*items, replace(item, place=Place.BACKPACK))


def receive(sheet: Sheet, item: Item) -> Sheet:
    """Into the Backpack, whether or not it fits."""
    return replace(sheet, items=_stocked(sheet.items, item, sheet.name))


def load_news(before: Sheet, after: Sheet) -> tuple[Fact, ...]:
    """A line for the log when a change takes someone over their load, or back under it."""
    over = after.backpack_free < 0
    if over == (before.backpack_free < 0):
        return ()
    return (fact("fantasy/gear.load", who=after.ref, over=over),)


def _changed(before: Sheet, after: Sheet, kind: str, **data: object) -> Outcome[Sheet]:
    return Outcome(after, (fact(f"fantasy/gear.{kind}", who=after.ref, **data), *load_news(before, after)))


def placed(sheet: Sheet, item: Item, place: Place) -> Sheet:
    """What is in the way, the other armour or whatever fills the hands, goes into the Backpack."""
    if place is Place.WORN and item.kind is not Kind.ARMOUR:
        raise Refusal("not_armour", f"{item.name} is not armour, so it cannot be worn.")
    if place is Place.HANDS and item.kind is Kind.PREPARED:
        raise Refusal("prepared", "A prepared slot stays in the Backpack until it becomes something.")
    sheet = sheet.with_item(replace(item, place=Place.BACKPACK))
    # A new weapon takes the old weapon's place before it takes the shield's.
    for other in sorted(sheet.at(place), key=lambda other: other.kind is not item.kind):
        if place is Place.WORN or (place is Place.HANDS and sheet.hands_free < item.slots):
            sheet = sheet.with_item(replace(other, place=Place.BACKPACK))
    return sheet.with_item(replace(item, place=place))


def move(sheet: Sheet, item_id: str, place: Place) -> Outcome[Sheet]:
    item = sheet.item(item_id)
    if item.place is place:
        return Outcome(sheet)
    moved = placed(sheet, item, place)
    stowed = [old.name for old in sheet.at(place) if moved.item(old.id).place is not place]
    return _changed(sheet, moved, "moved", item=item.name, place=place, stowed=stowed)


def ready(sheet: Sheet, item: Item) -> Outcome[Sheet]:
    """Takes up a first weapon or shield, or puts on a first armour, where that can cost them nothing."""
    in_use = any(other.kind is item.kind for other in sheet.at(Place.HANDS, Place.WORN))
    if in_use or item.intelligent or sheet.condition is not Condition.STANDING:
        return Outcome(sheet)
    if item.kind is Kind.ARMOUR and sheet.trained_with(item):
        return move(sheet, item.id, Place.WORN)
    if item.kind in (Kind.WEAPON, Kind.SHIELD) and item.slots <= sheet.hands_free:
        return move(sheet, item.id, Place.HANDS)
    return Outcome(sheet)


def drawable(sheet: Sheet) -> tuple[Item, ...]:
    """Packed weapons that can be drawn as part of an attack. An intelligent one asks for a Test first."""
    return tuple(i for i in sheet.at(Place.BACKPACK) if i.kind is Kind.WEAPON and not i.intelligent)


def gain(sheet: Sheet, entry: Item) -> Outcome[Sheet]:
    return _changed(sheet, receive(sheet, fresh(entry)), "gained", item=entry.name)


def buy(sheet: Sheet, entry: Item, price: int) -> Outcome[Sheet]:
    if price > sheet.silver:
        raise Refusal("too_poor", f"{entry.name} costs {price} silver, and {sheet.name} has {sheet.silver}.")
    bought = receive(replace(sheet, silver=sheet.silver - price), fresh(entry))
    return _changed(sheet, bought, "bought", item=entry.name, price=price)


def resale(item: Item) -> int:
    """The price first offered for it. The game sets none."""
    return item.price // 2


def sell(sheet: Sheet, item_id: str, price: int) -> Outcome[Sheet]:
    item = sheet.item(item_id)
    sold = bounded(sheet.without_item(item_id), Tally.SILVER, sheet.silver + price)
    return _changed(sheet, sold, "sold", item=item.name, price=price)


def drop(sheet: Sheet, item_id: str) -> Outcome[Sheet]:
    return _changed(sheet, sheet.without_item(item_id), "dropped", item=sheet.item(item_id).name)


def alter(sheet: Sheet, item: Item) -> Outcome[Sheet]:
    """Writes in a changed item. One that no longer suits its place finds another."""
    old = sheet.item(item.id)
    place = Place.BACKPACK if old.place is Place.WORN and item.kind is not Kind.ARMOUR else old.place
    return _changed(sheet, placed(sheet, item, place), "altered", item=item.name, was=old.name)


def used(items: tuple[Item, ...], item: Item, times: int = 1) -> tuple[Item, ...]:
    """Rations that are eaten up leave nothing; an empty lantern or quiver can be filled again."""
    if item.uses is None:
        raise Refusal("no_uses", f"{item.name} does not run out.")
    left = item.uses - times
    if left < 0:
        raise Refusal("spent", f"{item.name} has no uses left.")
    if left > MAX_USES:
        raise Refusal("too_many", f"An item can have at most {MAX_USES} uses.")
    if left == 0 and item.kind is Kind.RATIONS:
        return without(items, item)
    return swapped(items, replace(item, uses=left))


def use(sheet: Sheet, item_id: str, times: int = 1) -> Outcome[Sheet]:
    """A negative number of times refills it."""
    item = sheet.item(item_id)
    after = replace(sheet, items=used(sheet.items, item, times))
    return _changed(
        sheet, after, "used_up", item=item.name, left=(item.uses or 0) - times, refilled=times < 0
    )


def _require_taker(giver: Sheet, taker: Sheet) -> None:
    if giver.id == taker.id:
        raise Refusal("self", f"{giver.name} has that already.")
    if not taker.in_play:
        raise Refusal("not_here", f"{taker.name} is not here to take it.")


def give(giver: Sheet, item_id: str, taker: Sheet) -> Outcome[tuple[Sheet, Sheet]]:
    _require_taker(giver, taker)
    item = giver.item(item_id)
    lighter, heavier = giver.without_item(item_id), receive(taker, item)
    told = fact("fantasy/gear.gave", who=giver.ref, whom=taker.ref, item=item.name)
    return Outcome((lighter, heavier), (told, *load_news(giver, lighter), *load_news(taker, heavier)))


def pay(giver: Sheet, amount: int, taker: Sheet) -> Outcome[tuple[Sheet, Sheet]]:
    _require_taker(giver, taker)
    purses = (
        bounded(giver, Tally.SILVER, giver.silver - amount),
        bounded(taker, Tally.SILVER, taker.silver + amount),
    )
    return Outcome(
        purses, (fact("fantasy/gear.gave", who=giver.ref, whom=taker.ref, item=f"{amount} silver"),)
    )


def stash_item(sheet: Sheet, item_id: str, stash: Stash) -> Outcome[tuple[Sheet, Stash]]:
    item = sheet.item(item_id)
    done = _changed(sheet, sheet.without_item(item_id), "stashed", item=item.name)
    return Outcome((done.state, replace(stash, items=_stocked(stash.items, item, "The stash"))), done.facts)


def take_item(sheet: Sheet, item_id: str, stash: Stash) -> Outcome[tuple[Sheet, Stash]]:
    item = find(stash.items, item_id, "item")
    done = _changed(sheet, receive(sheet, item), "took", item=item.name)
    return Outcome((done.state, replace(stash, items=without(stash.items, item))), done.facts)


def stock(stash: Stash, entry: Item) -> Outcome[Stash]:
    items = _stocked(stash.items, fresh(entry), "The stash")
    return Outcome(replace(stash, items=items), (fact("fantasy/gear.stocked", item=entry.name),))


def unstock(stash: Stash, item_id: str) -> Outcome[Stash]:
    item = find(stash.items, item_id, "item")
    told = fact("fantasy/gear.lost", item=item.name)
    return Outcome(replace(stash, items=without(stash.items, item)), (told,))


def _with_silver(stash: Stash, amount: int) -> Stash:
    if stash.silver + amount < 0:
        raise Refusal("too_few", f"The stash holds only {stash.silver} silver.")
    if stash.silver + amount > MAX_SILVER:
        raise Refusal("too_many", f"The stash can hold at most {MAX_SILVER:,} silver.")
    return replace(stash, silver=stash.silver + amount)


def stock_silver(stash: Stash, amount: int) -> Outcome[Stash]:
    """Loot, or with a negative amount a bill that the party pays together."""
    told = fact("fantasy/gear.stocked" if amount > 0 else "fantasy/gear.lost", item=f"{abs(amount):,} silver")
    return Outcome(_with_silver(stash, amount), (told,))


def share_out(stash: Stash, sheets: Sequence[Sheet]) -> Outcome[tuple[Stash, *tuple[Sheet, ...]]]:
    """In equal shares. What will not divide stays in the stash."""
    share = stash.silver // len(sheets) if sheets else 0
    if not share:
        raise Refusal(
            "too_few", "There is not enough to go round." if sheets else "Nobody is here to share it."
        )
    after = _with_silver(stash, -share * len(sheets))
    paid = (bounded(sheet, Tally.SILVER, sheet.silver + share) for sheet in sheets)
    return Outcome((after, *paid), (fact("fantasy/gear.shared", share=share, left=after.silver),))


def stash_silver(sheet: Sheet, amount: int, stash: Stash) -> Outcome[tuple[Sheet, Stash]]:
    """A negative amount takes silver out."""
    stash = _with_silver(stash, amount)
    after = bounded(sheet, Tally.SILVER, sheet.silver - amount)
    done = _changed(sheet, after, "stashed" if amount > 0 else "took", item=f"{abs(amount)} silver")
    return Outcome((after, stash), done.facts)
