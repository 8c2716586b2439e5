"""What the party owns in common."""

from collections.abc import Iterator

from blackletter.rules.fantasy import gear
from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.items import Item
from blackletter.rules.fantasy.sheet import Sheet
from campaigns.library.entries import copy_of
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import PARTY, View
from characters.fantasy.fields import Amount
from characters.fantasy.party import party, party_in_view


@PARTY.add(order=70)
def stash_panel(view: View) -> Iterator[Panel]:
    stash = view.table.one(Stash)
    if stash.items or stash.silver or view.gm:
        takers = [sheet.ref for sheet in party_in_view(view) if view.controls(sheet)] if stash.items else []
        yield Panel("stash", "characters/fantasy/stash.html", stash=stash, takers=takers, gm=view.gm)


@action("fantasy.stash_item")
def stash_item(play: Play, sheet: Mine[Sheet], item: str) -> None:
    play.apply(gear.stash_item(sheet, item, play.table.one(Stash)))


@action("fantasy.take_item")
def take_item(play: Play, sheet: Mine[Sheet], item: str) -> None:
    play.apply(gear.take_item(sheet, item, play.table.one(Stash)))


@action("fantasy.stash_silver")
def stash_silver(play: Play, sheet: Mine[Sheet], amount: Amount, take: bool = False) -> None:
    play.apply(gear.stash_silver(sheet, -amount if take else amount, play.table.one(Stash)))


@action("fantasy.stock", gm=True)
def stock(play: Play, entry: str) -> None:
    play.apply(gear.stock(play.table.one(Stash), copy_of(play, Item, entry)))


@action("fantasy.unstock", gm=True)
def unstock(play: Play, item: str) -> None:
    play.apply(gear.unstock(play.table.one(Stash), item))


@action("fantasy.stock_silver", gm=True)
def stock_silver(play: Play, amount: Amount, spend: bool = False) -> None:
    play.apply(gear.stock_silver(play.table.one(Stash), -amount if spend else amount))


@action("fantasy.share_silver", gm=True)
def share_silver(play: Play) -> None:
    play.apply(gear.share_out(play.table.one(Stash), party(play.table)))
