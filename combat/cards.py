"""An NPC's card, in a fight or out of one. The game fills it in."""

from blackletter.rules.encounter import Side
from blackletter.rules.things import Figure
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.screens.reuse import reused
from characters.figures import Role, picture, role
from combat import scene
from combat.games import FOE_CARD, FOE_MENU, SEVERAL, combat_of


@reused
def npc_card(view: View, npc: Figure) -> Panel:
    table, combat = view.table, combat_of(view.table)
    encounter = scene.current(table)
    place = encounter.place_of(npc.id) if encounter else None
    mine = view.controls(npc)
    return Panel(
        f"npc-{npc.id}",
        "combat/card.html",
        ref=npc.ref,
        picture=picture(npc),
        gm=view.gm,
        mine=mine,
        hidden=npc.hidden,
        fallen=combat.fallen(npc),
        fighting=encounter is not None,
        placed=place is not None,
        fled=bool(place and place.fled),
        ally=bool(place and place.side is Side.PARTY),
        acted=bool(place and place.acted),
        effects=place.effects if place else (),
        passing=bool(view.gm and place and place.passing),
        # Only a card whose turn it is carries the round, so the others are not redrawn at each new one.
        turn=encounter.round if encounter and npc.id in scene.waiting(table) else None,
    ).holding(body=FOE_CARD.fill(view, npc), entries=FOE_MENU.fill(view, npc) if mine else [])


@page("several-foes", "Several at once", gm=True)
def several_foes(view: View) -> Panel:
    combat = combat_of(view.table)
    foes = [
        (npc.ref, picture(npc), npc.hidden, _has_acted(view, npc))
        for npc in scene.present(view.table)
        if role(npc) is Role.NPC and not combat.fallen(npc)
    ]
    return Panel("several", "combat/several.html", foes=foes).holding(extras=SEVERAL.fill(view))


def _has_acted(view: View, npc: Figure) -> bool:
    place = scene.place(view.table, npc.id)
    return bool(place and place.acted) and npc.id in scene.waiting(view.table)
