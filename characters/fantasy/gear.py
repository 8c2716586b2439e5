"""An item in hand: moving, using, selling, giving and amending it."""

from dataclasses import replace
from typing import Annotated

from annotated_types import Interval
from django.http import Http404

from blackletter.content import fantasy as content
from blackletter.rules.fantasy import gear, skills
from blackletter.rules.fantasy.items import Item, Kind, Place, Silver, Size, Uses, Weight
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.members import with_id
from blackletter.rules.things import Ref
from campaigns.fields import Name
from campaigns.library.entries import copy_of
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import Region, View
from characters.fantasy.fields import Amount, Passage, Word
from characters.fantasy.party import party_in_view
from characters.fantasy.sheets import part
from characters.figures import Picture, picture
from characters.sheets import may_open

ITEM_USES: Region[[Sheet, Item]] = Region()  # further things to do with an item, for whoever controls it


def _form_data() -> dict[str, object]:
    return {"weapon_types": content.weapon_types(), "armour_types": content.armour_types()}


def _takers(view: View, giver: Sheet) -> list[tuple[Ref, Picture]]:
    return [(other.ref, picture(other)) for other in party_in_view(view) if other is not giver]


@page("item", "An item")
def item_page(view: View) -> Panel:
    sheet = view.seen(Sheet, "sheet")
    item = with_id(sheet.items, view.params.get("item"))
    if item is None or not may_open(view, sheet):
        raise Http404
    return part(
        "item",
        view,
        sheet,
        item=item,
        trained=sheet.trained_with(item),
        resale=gear.resale(item),
        company=not view.table.private,
        # The dead can still be looted, with their player's or the GM's leave.
        takers=_takers(view, sheet) if view.controls(sheet) else [],
        **_form_data(),
    ).holding(uses=ITEM_USES.fill(view, sheet, item) if view.controls(sheet) and not sheet.dead else [])


@page("new-item", "Something of your own")
def new_item_page(view: View) -> Panel:
    return part("new_item", view, view.mine(Sheet, "sheet"), item=Item(id="", name=""), **_form_data())


@page("purse", "Silver")
def purse(view: View) -> Panel:
    sheet = view.mine(Sheet, "sheet")
    return part(
        "purse",
        view,
        sheet,
        silver=sheet.silver,
        takers=_takers(view, sheet),
        company=not view.table.private,
        stashed=view.table.one(gear.Stash).silver,
    )


@action("fantasy.add_item")
def add_item(
    play: Play, sheet: Mine[Sheet], entry: str, paid: bool = False, price: Silver | None = None
) -> None:
    item = copy_of(play, Item, entry)
    sheet = play.apply(
        gear.buy(sheet, item, item.price if price is None else price) if paid else gear.gain(sheet, item)
    )
    play.apply(gear.ready(sheet, sheet.items[-1]))


@action("fantasy.produce_item")
def produce_item(play: Play, sheet: Mine[Sheet], slot: str, entry: str) -> None:
    play.apply(skills.produce(sheet, slot, copy_of(play, Item, entry)))


@action("fantasy.write_item")
def write_item(
    play: Play,
    sheet: Mine[Sheet],
    name: Name,
    item: str = "",
    text: Passage = "",
    kind: Kind = Kind.GEAR,
    bulky: bool = False,
    uncommon: bool = False,
    price: Silver = 0,
    uses: Uses | None = None,
    weapon_type: Word = "",
    size: Size = Size.NORMAL,
    ranged: bool = False,
    armour_type: Word = "",
    weight: Weight = Weight.LIGHT,
) -> None:
    """Amends an item or, with none named, adds one."""
    written = replace(
        sheet.item(item) if item else Item(name=name),
        name=name,
        text=text,
        kind=kind,
        bulky=bulky,
        uncommon=uncommon,
        price=price,
        uses=uses,
        weapon_type=weapon_type if kind is Kind.WEAPON else "",
        size=size,
        ranged=ranged,
        armour_type=armour_type if kind is Kind.ARMOUR else "",
        weight=weight,
    )
    play.apply(gear.alter(sheet, written) if item else gear.gain(sheet, written))


@action("fantasy.move_item")
def move_item(play: Play, sheet: Mine[Sheet], item: str, place: Place) -> None:
    play.apply(gear.move(sheet, item, place))


@action("fantasy.use_item")
def use_item(
    play: Play, sheet: Mine[Sheet], item: str, times: Annotated[int, Interval(ge=-1, le=1)] = 1
) -> None:
    play.apply(gear.use(sheet, item, times))


@action("fantasy.sell_item")
def sell_item(play: Play, sheet: Mine[Sheet], item: str, price: Silver) -> None:
    play.apply(gear.sell(sheet, item, price))


@action("fantasy.drop_item")
def drop_item(play: Play, sheet: Mine[Sheet], item: str) -> None:
    play.apply(gear.drop(sheet, item))


@action("fantasy.give_item")
def give_item(play: Play, sheet: Mine[Sheet], item: str, to: Seen[Sheet]) -> None:
    play.apply(gear.give(sheet, item, to))


@action("fantasy.give_silver")
def give_silver(play: Play, sheet: Mine[Sheet], amount: Amount, to: Seen[Sheet]) -> None:
    play.apply(gear.pay(sheet, amount, to))
