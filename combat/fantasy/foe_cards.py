"""What Blackletter Fantasy puts on an NPC's card, and the danger buttons on a sheet."""

from collections.abc import Iterator

from blackletter.rules.encounter import Side
from blackletter.rules.fantasy.fighters import Fighter, fallen, standing
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.things import Figure
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.table import Table, once_per_version
from campaigns.state.viewers import Viewer
from characters.fantasy.npc_cards import NPC_SHEET, brief
from characters.fantasy.sheets import SHEET_DANGER
from combat import scene
from combat.fantasy.attack_tray import attackers, side_of, within_reach
from combat.fantasy.game import fighter
from combat.games import FOE_CARD, FOE_MENU


@once_per_version
def _targets(table: Table) -> dict[str, Side]:
    return {one.id: side_of(table, one) for one in within_reach(table) if not one.hidden}


@once_per_version
def _can_attack(table: Table, viewer: Viewer, against: Side) -> bool:
    return bool(attackers(table, viewer, against))


def _attackable(view: View, npc: Fighter) -> bool:
    side = _targets(view.table).get(npc.id)
    return side is not None and _can_attack(view.table, view.viewer, side)


@FOE_CARD.add()
def card_body(view: View, figure: Figure) -> Iterator[Panel]:
    npc, waiting = fighter(figure), scene.waiting(view.table)
    if isinstance(npc, Npc):
        yield brief(view, npc, "foe")
    else:
        yield _sheet_brief(view, npc)
    # One button: the NPC's own attack on its turn, and otherwise an attack on it.
    own = view.controls(npc) and standing(npc) and (npc.hidden or npc.id in waiting)
    if own or _attackable(view, npc):
        yield Panel(f"card-attack-{npc.id}", "combat/fantasy/card_attack.html", ref=npc.ref, own=own)


def _sheet_brief(view: View, sheet: Sheet) -> Panel:
    return Panel(
        f"foe-brief-{sheet.id}",
        "combat/fantasy/sheet_brief.html",
        marks=[mark.stat for mark in sheet.marks],
        state="dead" if sheet.dead else sheet.condition,
        numbers=(sheet.wounds, sheet.max_wounds, sheet.armour) if view.controls(sheet) else None,
    )


@FOE_MENU.add()
def menu_entries(view: View, figure: Figure) -> Iterator[Panel]:
    npc = fighter(figure)
    yield Panel(
        f"foe-menu-{npc.id}",
        "combat/fantasy/foe_menu.html",
        who=npc.id,
        gm=view.gm,
        standing=standing(npc),
        fallen=fallen(npc),
        attackable=_attackable(view, npc),
        shown=npc.numbers_shown if isinstance(npc, Npc) else None,
    )


def danger_buttons(view: View, figure: Fighter) -> Iterator[Panel]:
    playing = isinstance(figure, Npc) or figure.in_play or figure.npc
    opposed = Side.FOES in _targets(view.table).values()
    if (
        view.controls(figure)
        and playing
        and not fallen(figure)
        and (view.gm or (opposed and standing(figure)))
    ):
        yield Panel(
            f"danger-{figure.id}",
            "combat/fantasy/danger.html",
            who=figure.id,
            gm=view.gm,
            standing=standing(figure),
        )


NPC_SHEET.add()(danger_buttons)
SHEET_DANGER.add()(danger_buttons)
