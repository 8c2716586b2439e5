"""Sheets, a page each, and NPC cards, six to a page."""

from dataclasses import replace
from typing import Any

from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.things import Figure
from campaigns.screens.regions import View
from characters.fantasy.sheets import known_skills, tiles
from characters.figures import followers
from characters.printing import Press, register_press


def _as_its_player_knows_it(npc: Npc) -> Npc:
    """As on the screen, a hidden Trait's Armour passes for the retainer's own."""
    unexplained = sum(trait.armour for trait in npc.standing_traits if trait.hidden)
    traits = tuple(trait for trait in npc.traits if not trait.hidden)
    return replace(npc, tactics="", traits=traits, base_armour=npc.base_armour + unexplained)


def _page(view: View, sheet: Sheet) -> dict[str, Any]:
    owner = view.table.owner(sheet.id)
    return {
        "sheet": sheet,
        "player": owner.name if owner else "",
        "tiles": tiles(view, sheet),
        "skills": known_skills(sheet),
        "retainers": [
            each.name for each in followers(view.table, sheet) if view.shows(each) and not each.dead
        ],
    }


def _lay_out(view: View, figures: list[Figure]) -> dict[str, Any]:
    npcs = [figure for figure in figures if isinstance(figure, Npc)]
    return {
        "pages": [_page(view, figure) for figure in figures if isinstance(figure, Sheet)],
        "npcs": npcs if view.gm else [_as_its_player_knows_it(npc) for npc in npcs],
    }


register_press(
    "blackletter", Press(template="print/fantasy/pages.html", noun="sheet", foes="NPCs", lay_out=_lay_out)
)
