"""Prepared encounters: the GM's page of them, and starting one."""

from dataclasses import replace
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.members import find, swapped
from blackletter.rules.outcome import GM, Refusal, fact
from blackletter.rules.plans import Line, Plan, add_line, recount
from blackletter.rules.things import Figure, new_id
from campaigns.fields import Name, Prose, edited
from campaigns.library.entries import blurbs
from campaigns.library.shelves import shelf_named
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import stored
from campaigns.state.table import Table
from characters.figures import Role, role
from combat import scene
from combat.cards import npc_card
from combat.foes import Count, bring_on, from_library
from combat.games import PLAN, combat_of
from combat.pane import openings

stored(Plan, "plan")


def _save(play: Play, plan: Plan, kind: str = "planned") -> None:
    play.put(plan)
    foes = [(line.name, line.count) for line in plan.lines]
    play.tell(
        fact(f"encounter.{kind}", name=plan.name, **({"foes": foes} if kind == "planned" else {})).to(GM)
    )


@action("plan.new", gm=True)
def new_plan(play: Play, name: Name) -> None:
    _save(play, Plan(name=name), "plan_made")


@action("plan.copy", gm=True)
def copy_plan(play: Play, plan: Mine[Plan]) -> None:
    _save(play, replace(plan, id=new_id(), name=f"{plan.name[:70]} (copy)"), "plan_made")


@action("plan.delete", gm=True)
def delete_plan(play: Play, plan: Mine[Plan]) -> None:
    play.remove(plan)
    play.tell(fact("encounter.plan_dropped", name=plan.name).to(GM))


@action("plan.rename", gm=True, undo=False)
def rename_plan(play: Play, plan: Mine[Plan], text: Name, was: str) -> None:
    play.put(replace(plan, name=edited(plan.name, was, text)))


@action("plan.notes", gm=True, undo=False)
def write_notes(play: Play, plan: Mine[Plan], text: Prose, was: str) -> None:
    play.put(replace(plan, notes=edited(plan.notes, was, text)))


@action("plan.add", gm=True)
def add_foes(play: Play, plan: Mine[Plan], entry: str, count: Count = 1) -> None:
    (foe,) = from_library(play.table, entry)
    _save(play, add_line(plan, Line(name=foe.name, entry=entry, count=count)))


@action("plan.add_recurring", gm=True, anytime=True)
def add_recurring(play: Play, plan: Mine[Plan], who: Mine[Figure]) -> None:
    if role(who) is not Role.NPC:
        raise Refusal("not_an_npc", f"{who.name} is of the party.")
    _save(play, add_line(plan, Line(name=who.name, figure=who.id)))


@action("plan.count", gm=True)
def count_foes(play: Play, plan: Mine[Plan], line: str, by: Annotated[int, Interval(ge=-1, le=1)]) -> None:
    found = find(plan.lines, line, "foe")
    if found.figure and by > 0:
        raise Refusal("unique", f"There is only one {found.name}.")
    _save(play, recount(plan, line, found.count + by))


@action("plan.hide", gm=True)
def hide_foes(play: Play, plan: Mine[Plan], line: str, hidden: bool) -> None:
    changed = replace(find(plan.lines, line, "foe"), hidden=hidden)
    _save(play, replace(plan, lines=swapped(plan.lines, changed)))


def foes_of(table: Table, plan: Plan) -> tuple[list[Figure], list[Figure]]:
    """Its fresh foes, not yet readied or numbered, and its recurring NPCs as they now stand."""
    fresh: list[Figure] = []
    recurring: list[Figure] = []
    for line in plan.lines:
        if npc := table.get(Figure, line.figure):
            recurring.append(replace(npc, hidden=line.hidden))
            continue
        try:
            fresh += from_library(table, line.entry, line.count, line.hidden)
        except Refusal:
            raise Refusal("gone", f"{line.name} has been deleted. Take it out of this encounter.") from None
    return fresh, recurring


@action("plan.start", gm=True)
def start_plan(
    play: Play, plan: Mine[Plan], opening: str = "", chaos: bool = False, stay: bool = False
) -> None:
    fresh, recurring = foes_of(play.table, plan)
    bring_on(play, fresh, recurring, opening=opening, chaos=chaos, name=plan.name, notes=plan.notes)
    play.reveals = True
    play.redirect = "" if stay else play.table.url


@page("encounters", "Encounters", gm=True, menu=10, icon="sword")
def plans_page(view: View) -> Panel:
    table, combat = view.table, combat_of(view.table)
    npcs, fighting = scene.offstage(table), scene.current(table) is not None
    entries = [line.entry for plan in table.all(Plan) for line in plan.lines if line.entry]
    foes = blurbs(table, shelf_named(table.game, combat.shelf), entries)
    plans = [
        Panel(
            f"plan-{plan.id}",
            "combat/plan.html",
            plan=plan,
            shelf=combat.shelf,
            gists={line.entry: foes[line.entry].gist for line in plan.lines if line.entry in foes},
            fighting=fighting,
            recurring=[npc.ref for npc in npcs if all(line.figure != npc.id for line in plan.lines)],
            **openings(combat),
        ).holding(extras=PLAN.fill(view, plan))
        for plan in reversed(table.all(Plan))
    ]
    return Panel(
        "plans", "combat/plans.html", shelf=combat.shelf, maker=combat.maker, fighting=fighting, url=table.url
    ).holding(plans=plans, npcs=[npc_card(view, npc) for npc in npcs])
