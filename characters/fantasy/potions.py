"""Drinking potions, with the risk shown first."""

from collections.abc import Callable, Iterator

from blackletter.rules.fantasy import potions
from blackletter.rules.fantasy.items import Item
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from campaigns.games import Hook
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.wording import NOTEWORTHY
from characters.fantasy.fields import Shift
from characters.fantasy.gear import ITEM_USES
from characters.fantasy.sheets import SHEET_MAGIC
from characters.fantasy.sway import odds_by_shift

NOTEWORTHY.add("fantasy/potions.overdosed")
potion_drunk: Hook[Callable[[Play, Sheet], None]] = Hook()


@action("fantasy.drink")
def drink(play: Play, sheet: Mine[Sheet], item: str, shift: Shift = 0) -> None:
    play.apply(potions.drink(sheet, item, shift, play.table.one(HouseRules), play.roller))
    for listener in potion_drunk.of(play.table.game):
        listener(play, sheet)


@SHEET_MAGIC.add(order=32)
def flasks(view: View, sheet: Sheet) -> Iterator[Panel]:
    if view.controls(sheet) and not sheet.dead and (carried := potions.to_hand(sheet)):
        yield _offer(view, sheet, carried, f"potions-{sheet.id}", brief=False)


@ITEM_USES.add()
def drink_this(view: View, sheet: Sheet, item: Item) -> Iterator[Panel]:
    if item in potions.to_hand(sheet):
        yield _offer(view, sheet, (item,), f"drink-{item.id}", brief=True)


def _offer(view: View, sheet: Sheet, carried: tuple[Item, ...], id: str, *, brief: bool) -> Panel:
    """`brief` is for beside the item's own description."""
    return Panel(
        id,
        "characters/fantasy/potions.html",
        sheet=sheet.id,
        brief=brief,
        potions=carried,
        drunk=sheet.potions_today,
        odds=odds_by_shift(view.table, sheet, Stat.CON, sheet.potions_today),
    )
