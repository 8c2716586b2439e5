"""Bringing NPCs on, showing them, keeping them and clearing them away."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from annotated_types import Interval

from blackletter.rules import encounter as order
from blackletter.rules import numbering
from blackletter.rules.encounter import AFTER, NPCS, Combatant, Side
from blackletter.rules.outcome import GM, Refusal, fact
from blackletter.rules.plans import MOST_ALIKE
from blackletter.rules.things import Figure
from blackletter.rules.things import fresh as fresh_copy
from campaigns.library.entries import gone, look_up
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.state.table import Table
from characters.figures import Role, presenter, role
from characters.identity import figure_shown, figure_turned, show
from combat import scene
from combat.fights import begin_round, dismiss, open_fight
from combat.games import combat_of
from combat.turns import chosen, place_of

Count = Annotated[int, Interval(ge=1, le=MOST_ALIKE)]


def copies(foe: Figure, count: int, hidden: bool) -> list[Figure]:
    return [replace(fresh_copy(foe), hidden=hidden) for _ in range(count)]


def from_library(table: Table, entry: str, count: int = 1, hidden: bool = False) -> list[Figure]:
    foe = look_up(table, entry, gm=True).thing
    if not isinstance(foe, combat_of(table).foe_type):
        raise gone()
    return copies(foe, count, hidden)


def _readied(play: Play, foes: Sequence[Figure]) -> list[Figure]:
    return [combat_of(play.table).ready(play, foe) for foe in foes]


def enlist(play: Play, fresh: Sequence[Figure] = (), recurring: Sequence[Figure] = ()) -> None:
    """Put NPCs into the fight that is on the table."""
    encounter = scene.required(play.table)
    recurring = [npc for npc in recurring if not encounter.place_of(npc.id)]
    encounter = order.join(encounter, (Combatant(id=npc.id) for npc in recurring))
    encounter, named = numbering.enlist(encounter, _readied(play, fresh))
    play.put(encounter, *recurring, *named)
    if seen := [npc.name for npc in (*recurring, *named) if not npc.hidden]:
        play.tell(fact("encounter.arrived", names=seen))
    if unseen := [npc.name for npc in (*recurring, *named) if npc.hidden]:
        play.tell(fact("encounter.lurking", names=unseen).to(GM))


def bring_on(
    play: Play,
    fresh: Sequence[Figure] = (),
    recurring: Sequence[Figure] = (),
    *,
    opening: str = "",
    chaos: bool = False,
    name: str = "",
    notes: str = "",
) -> None:
    """These start a fight, or reinforce the one that is going on."""
    starting = scene.current(play.table) is None
    if starting:
        open_fight(play, opening, chaos=chaos, name=name, notes=notes)
    enlist(play, fresh, recurring)
    if starting:
        begin_round(play)


def introduce(play: Play, npcs: Sequence[Figure]) -> None:
    """Put recurring NPCs on the table, with no fight."""
    for npc in _readied(play, npcs):
        play.put(npc)
        play.tell(fact("encounter.introduced", who=npc.ref))


@action("encounter.add", gm=True)
def add(
    play: Play, entry: str, count: Count = 1, hidden: bool = False, opening: str = "", chaos: bool = False
) -> None:
    bring_on(play, from_library(play.table, entry, count, hidden), opening=opening, chaos=chaos)


@action("encounter.introduce", gm=True)
def introduce_from_library(play: Play, entry: str) -> None:
    introduce(play, from_library(play.table, entry, 1, hidden=True))


@action("encounter.bring", gm=True)
def bring(play: Play, who: Mine[Figure]) -> None:
    if who not in scene.offstage(play.table):
        raise Refusal("cannot_join", f"{who.name} is not an NPC waiting outside the fight.")
    bring_on(play, recurring=[who])


@figure_shown
def number_when_seen(play: Play, figure: Figure) -> None:
    if encounter := scene.current(play.table):
        encounter, numbered = numbering.number_the_seen(encounter, [figure])
        play.put(encounter, *numbered)


@figure_turned
def change_ranks(play: Play, figure: Figure) -> None:
    """A new follower acts with their leader, and whoever leaves the party acts with the NPCs."""
    if (encounter := scene.current(play.table)) is None:
        return
    if role(figure) is Role.NPC:
        play.put(order.amend(encounter, [figure.id], side=Side.FOES, group=NPCS))
    else:
        leader = encounter.place_of(presenter(figure).leader(figure) or "")
        group = leader.group if leader else AFTER
        play.put(order.amend(encounter, [figure.id], side=Side.PARTY, group=group, passing=False))


@action("encounter.show", gm=True)
def show_several(play: Play, who: tuple[Mine[Figure], ...]) -> None:
    hidden = [figure for figure in chosen(who) if figure.hidden]
    if not hidden:
        raise Refusal("not_hidden", "The players can already see those.")
    for figure in hidden:
        show(play, figure)


@action("encounter.keep", gm=True)
def keep(play: Play, who: Mine[Figure], keep: bool) -> None:
    encounter = scene.required(play.table)
    _require_npc(who)
    play.put(order.amend(encounter, [place_of(encounter, who).id], passing=not keep))
    play.tell(fact("encounter.kept", who=who.ref, keep=keep).to(GM))


@action("encounter.side", gm=True)
def change_side(play: Play, who: Mine[Figure], side: Side) -> None:
    encounter = scene.required(play.table)
    _require_npc(who)
    play.put(order.amend(encounter, [place_of(encounter, who).id], side=side))
    play.tell(fact("encounter.sided", who=who.ref, ally=side is Side.PARTY))


@action("encounter.remove", gm=True)
def remove(play: Play, who: tuple[Mine[Figure], ...]) -> None:
    encounter = scene.required(play.table)
    for figure in chosen(who):
        place_of(encounter, figure)
        play.tell(fact("encounter.left", who=figure.ref))
    dismiss(play, who)


def _require_npc(figure: Figure) -> None:
    if role(figure) is not Role.NPC:
        raise Refusal("not_an_npc", f"{figure.name} is of the party.")
