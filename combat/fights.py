"""Starting, pausing and ending a fight."""

from collections.abc import Sequence
from dataclasses import replace

from blackletter.rules import encounter as order
from blackletter.rules.encounter import Encounter
from blackletter.rules.numbering import unlettered
from blackletter.rules.outcome import Refusal, fact
from blackletter.rules.things import Figure
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import require_free
from campaigns.wording import NOTEWORTHY
from combat import scene
from combat.games import combat_of, fight_ended, round_began

NOTEWORTHY.update({"encounter.started", "encounter.arrived", "encounter.fled", "encounter.ended"})


def open_fight(
    play: Play, opening: str = "", *, chaos: bool = False, name: str = "", notes: str = ""
) -> None:
    """Line the party up. Bring the foes on next, then call `begin_round`."""
    combat = combat_of(play.table)
    if scene.current(play.table):
        raise Refusal("fight_running", "A fight is already going on.")
    if opening and opening not in dict(combat.openings):
        raise Refusal("invalid", "Who goes first: choose one of those offered.")
    encounter = Encounter(name=name, notes=notes, uses_chaos=chaos or not combat.chaos_optional)
    play.tell(fact("encounter.started"))
    places = combat.line_up(play, encounter, scene.party(play.table), opening or combat.openings[0][0])
    play.put(order.join(encounter, places))


def begin_round(play: Play) -> None:
    play.apply(order.next_round(scene.required(play.table), play.roller))
    for listener in round_began.of(play.table.game):
        listener(play, scene.required(play.table))


def dismiss(play: Play, figures: Sequence[Figure]) -> None:
    """Take these out of the fight. Passing foes leave the table too; recurring NPCs keep their harm."""
    encounter, combat = scene.required(play.table), combat_of(play.table)
    for figure in figures:
        place = encounter.place_of(figure.id)
        if place and place.passing and not combat.keeps(play.table, figure):
            play.remove(figure)
        elif place:
            play.put(unlettered(figure, place))
    play.put(order.leave(encounter, [figure.id for figure in figures]))


@action("encounter.start", gm=True)
def start(play: Play, opening: str = "", chaos: bool = False) -> None:
    open_fight(play, opening, chaos=chaos)
    begin_round(play)


@action("encounter.pause", gm=True)
def pause(play: Play, paused: bool) -> None:
    encounter = scene.required(play.table)
    if encounter.paused != paused:
        play.put(replace(encounter, paused=paused))
        play.tell(fact("encounter.paused" if paused else "encounter.resumed"))


@action("encounter.chaos", gm=True)
def switch_chaos(play: Play, on: bool) -> None:
    if not combat_of(play.table).chaos_optional:
        raise Refusal("always_chaos", "This game always rolls the Chaos Die.")
    encounter = scene.required(play.table)
    play.put(replace(encounter, uses_chaos=on, chaos_face=encounter.chaos_face if on else 0))
    play.tell(fact("encounter.chaos_switched", on=on))


@action("encounter.end", gm=True)
def end(play: Play) -> None:
    encounter = scene.required(play.table)
    require_free(play.table, *scene.present(play.table))
    play.tell(fact("encounter.ended", rounds=encounter.round))
    for listener in fight_ended.of(play.table.game):
        listener(play, encounter)
    figures = (play.table.get(Figure, one.id) for one in encounter.combatants)
    dismiss(play, [figure for figure in figures if figure])
    play.remove(encounter)
