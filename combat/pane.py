"""The encounter pane of the table."""

from collections.abc import Iterator
from typing import Any

from blackletter.rules.encounter import Encounter, Side
from blackletter.rules.plans import Plan
from blackletter.rules.things import Figure
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ENCOUNTER, View
from campaigns.screens.reuse import reused
from combat import scene
from combat.cards import npc_card
from combat.games import CHAOS, COMBATS, FIELD, GM_TOOLS, Combat, combat_of
from combat.turn_order import now_panels, order_panel, own_turns


def openings(combat: Combat) -> dict[str, Any]:
    """What the macro `opening_fields` needs."""
    return {"openings": combat.openings, "chaos_optional": combat.chaos_optional}


@ENCOUNTER.add()
def encounter_pane(view: View) -> Iterator[Panel]:
    if view.table.slug not in COMBATS:
        return
    encounter = scene.current(view.table)
    yield _fight(view, encounter) if encounter else _peace(view)


def _peace(view: View) -> Panel:
    table, combat = view.table, combat_of(view.table)
    npcs = [npc_card(view, npc) for npc in scene.offstage(table) if view.shows(npc) and not npc.dead]
    return Panel(
        "peace",
        "combat/peace.html",
        gm=view.gm,
        alone=table.private,
        url=table.url,
        shelf=combat.shelf,
        maker=combat.maker,
        plans=_plans(view),
        **openings(combat),
    ).holding(field=FIELD.fill(view, None), npcs=npcs, tools=_tools(view))


def _tools(view: View) -> list[Panel]:
    return GM_TOOLS.fill(view) if view.gm and not view.table.private else []


def _plans(view: View) -> list[tuple[str, str, list[tuple[str, int]]]]:
    plans = view.table.all(Plan) if view.gm else []
    return [(plan.id, plan.name, [(line.name, line.count) for line in plan.lines]) for plan in plans]


def _fight(view: View, encounter: Encounter) -> Panel:
    table, combat = view.table, combat_of(view.table)
    figures = (table.get(Figure, one.id) for one in scene.roster(table) if one.npc)
    npcs = [figure for figure in figures if figure and view.shows(figure)]
    here = encounter.present()
    gone = [npc.id for npc in npcs if combat.fallen(npc) or npc.id not in here]
    foes = encounter.present(Side.FOES)
    head = Panel(
        "fight-head",
        "combat/head.html",
        gm=view.gm,
        round=encounter.round,
        paused=encounter.paused,
        name=encounter.name if view.gm else "",
        notes=encounter.notes if view.gm else "",
        chaos_switch=(not encounter.uses_chaos) if view.gm and combat.chaos_optional else None,
        gone=gone if view.gm else [],
        won=view.gm and bool(npcs) and all(npc.id in gone or npc.id not in foes for npc in npcs),
    ).holding(tools=_tools(view))
    chaos = Panel("chaos", "combat/chaos_die.html", face=encounter.chaos_face, result=encounter.chaos)
    order, now = [order_panel(view, encounter)], list(now_panels(view, encounter))
    return Panel("fight", "combat/fight.html").holding(
        top=[
            head,
            *([chaos] if encounter.chaos else []),
            *CHAOS.fill(view, encounter),
            *own_turns(view, encounter),
            *([*order, *now] if view.gm else [*now, *order]),
            *FIELD.fill(view, encounter),
        ],
        npcs=[npc_card(view, npc) for npc in sorted(npcs, key=lambda npc: npc.id in gone)],
        more=[_reinforcements(view)] if view.gm else [],
    )


@reused
def _reinforcements(view: View) -> Panel:
    combat = combat_of(view.table)
    return Panel(
        "reinforcements",
        "combat/reinforcements.html",
        shelf=combat.shelf,
        maker=combat.maker,
        plans=_plans(view),
        recurring=[npc.ref for npc in scene.offstage(view.table) if not combat.fallen(npc)],
    )
