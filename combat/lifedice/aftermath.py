"""The fallen stay where they lie when a fight ends, since that is when people think of their Hearts."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from blackletter.rules.encounter import Encounter
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.defeat import vendettas_between
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.outcome import Refusal, fact
from blackletter.rules.things import Thing
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import stored
from campaigns.state.table import Table
from combat import scene
from combat.games import FIELD, fight_ended, round_began


@dataclass(frozen=True, kw_only=True)
class Aftermath(Thing):
    fallen: tuple[str, ...] = ()  # passing foes, who go when the party moves on or fights again


stored(Aftermath, "lifedice.aftermath")


def stays(table: Table, foe: Foe) -> bool:
    return foe.id in table.one(Aftermath).fallen or _unfinished(table, foe)


def _unfinished(table: Table, foe: Foe) -> bool:
    """A vendetta or a stolen Heart is business that must outlast any fight."""
    feuding = not foe.dead and any(vendettas_between(foe, card) for card in table.all(Card))
    return feuding or any(heart.owner for heart in foe.hearts)


def _litter(table: Table, *, recurring: bool) -> list[Foe]:
    passing = table.one(Aftermath).fallen
    return [
        foe
        for foe in scene.offstage(table)
        if isinstance(foe, Foe) and not _unfinished(table, foe)
        if (foe.defeated and foe.id in passing) or (foe.dead and recurring)
    ]


def _clear(play: Play, *, recurring: bool) -> None:
    play.remove(*_litter(play.table, recurring=recurring), play.table.one(Aftermath))


@fight_ended
def leave_the_fallen(play: Play, encounter: Encounter) -> None:
    foes = (play.table.get(Foe, one.id) for one in encounter.combatants if one.passing and not one.fled)
    if fallen := tuple(foe.id for foe in foes if foe and foe.defeated and not foe.hidden):
        play.put(replace(play.table.one(Aftermath), fallen=fallen))


@round_began
def clear_the_last_fight(play: Play, encounter: Encounter) -> None:
    _clear(play, recurring=False)


@action("lifedice.move_on", gm=True)
def move_on(play: Play) -> None:
    if not _litter(play.table, recurring=True):
        raise Refusal("nobody", "There is nobody to leave behind.")
    _clear(play, recurring=True)
    play.tell(fact("lifedice/defeat.left"))


@FIELD.add(order=60)
def the_fallen(view: View, encounter: Encounter | None) -> Iterator[Panel]:
    """Those with no card in the pane: the dead after a fight, and for the GM, Defeated characters."""
    table = view.table
    if encounter:
        beaten = [
            one for one in scene.present(table) if isinstance(one, Card) and one.defeated and not one.dead
        ]
        bodies, leavable = [], False
    else:
        beaten = []
        bodies = [one.ref for one in scene.offstage(table) if one.dead and not one.hidden and view.seat]
        leavable = view.gm and bool(_litter(table, recurring=True))
    mercy = [card.ref for card in beaten if view.gm]
    if mercy or bodies or leavable:
        yield Panel("fallen", "combat/lifedice/fallen.html", mercy=mercy, bodies=bodies, leavable=leavable)
