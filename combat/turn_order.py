"""The order of turns as each viewer sees it, and the controls for their own."""

from collections.abc import Iterator

from blackletter.rules import encounter as order
from blackletter.rules.encounter import LAST, Combatant, Encounter, Footing
from blackletter.rules.things import Figure
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.screens.reuse import reused
from characters.figures import Role, picture, role
from combat import scene
from combat.games import TURN, combat_of


def _in_view(view: View, encounter: Encounter) -> Iterator[tuple[Combatant, Figure]]:
    for place in encounter.combatants:
        figure = view.table.get(Figure, place.id)
        if figure and view.shows(figure) and not figure.absent:
            yield place, figure


def order_panel(view: View, encounter: Encounter) -> Panel:
    table, combat, footings = view.table, combat_of(view.table), scene.footings(view.table)
    current = order.current_group(encounter, footings)
    members: dict[int, list[Panel]] = {group: [] for group in range(LAST + 1)}
    npcs: dict[int, list[str]] = {group: [] for group in members}
    for place, figure in _in_view(view, encounter):
        group = order.group_of(place, footings)
        if role(figure) is not Role.NPC:
            members[group].append(_token(view, encounter, place, figure))
        elif footings.get(figure.id, Footing.OUT) is not Footing.OUT:
            npcs[group].append(figure.name)
    rows = [
        Panel(
            f"group-{group}",
            "combat/group.html",
            title=combat.groups[group],
            current=group == current,
            npcs=npcs[group],
        ).holding(tokens=members[group])
        for group in members
        if members[group] or npcs[group]
    ]
    late = [f.ref for f in scene.party(table) if not encounter.place_of(f.id) and view.controls(f)]
    return Panel("order", "combat/order.html", late=late).holding(rows=rows)


@reused
def _token(view: View, encounter: Encounter, place: Combatant, figure: Figure) -> Panel:
    """A member of the party. For the GM it opens their controls; a player's own are always in view."""
    return Panel(
        f"token-{figure.id}",
        "combat/token.html",
        ref=figure.ref,
        picture=picture(view.table, figure),
        place=place,
        out=scene.footings(view.table).get(figure.id, Footing.OUT) is Footing.OUT,
    ).holding(controls=[_controls(view, encounter, place, figure)] if view.gm else [])


@reused
def _controls(view: View, encounter: Encounter, place: Combatant, figure: Figure) -> Panel:
    combat = combat_of(view.table)
    return Panel(
        f"turn-{figure.id}",
        "combat/turn.html",
        ref=figure.ref,
        place=place,
        round=encounter.round,
        gm=view.gm,
        now=figure.id in scene.waiting(view.table),
        warning=combat.warning(figure),
        groups=combat.groups[:LAST],
    ).holding(buttons=[] if place.fled else TURN.fill(view, figure))


def turn_panels(view: View, encounter: Encounter) -> Iterator[Panel]:
    table, combat = view.table, combat_of(view.table)
    if encounter.paused:
        return
    if not view.gm:
        for place, figure in _in_view(view, encounter):
            if view.controls(figure) and not combat.fallen(figure):
                yield _controls(view, encounter, place, figure)
    waiting = [figure for figure in scene.present(table) if figure.id in scene.waiting(table)]
    warnings = [
        (f.id, warning) for f in scene.present(table) if view.shows(f) and (warning := combat.warning(f))
    ]
    yield Panel(
        "now",
        "combat/now.html",
        gm=view.gm,
        round=encounter.round,
        waiting=[figure.ref for figure in waiting],
        yours=view.gm and any(table.owner(figure.id) is None for figure in waiting),
        several=view.gm and sum(role(figure) is Role.NPC for figure in waiting) > 1,
        warnings=warnings,
    )
