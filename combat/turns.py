"""Turns and rounds, and each figure's place in them."""

from typing import Annotated, Literal

from annotated_types import Interval

from blackletter.rules import encounter as order
from blackletter.rules.encounter import AFTER, BEFORE, Combatant, Encounter
from blackletter.rules.outcome import Refusal, fact
from blackletter.rules.things import Figure
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.wording import ROUTINE
from characters.figures import followers
from combat import scene
from combat.fights import begin_round
from combat.games import combat_of, turn_ended

ROUTINE.update({"encounter.turn_ended", "encounter.turns_ended"})


def place_of(encounter: Encounter, figure: Figure) -> Combatant:
    place = encounter.place_of(figure.id)
    if place is None:
        raise Refusal("not_in_fight", f"{figure.name} is not in the fight.")
    return place


@action("encounter.end_turn")
def end_turn(play: Play, who: tuple[Mine[Figure], ...], round: int, warned: tuple[str, ...] = ()) -> None:
    """`warned` holds the ids of those whose warning the sender was shown."""
    encounter = scene.required(play.table)
    order.require_round(encounter, round)
    # A player may have ended their own turn while the GM reached for the whole group's.
    ending = [figure for figure in who if figure.id in scene.waiting(play.table)]
    if not ending:
        raise Refusal("not_their_turn", "That turn is over, or has not yet come.")
    for figure in ending:
        if (warning := combat_of(play.table).warning(figure)) and figure.id not in warned:
            raise Refusal("unwarned", warning)
    play.put(order.end_turns(encounter, [figure.id for figure in ending], scene.footings(play.table)))
    if len(ending) == 1:
        play.tell(fact("encounter.turn_ended", who=ending[0].ref))
    else:
        play.tell(fact("encounter.turns_ended", names=[figure.name for figure in ending]))
    for figure in ending:
        for listener in turn_ended.of(play.table.game):
            listener(play, figure)
    if not scene.waiting(play.table):
        begin_round(play)


@action("encounter.next_round", gm=True)
def next_round(play: Play, round: int) -> None:
    """For when the last to act fell or fled, and so never ended a turn."""
    order.require_round(scene.required(play.table), round)
    if scene.waiting(play.table):
        raise Refusal("round_not_over", "Someone has yet to end their turn.")
    begin_round(play)


@action("encounter.spend", undo=False)
def spend(play: Play, who: Mine[Figure], what: Literal["acted", "moved"], spent: bool, round: int) -> None:
    encounter = scene.required(play.table)
    order.require_round(encounter, round)
    play.put(order.amend(encounter, [place_of(encounter, who).id], **{str(what): spent}))


@action("encounter.regroup", gm=True)
def regroup(play: Play, who: Mine[Figure], group: Annotated[int, Interval(ge=BEFORE, le=AFTER)]) -> None:
    encounter = scene.required(play.table)
    moved = [place_of(encounter, who).id, *(follower.id for follower in followers(play.table, who))]
    play.put(order.amend(encounter, moved, group=group))
    play.tell(fact("encounter.regrouped", who=who.ref, group=combat_of(play.table).groups[group]))


@action("encounter.join")
def join(play: Play, who: Mine[Figure]) -> None:
    """A latecomer from the party, with their followers."""
    encounter = scene.required(play.table)
    outside = [figure for figure in scene.party(play.table) if not encounter.place_of(figure.id)]
    if who not in outside:
        raise Refusal("cannot_join", f"{who.name} is in the fight already, or in no state to join it.")
    coming = [figure for figure in (who, *followers(play.table, who)) if figure in outside]
    play.tell(*(fact("encounter.joined", who=figure.ref) for figure in coming))
    play.put(order.join(encounter, combat_of(play.table).line_up(play, encounter, coming, None)))


@action("encounter.flee")
def flee(play: Play, who: tuple[Mine[Figure], ...], fled: bool = True) -> None:
    encounter = scene.required(play.table)
    going = [figure for figure in chosen(who) if place_of(encounter, figure).fled != fled]
    for figure in going:
        if fled and (warning := combat_of(play.table).warning(figure)):
            raise Refusal("cannot_flee", f"{warning} There is no running from that.")
    play.put(order.amend(encounter, [figure.id for figure in going], fled=fled))
    play.tell(*(fact("encounter.fled" if fled else "encounter.returned", who=one.ref) for one in going))


def chosen(who: tuple[Figure, ...]) -> tuple[Figure, ...]:
    if not who:
        raise Refusal("nobody", "Choose at least one.")
    return who
