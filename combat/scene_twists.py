"""Twists that suit any fight: on who is in it, their places, and the open threads."""

from collections.abc import Iterator
from functools import partial

from blackletter.rules import threads
from blackletter.rules.chaos import Chaos
from blackletter.rules.encounter import AFTER, BEFORE, Side
from blackletter.rules.things import Figure
from blackletter.rules.threads import Thread
from campaigns.state.table import Table
from characters.figures import Role, role
from characters.identity import show
from combat import scene
from combat.games import combat_of
from combat.threads import close_thread
from combat.turns import flee, regroup
from combat.twists import Twist, applying, twist, twist_sources


def in_view(table: Table, side: Side) -> list[Figure]:
    return [one for one in scene.present(table, side) if not (one.hidden or combat_of(table).fallen(one))]


@twist_sources
def on_the_party(table: Table) -> Iterator[Twist]:
    for one in (each for each in in_view(table, Side.PARTY) if role(each) is Role.CHARACTER):
        place = scene.required(table).place_of(one.id)
        if place and place.group == BEFORE:
            yield Twist(
                Chaos.CURSE, twist("twists.stumble", one), one, partial(regroup, who=one, group=AFTER)
            )
        else:
            yield Twist(
                Chaos.BLESSING, twist("twists.opening", one), one, partial(regroup, who=one, group=BEFORE)
            )
        yield Twist(Chaos.CURSE, twist("twists.cut_off", one), one, _only_told)
        yield Twist(Chaos.OMEN, twist("twists.footing", one), one, timer=2)
        yield Twist(Chaos.ALTERCATION, twist("twists.false_cover", one), one, _only_told)
        yield Twist(Chaos.BENEDICTION, twist("twists.way_out", one), one, timer=2)
        yield Twist(Chaos.BLESSING, twist("twists.high_ground", one), one, _only_told)


@twist_sources
def on_the_foes(table: Table) -> Iterator[Twist]:
    seen = in_view(table, Side.FOES)
    for foe in seen:
        yield Twist(Chaos.OMEN, twist("twists.calls_out", foe), foe, timer=3)
        yield Twist(Chaos.ALTERCATION, twist("twists.parley", foe), foe, _only_told)
        yield Twist(Chaos.BENEDICTION, twist("twists.nerve", foe), foe, timer=2)
        if len(seen) > 1:
            yield Twist(Chaos.BLESSING, twist("twists.bolts", foe), foe, partial(flee, who=(foe,)))
    for lurker in (one for one in scene.present(table, Side.FOES) if one.hidden):
        yield Twist(Chaos.CURSE, twist("twists.ambush"), lurker, partial(show, figure=lurker), reveals=True)
        yield Twist(Chaos.OMEN, twist("twists.watched"), lurker, timer=1)


@twist_sources
def on_the_threads(table: Table) -> Iterator[Twist]:
    for thread in (each for each in table.all(Thread) if not each.hidden):
        told = partial(twist, text=thread.text)
        ending = partial(close_thread, thread=thread, paid=False)
        yield Twist(Chaos.ALTERCATION, told("twists.misread"), thread, applying(threads.turn_over(thread)))
        if not thread.omen:
            yield Twist(Chaos.CURSE, told("twists.dashed"), thread, ending)
            continue
        yield Twist(Chaos.BLESSING, told("twists.averted"), thread, ending)
        if thread.clock:
            yield Twist(Chaos.BENEDICTION, told("twists.slowed"), thread, applying(threads.wind(thread, 2)))
        if thread.left:
            yield Twist(
                Chaos.CURSE, told("twists.hastened"), thread, applying(threads.wind(thread, -thread.left))
            )


def _only_told(play: object) -> None:
    """The fiction changes, and no number with it."""
