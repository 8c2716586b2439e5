"""The order of turns as each viewer sees it, and the controls for their own."""

import re
from collections import Counter
from collections.abc import Iterator

from blackletter.rules import encounter as order
from blackletter.rules.encounter import LAST, Encounter, Footing
from blackletter.rules.things import Figure
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ALERTS, View
from campaigns.screens.reuse import reused
from campaigns.state.table import Table, once_per_version
from characters.figures import picture
from combat import scene
from combat.games import GLANCE, TURN, combat_of
from combat.scene import Member


def _in_view(view: View) -> list[Member]:
    return [member for member in scene.roster(view.table) if view.shows(member) and not member.absent]


@once_per_version
def _latecomers(table: Table) -> list[Figure]:
    return [figure for figure in scene.party(table) if not scene.required(table).place_of(figure.id)]


@reused
def order_panel(view: View, encounter: Encounter) -> Panel:
    table, combat, footings = view.table, combat_of(view.table), scene.footings(view.table)
    current = order.current_group(encounter, footings)
    members: dict[int, list[Panel]] = {group: [] for group in range(LAST + 1)}
    npcs: dict[int, Counter[str]] = {group: Counter() for group in members}
    for figure in _in_view(view):
        group = order.group_of(figure.place, footings)
        if not figure.npc:
            members[group].append(_token(view, encounter.round, figure))
        elif footings.get(figure.id, Footing.OUT) is not Footing.OUT:
            npcs[group][re.sub(r" \d+$", "", figure.name)] += 1
    rows = [
        Panel(
            f"group-{group}",
            "combat/group.html",
            title=combat.groups[group],
            current=group == current,
            npcs=list(npcs[group].items()),
        ).holding(tokens=members[group])
        for group in members
        if members[group] or npcs[group]
    ]
    late = [f.ref for f in _latecomers(table) if view.controls(f)]
    return Panel("order", "combat/order.html", late=late).holding(rows=rows)


@reused
def _token(view: View, round: int, figure: Member) -> Panel:
    """A member of the party. For the GM it opens their controls; a player's own are always in view."""
    return Panel(
        f"token-{figure.id}",
        "combat/token.html",
        ref=figure.ref,
        picture=picture(figure),
        place=figure.place,
        out=scene.footings(view.table).get(figure.id, Footing.OUT) is Footing.OUT,
    ).holding(controls=[_controls(view, round, figure)] if view.gm else [])


@reused
def _controls(view: View, round: int, member: Member) -> Panel:
    combat, place, figure = combat_of(view.table), member.place, view.table.get(Figure, member.id)
    assert figure
    return Panel(
        f"turn-{figure.id}",
        "combat/turn.html",
        ref=figure.ref,
        place=place,
        round=round,
        gm=view.gm,
        now=figure.id in scene.waiting(view.table),
        warning=member.warning,
        groups=combat.groups[:LAST],
    ).holding(
        glance=[] if view.gm else GLANCE.fill(view, figure),
        buttons=[] if place.fled else TURN.fill(view, figure),
    )


def own_turns(view: View, encounter: Encounter) -> Iterator[Panel]:
    """A player's own figures. The GM reaches the same controls through the order."""
    if not (view.gm or encounter.paused):
        for figure in _in_view(view):
            if view.controls(figure) and not figure.fallen:
                yield _controls(view, encounter.round, figure)


def _to_act(view: View) -> list[Member]:
    """Those of the viewer's whose turn it is."""
    waiting = scene.waiting(view.table)
    return [figure for figure in scene.roster(view.table) if figure.id in waiting and view.controls(figure)]


def now_panels(view: View, encounter: Encounter) -> Iterator[Panel]:
    table, waiting = view.table, _to_act(view)
    warnings = [(f.id, f.warning) for f in _in_view(view) if f.warning and not f.place.fled]
    if not encounter.paused and (view.gm or warnings or len(waiting) > 1):
        yield Panel(
            "now",
            "combat/now.html",
            gm=view.gm,
            round=encounter.round,
            waiting=[figure.ref for figure in waiting],
            yours=view.gm and any(table.owner(figure.id) is None for figure in waiting),
            several=view.gm and sum(figure.npc for figure in waiting) > 1,
            warnings=warnings,
        )


@ALERTS.add(order=90)
def call_to_arms(view: View) -> Iterator[Panel]:
    """For a player who is looking elsewhere. The stylesheet hides it wherever the fight is in view."""
    if not view.gm and _to_act(view):
        yield Panel("your-turn", "combat/your_turn.html")
