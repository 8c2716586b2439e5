"""A character among the figures: the sheet that they show depends on where they are in life."""

from dataclasses import replace

from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.story import Stage
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy import lifepaths, mustering, sheets
from characters.figures import Presenter, Role, register_figure


def _sheet(view: View, sheet: Sheet) -> Panel:
    match sheet.stage:
        case Stage.YOUTH | Stage.WAGERS:
            return lifepaths.unfolding(view, sheet)
        case Stage.MUSTERING:
            return mustering.steps(view, sheet)
        case _:
            return sheets.full_sheet(view, sheet)


def _without_secrets(sheet: Sheet) -> Sheet:
    """The next GM is asked for an intelligent item's ideas and goals when they are needed."""
    return replace(sheet, items=tuple(replace(item, ideas=(), goals=()) for item in sheet.items))


register_figure(
    Sheet,
    "fantasy.sheet",
    Presenter(
        role=lambda sheet: Role.NPC if sheet.npc else Role.CHARACTER,
        card=sheets.party_card,
        sheet=_sheet,
        epitaph=sheets.epitaph,
        without_secrets=_without_secrets,
    ),
)
