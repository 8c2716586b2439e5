"""Mustering out, step by step on one page."""

from dataclasses import replace

from blackletter.rules.fantasy import muster
from blackletter.rules.fantasy.sheet import Derived, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.members import find, swapped
from campaigns.fields import Name, edited
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy import sheets
from characters.fantasy.creation import for_keeps
from characters.fantasy.sheets import part
from characters.fantasy.tables import tables, tables_at
from characters.sheets import open_sheet


def steps(view: View, sheet: Sheet) -> Panel:
    obstacle = muster.obstacle(sheet)
    return part(
        "muster",
        view,
        sheet,
        age=sheet.age,
        tiles=sheets.tiles(view, sheet),
        learning=sheet.learning,
        spells=sheet.spells,
        memory=sheet.reckon(Derived.MEMORY),
        memory_free=sheet.memory_free,
        recruits=sheet.recruits,
        callings=[npc.name for npc in tables().retainers],
        con=sheet.level(Stat.CON),
        obstacle=obstacle.reason if obstacle else "",
    ).holding(pack=[sheets.pack(view, sheet)], skills=[sheets.skills(view, sheet)])


@page("other-spells", "Another spell")
def other_spells(view: View) -> Panel:
    sheet = view.mine(Sheet, "sheet")
    known = {spell.name for spell in sheet.spells}
    spells = [spell for spell in tables().spells if spell.name not in known]
    return part("other_spells", view, sheet, spells=spells, instead=view.params.get("spell", ""))


@action("fantasy.muster_out")
def muster_out(play: Play, sheet: Mine[Sheet]) -> None:
    for_keeps(play)
    open_sheet(play, play.apply(muster.begin(sheet, tables_at(play.table), play.roller)))


@action("fantasy.swap_spell", undo=False)
def swap_spell(play: Play, sheet: Mine[Sheet], spell: str, other: str) -> None:
    play.apply(muster.swap_spell(sheet, spell, find(tables().spells, other, "spell")))


@action("fantasy.name_recruit", undo=False)
def name_recruit(play: Play, sheet: Mine[Sheet], recruit: str, text: Name, was: str) -> None:
    old = find(sheet.recruits, recruit, "retainer")
    play.put(replace(sheet, recruits=swapped(sheet.recruits, replace(old, name=edited(old.name, was, text)))))


@action("fantasy.choose_calling", undo=False)
def choose_calling(play: Play, sheet: Mine[Sheet], recruit: str, calling: Name) -> None:
    play.apply(muster.swap_recruit(sheet, recruit, calling))


@action("fantasy.set_out")
def set_out(play: Play, sheet: Mine[Sheet]) -> None:
    for_keeps(play)
    play.apply(muster.finish(sheet, tables(), play.roller), owner=play.table.owner(sheet.id))
    open_sheet(play, sheet)
