"""Whose side a figure is on: hiring and releasing retainers, and fielding a sheet as an NPC."""

from collections.abc import Iterator
from dataclasses import replace

from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.outcome import Refusal, fact, require_shown
from blackletter.rules.things import Figure
from campaigns.library.entries import copy_of
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.identity import figure_turned
from characters.sheets import FIGURE_MENU


@action("fantasy.npc.hire", gm=True)
def hire(play: Play, employer: Mine[Sheet], entry: str) -> None:
    retainer = replace(copy_of(play, Npc, entry), employer=employer.id, absent=employer.absent)
    play.put(retainer, owner=play.table.owner(employer.id))
    play.tell(fact("fantasy/npcs.employed", who=retainer.ref, employer=employer.ref))


@action("fantasy.npc.employ", gm=True, undo=False)
def employ(play: Play, npc: Mine[Npc], employer: Mine[Sheet] | None = None) -> None:
    """Outside undo, like every change of who plays a figure."""
    if employer:
        require_shown(npc)
    play.put(after := replace(npc, employer=employer.id if employer else None))
    play.hand_over(after, play.table.owner(employer.id) if employer else None)
    play.tell(fact("fantasy/npcs.employed", who=npc.ref, employer=employer.ref if employer else None))
    _turned(play, after)


@action("fantasy.npc.field_sheet", gm=True)
def field_sheet(play: Play, sheet: Mine[Sheet], npc: bool) -> None:
    owner = play.table.owner(sheet.id)
    if npc and owner and not owner.gm:
        raise Refusal("played", f"{owner.name} plays {sheet.name}. Hand the character to the GM first.")
    play.put(after := replace(sheet, npc=npc))
    play.tell(fact("fantasy/npcs.fielded", who=sheet.ref, npc=npc))
    _turned(play, after)


def _turned(play: Play, figure: Figure) -> None:
    for listener in figure_turned.of(play.table.game):
        listener(play, figure)


@page("hire", "Hire a retainer", gm=True)
def hiring(view: View) -> Panel:
    return Panel("hire", "characters/fantasy/hire.html", employer=view.seen(Sheet, "employer").ref)


@FIGURE_MENU.add()
def allegiance(view: View, figure: Figure) -> Iterator[Panel]:
    if not view.gm:
        return
    key, template = f"allegiance-{figure.id}", "characters/fantasy/allegiance.html"
    if isinstance(figure, Npc):
        masters = [sheet.ref for sheet in view.table.all(Sheet) if sheet.in_play and not figure.employer]
        yield Panel(
            key, template, figure=figure.id, masters=masters, employed=bool(figure.employer), npc=None
        )
    elif isinstance(figure, Sheet) and (figure.in_play or figure.npc):
        yield Panel(key, template, figure=figure.id, masters=[], employed=False, npc=figure.npc)
