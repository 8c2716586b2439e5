"""Reminders of what ails or aids someone in a fight. Everyone who sees the figure sees them."""

from collections.abc import Iterator

from blackletter.rules import encounter as order
from blackletter.rules.encounter import Encounter
from blackletter.rules.members import find, without
from blackletter.rules.outcome import fact
from blackletter.rules.things import Figure
from campaigns.fields import Name
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from combat import scene
from combat.games import FIELD
from combat.turns import place_of


@action("encounter.affect", anytime=True)
def affect(play: Play, who: Mine[Figure], name: Name) -> None:
    encounter = scene.required(play.table)
    play.put(order.affect(encounter, place_of(encounter, who), name))
    play.tell(fact("encounter.affected", who=who.ref, effect=name))


@action("encounter.relieve", anytime=True)
def relieve(play: Play, who: Mine[Figure], effect: str) -> None:
    encounter = scene.required(play.table)
    effects = place_of(encounter, who).effects
    over = find(effects, effect, "effect")
    play.tell(fact("encounter.relieved", who=who.ref, effect=over.name))
    play.put(order.amend(encounter, [who.id], effects=without(effects, over)))


@FIELD.add(order=20)
def on_the_party(view: View, encounter: Encounter | None) -> Iterator[Panel]:
    """An NPC's are on its card."""
    for one in scene.roster(view.table):
        if one.place.effects and view.shows(one) and not (one.npc or one.fallen or one.absent):
            yield Panel(
                f"effects-{one.id}",
                "combat/affected.html",
                ref=one.ref,
                effects=one.place.effects,
                mine=view.controls(one),
            )


@page("affect", "Note an effect")
def affect_form(view: View) -> Panel:
    return Panel("affect", "combat/affect.html", ref=view.mine(Figure, "who").ref)
