"""Actions on what a character has: items, gold and grafts; and the forms that add to a card."""

from dataclasses import replace
from typing import Annotated

from annotated_types import Interval
from django.http import Http404

from blackletter.content import lifedice as content
from blackletter.rules.lifedice import days, gear
from blackletter.rules.lifedice.card import MOST_GRAFT_ROOM, Card, Graft
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.items import Craft, Item, ItemKind
from blackletter.rules.members import find, swapped, with_id
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure
from campaigns.fields import Line, Name, Words, edited
from campaigns.library.entries import copy_of
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.lifedice.fields import Amount, Passage

ANYONE_ADDS = ("item", "heart", "quality", "mark", "vendetta", "addiction", "insult")
THE_GM_ADDS = ("love", "graft")


@page("lifedice.add", "Add to the card")
def add_form(view: View) -> Panel:
    card, what = view.mine(Card, "card"), view.params.get("what")
    if what not in ANYONE_ADDS + (THE_GM_ADDS if view.gm else ()):
        raise Http404
    return Panel(
        f"add-{what}",
        "characters/lifedice/add.html",
        what=what,
        card=card,
        content=content,
        lovable=[one.ref for one in view.table.all(Figure) if not (one is card or one.hidden or one.dead)]
        if what == "love"
        else [],
        kinds=tuple(ItemKind),
        crafts=tuple(Craft),
        pools=tuple(reversed(Pool)),
    )


@page("lifedice.item", "An item")
def item_form(view: View) -> Panel:
    card = view.mine(Card, "card")
    item = with_id(card.items, view.params.get("item"))
    if item is None:
        raise Http404
    return Panel(
        "item", "characters/lifedice/item.html", who=card.id, item=item, gm=view.gm, crafts=tuple(Craft)
    )


@action("lifedice.add_item")
def add_item(play: Play, card: Mine[Card], entry: str) -> None:
    play.apply(gear.receive(card, copy_of(play, Item, entry)))


@action("lifedice.make_item")
def make_item(
    play: Play,
    card: Mine[Card],
    name: Name,
    kind: ItemKind = ItemKind.GEAR,
    craft: Craft = Craft.COMMON,
    armour: Annotated[int, Interval(ge=1, le=2)] = 1,
    text: Line = "",
) -> None:
    item = Item(name=name, kind=kind, craft=craft, armour=armour if kind is ItemKind.ARMOUR else 0, text=text)
    play.apply(gear.receive(card, item))


@action("lifedice.item_name", undo=False)
def rename_item(play: Play, card: Mine[Card], item: str, text: Name, was: str) -> None:
    found = find(card.items, item, "item")
    play.put(replace(card, items=swapped(card.items, replace(found, name=edited(found.name, was, text)))))


@action("lifedice.item_text", undo=False)
def describe_item(play: Play, card: Mine[Card], item: str, text: Passage, was: str) -> None:
    found = find(card.items, item, "item")
    play.put(replace(card, items=swapped(card.items, replace(found, text=edited(found.text, was, text)))))


@action("lifedice.ready")
def ready(play: Play, card: Mine[Card], item: str, ready: bool) -> None:
    play.apply(gear.ready(card, item) if ready else gear.stow(card, item))


@action("lifedice.mend")
def mend(play: Play, card: Mine[Card], item: str) -> None:
    play.apply(gear.mend(card, item))


@action("lifedice.give")
def give(play: Play, card: Mine[Card], item: str, other: Seen[Card]) -> None:
    play.apply(gear.give(card, item, other))


@action("lifedice.discard")
def discard(play: Play, card: Mine[Card], item: str) -> None:
    play.apply(gear.discard(card, item))


@action("lifedice.gold")
def change_gold(play: Play, card: Mine[Card], by: int) -> None:
    play.apply(days.change_gold(card, by))


@action("lifedice.earn")
def earn_or_spend(play: Play, card: Mine[Card], amount: Amount, spent: bool = False) -> None:
    play.apply(days.change_gold(card, -amount if spent else amount))


@action("lifedice.pay")
def pay(play: Play, card: Mine[Card], amount: Amount, other: Seen[Card]) -> None:
    play.apply(gear.pay(card, amount, other))


@action("lifedice.plan_purse")
def plan_purse(play: Play, card: Mine[Card], coins: int) -> None:
    play.apply(days.plan_purse(card, coins))


@action("lifedice.take_purse")
def take_purse(play: Play, card: Mine[Card]) -> None:
    play.apply(days.take_purse(card))


@action("lifedice.graft", gm=True)
def graft(
    play: Play,
    card: Mine[Card],
    name: Name,
    room: Annotated[int, Interval(ge=0, le=MOST_GRAFT_ROOM)],
    drawback: Words,
) -> None:
    play.apply(gear.graft(card, Graft(name=name, room=room, drawback=drawback)))


@action("lifedice.known_graft", gm=True)
def graft_known(play: Play, card: Mine[Card], name: Name) -> None:
    organ = next((organ for organ in content.grafts() if organ.name == name), None)
    if organ is None:
        raise Refusal("invalid", "Choose one of the organs offered.")
    play.apply(gear.graft(card, organ))


@action("lifedice.cut_out", gm=True)
def cut_out(play: Play, card: Mine[Card], graft: str) -> None:
    play.apply(gear.cut_out(card, graft))
