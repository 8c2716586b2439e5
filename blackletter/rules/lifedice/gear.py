"""What a character carries, and what has been sewn into them."""

from dataclasses import replace

from blackletter.rules.lifedice.card import MOST_ENTRIES, MOST_GRAFTS, Card, Graft, living
from blackletter.rules.lifedice.days import change_gold
from blackletter.rules.lifedice.items import Item, ItemKind, in_use
from blackletter.rules.members import added, find, swapped, without
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import fresh


def pack(card: Card, item: Item) -> Card:
    """One item of each kind is in use at a time, so a second goes in the pack."""
    stowed = item.kind is not ItemKind.GEAR and in_use(card.items, item.kind) is not None
    return replace(card, items=added(card.items, replace(item, stowed=stowed), "items", MOST_ENTRIES))


def receive(card: Card, item: Item) -> Outcome[Card]:
    after = pack(card, fresh(item))
    return Outcome(after, (fact("lifedice/gear.received", who=card.ref, name=item.name),))


def discard(card: Card, item_id: str) -> Outcome[Card]:
    item = find(card.items, item_id, "item")
    card = replace(card, items=without(card.items, item))
    return Outcome(card, (fact("lifedice/gear.discarded", who=card.ref, name=item.name),))


def give(card: Card, item_id: str, other: Card) -> Outcome[tuple[Card, Card]]:
    item = find(card.items, item_id, "item")
    require_other(card, other)
    given = fact("lifedice/gear.given", who=card.ref, whom=other.ref, name=item.name)
    return Outcome((replace(card, items=without(card.items, item)), pack(other, item)), (given,))


def pay(card: Card, gold: int, other: Card) -> Outcome[tuple[Card, Card]]:
    require_other(card, other)
    if gold < 1:
        raise Refusal("no_gold_named", "Say how much gold.")
    paid = fact("lifedice/gear.given", who=card.ref, whom=other.ref, name=f"{gold} gold")
    return Outcome((change_gold(card, -gold).state, change_gold(other, gold).state), (paid,))


def require_other(card: Card, other: Card) -> None:
    if living(other).id == card.id:
        raise Refusal("same_card", "Choose someone else to give it to.")


def ready(card: Card, item_id: str) -> Outcome[Card]:
    """Wield it or wear it, in place of any other of its kind."""
    item = find(card.items, item_id, "item")
    if item.broken:
        raise Refusal("broken", f"{item.name} is broken.")
    kin = (replace(other, stowed=other is not item) for other in card.items if other.kind is item.kind)
    card = replace(card, items=swapped(card.items, *kin))
    return Outcome(card, (fact("lifedice/gear.readied", who=card.ref, name=item.name),))


def stow(card: Card, item_id: str) -> Outcome[Card]:
    item = find(card.items, item_id, "item")
    card = replace(card, items=swapped(card.items, replace(item, stowed=True)))
    return Outcome(card, (fact("lifedice/gear.stowed", who=card.ref, name=item.name),))


def mend(card: Card, item_id: str) -> Outcome[Card]:
    """Reforging takes out every scratch and dent as well."""
    item = find(card.items, item_id, "item")
    if not (item.broken or item.scratches or item.dents):
        raise Refusal("whole", f"There is nothing wrong with {item.name}.")
    displaced = item.broken and item.kind is not ItemKind.GEAR and in_use(card.items, item.kind) is not None
    whole = replace(item, broken=False, scratches=0, dents=0, stowed=item.stowed or displaced)
    mended = fact("lifedice/gear.mended", who=card.ref, name=item.name, weapon=item.kind is ItemKind.WEAPON)
    return Outcome(replace(card, items=swapped(card.items, whole)), (mended,))


def graft(card: Card, organ: Graft) -> Outcome[Card]:
    if not organ.drawback:
        raise Refusal("no_drawback", "Every graft has a drawback. Write what this one costs them.")
    grafts = added(living(card).grafts, fresh(organ), "grafts", MOST_GRAFTS)
    card = replace(card, grafts=grafts)
    grafted = fact(
        "lifedice/gear.grafted", who=card.ref, name=organ.name, drawback=organ.drawback, size=card.liver_size
    )
    return Outcome(card, (grafted,))


def cut_out(card: Card, graft_id: str) -> Outcome[Card]:
    """The Spite that no longer fits goes with it."""
    organ = find(card.grafts, graft_id, "graft")
    after = replace(card, grafts=without(card.grafts, organ))
    after = replace(after, liver=after.liver[: after.liver_size])
    spilt = len(card.liver) - len(after.liver)
    return Outcome(after, (fact("lifedice/gear.cut_out", who=card.ref, name=organ.name, spilt=spilt),))
