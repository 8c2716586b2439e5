"""Changing a sheet's numbers, Marks and connections by hand."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.fantasy import ledger
from blackletter.rules.fantasy.ledger import Tally
from blackletter.rules.fantasy.sheet import Derived, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Stage, Tie
from blackletter.rules.members import find, swapped
from blackletter.rules.things import Figure
from campaigns.fields import edited
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy.fields import Amount, Sentence
from characters.fantasy.sheets import part
from characters.sheets import FIGURE_MENU


@action("fantasy.adjust")
def adjust(play: Play, sheet: Mine[Sheet], tally: Tally, by: Annotated[int, Interval(ge=-1, le=1)]) -> None:
    play.apply(ledger.adjust(sheet, tally, by))


@action("fantasy.silver")
def count_silver(play: Play, sheet: Mine[Sheet], amount: Amount, spend: bool = False) -> None:
    play.apply(ledger.adjust(sheet, Tally.SILVER, -amount if spend else amount))


@FIGURE_MENU.add(order=10)
def amend_entry(view: View, figure: Figure) -> Iterator[Panel]:
    if isinstance(figure, Sheet) and (view.gm or figure.stage is Stage.PLAYING):
        yield Panel(f"amend-entry-{figure.id}", "characters/fantasy/amend_entry.html", sheet=figure.id)


@page("amend", "Amend the sheet")
def amend(view: View) -> Panel:
    sheet = view.mine(Sheet, "sheet")
    numbers: tuple[Stat | Derived, ...] = (*Stat, *Derived) if view.gm else ()
    return part(
        "amend",
        view,
        sheet,
        name=sheet.name,
        tallies=[(tally, getattr(sheet, tally)) for tally in Tally],
        marks=[(stat, sheet.marked(stat)) for stat in Stat],
        numbers=[(number, ledger.number_name(number), sheet.reckon(number)) for number in numbers],
        wanting=view.gm and bool(sheet.hunger.days or sheet.fatigue.days),
    )


@action("fantasy.write_number")
def write_number(play: Play, sheet: Mine[Sheet], tally: Tally, value: int) -> None:
    overruling = ledger.write(sheet, tally, value)
    play.apply(overruling if play.seat.gm else ledger.adjust(sheet, tally, value - getattr(sheet, tally)))
    play.notice = "Written in."


@action("fantasy.overrule", gm=True)
def overrule(
    play: Play,
    sheet: Mine[Sheet],
    number: Stat | Derived,
    value: Annotated[int, Interval(ge=-30, le=200)] | None = None,
) -> None:
    play.apply(ledger.overrule(sheet, number, value))
    play.notice = "Back to the rules." if value is None else "Overruled."


@action("fantasy.set_mark")
def set_mark(play: Play, sheet: Mine[Sheet], stat: Stat, marked: bool = False) -> None:
    play.apply(ledger.set_mark(sheet, stat, marked))


@action("fantasy.relieve", gm=True)
def relieve(play: Play, sheet: Mine[Sheet]) -> None:
    play.apply(ledger.relieve(sheet))


@action("fantasy.connect")
def connect(play: Play, sheet: Mine[Sheet], tie: Tie, text: Sentence) -> None:
    play.apply(ledger.connect(sheet, tie, text))


@action("fantasy.sever")
def sever(play: Play, sheet: Mine[Sheet], connection: str) -> None:
    play.apply(ledger.sever(sheet, connection))


@action("fantasy.write_connection", undo=False)
def write_connection(play: Play, sheet: Mine[Sheet], connection: str, text: Sentence, was: str) -> None:
    old = find(sheet.connections, connection, "connection")
    new = replace(old, text=edited(old.text, was, text))
    play.put(replace(sheet, connections=swapped(sheet.connections, new)))
