"""The fight on the table, if there is one, and who is in it."""

from dataclasses import dataclass

from blackletter.rules import encounter as order
from blackletter.rules.encounter import Combatant, Encounter, Footing, Footings, Side
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure
from campaigns.pipeline.play import Play
from campaigns.state.kinds import stored
from campaigns.state.table import Table, once_per_version
from characters.figures import Role, role
from combat.games import combat_of

stored(Encounter, "encounter")


@once_per_version
def current(table: Table) -> Encounter | None:
    return next(iter(table.all(Encounter)), None)


def running(table: Table) -> Encounter | None:
    """The fight, unless it is paused."""
    encounter = current(table)
    return encounter if encounter and not encounter.paused else None


def required(table: Table) -> Encounter:
    encounter = current(table)
    if encounter is None:
        raise Refusal("no_fight", "There is no fight going on.")
    return encounter


def place(table: Table, figure_id: str) -> Combatant | None:
    encounter = current(table)
    return encounter.place_of(figure_id) if encounter else None


def present(table: Table, side: Side | None = None) -> list[Figure]:
    """Those in the fight who have not fled, the hidden and the fallen included."""
    encounter = current(table)
    figures = (table.get(Figure, who) for who in encounter.present(side)) if encounter else ()
    return [figure for figure in figures if figure and not figure.absent]


@dataclass(frozen=True, kw_only=True)
class Member(Figure):
    """A figure as the order of turns knows it. Most changes to a sheet leave this as it was."""

    place: Combatant
    npc: bool
    fallen: bool
    warning: str


@once_per_version
def roster(table: Table) -> list[Member]:
    encounter, combat = current(table), combat_of(table)
    return [
        Member(
            id=figure.id,
            name=figure.name,
            arms=figure.arms,
            portrait=figure.portrait,
            hidden=figure.hidden,
            absent=figure.absent,
            place=place,
            npc=role(figure) is Role.NPC,
            fallen=combat.fallen(figure),
            warning=combat.warning(figure),
        )
        for place in (encounter.combatants if encounter else ())
        if (figure := table.get(Figure, place.id))
    ]


def party(table: Table) -> list[Figure]:
    """The characters and followers who would join a fight."""
    combat = combat_of(table)
    return [
        figure
        for figure in table.all(Figure)
        if not (figure.dead or figure.absent) and role(figure) is not Role.NPC and combat.takes_part(figure)
    ]


@once_per_version
def offstage(table: Table) -> list[Figure]:
    """Recurring NPCs who have no place in the fight."""
    encounter = current(table)
    return [
        figure
        for figure in table.all(Figure)
        if role(figure) is Role.NPC and not (encounter and encounter.place_of(figure.id))
    ]


@once_per_version
def footings(table: Table) -> Footings:
    combat = combat_of(table)
    return {
        figure.id: Footing.OUT if figure.hidden or figure.dead else combat.footing(figure)
        for figure in present(table)
    }


@once_per_version
def waiting(table: Table) -> tuple[str, ...]:
    """The ids of those whose turn it is."""
    encounter = running(table)
    return order.whose_turn(encounter, footings(table)) if encounter else ()


def spend_action(play: Play, *figures: Figure) -> None:
    """Show their action as spent. Nothing ever forbids another."""
    if encounter := running(play.table):
        play.put(order.amend(encounter, [figure.id for figure in figures], acted=True))


def has_action(table: Table, figure: Figure) -> bool:
    """Whether it is their turn, with its action still to spend."""
    held = place(table, figure.id)
    return held is not None and not held.acted and figure.id in waiting(table)


def spend_turn(play: Play, figure: Figure) -> None:
    """Show both their action and their move as spent."""
    if encounter := running(play.table):
        play.put(order.amend(encounter, [figure.id], acted=True, moved=True))
