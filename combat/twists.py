"""The Chaos Die's offers to the GM: a few twists drawn from the scene, each applied in a click."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

from blackletter.rules import threads
from blackletter.rules.chaos import Chaos
from blackletter.rules.encounter import Encounter
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact
from blackletter.rules.things import Figure, Thing
from blackletter.rules.threads import Clock, Thread
from campaigns.fields import Words
from campaigns.games import Hook
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import require_free
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import stored
from campaigns.state.table import Table, once_per_version
from campaigns.wording import as_told, plain, worded
from combat import scene
from combat.games import CHAOS
from combat.threads import Timer, begin_thread

OFFERED = 3
PROMISES = (Chaos.OMEN, Chaos.BENEDICTION)


@dataclass(frozen=True, kw_only=True)
class Twisted(Thing):
    """The last roll of the Chaos Die that the GM has dealt with."""

    roll: str = ""


stored(Twisted, "twisted")


@dataclass(frozen=True)
class Twist:
    result: Chaos
    told: Fact  # both the offer and the log's line
    subject: Thing
    effect: Callable[[Play], object] | None = None  # with none, `told` becomes a thread
    timer: int = 0
    clock: Clock = Clock.ROUNDS
    reveals: bool = False

    @property
    def key(self) -> str:
        return blake2b(
            repr((self.told.kind, self.told.data, self.subject.id)).encode(), digest_size=6
        ).hexdigest()


def twist(kind: str, who: Figure | None = None, **data: Any) -> Fact:
    return fact(kind, **data, **({"who": who.ref} if who else {}))


def applying(outcome: Outcome[Any]) -> Callable[[Play], object]:
    return lambda play: play.apply(outcome)


twist_sources: Hook[Callable[[Table], Iterable[Twist]]] = Hook()


def _roll_of(encounter: Encounter) -> str:
    return f"{encounter.id}:{encounter.round}"


def _awaits_gm(table: Table, encounter: Encounter) -> bool:
    return encounter.chaos not in (None, Chaos.NONE) and table.one(Twisted).roll != _roll_of(encounter)


@once_per_version
def offers(table: Table) -> list[Twist]:
    """One of each sort, shuffled by the round, so that they hold still while the GM reads them."""
    encounter = scene.required(table)
    fitting = [
        each
        for source in twist_sources.of(table.game)
        for each in source(table)
        if each.result is encounter.chaos
    ]
    fitting.sort(key=lambda each: blake2b(f"{_roll_of(encounter)}{each.key}".encode()).digest())
    return list({each.told.kind: each for each in fitting}.values())[:OFFERED]


@CHAOS.add()
def offered_twists(view: View, encounter: Encounter) -> Iterator[Panel]:
    if view.gm and _awaits_gm(view.table, encounter):
        yield Panel(
            "twists",
            "combat/twists.html",
            offers=[(each.key, as_told(each.told), each.timer, each.clock) for each in offers(view.table)],
            round=encounter.round,
            promise=encounter.chaos in PROMISES,
        )


def _settle(play: Play, round: int) -> Encounter:
    encounter = scene.required(play.table)
    if round != encounter.round or not _awaits_gm(play.table, encounter):
        raise Refusal("stale_turn", "That roll of the Chaos Die is already dealt with.")
    play.put(Twisted(id=play.table.one(Twisted).id, roll=_roll_of(encounter)))
    return encounter


@action("twist.apply", gm=True)
def apply_twist(play: Play, round: int, twist: str) -> None:
    _settle(play, round)
    chosen = next((each for each in offers(play.table) if each.key == twist), None)
    if chosen is None:
        raise Refusal("gone", "The scene has changed, and that twist no longer fits it.")
    play.reveals = chosen.reveals
    if chosen.effect is None:
        text = plain(worded(as_told(chosen.told)))[:300]
        clock = chosen.clock if chosen.timer else None
        play.apply(
            threads.begin(Thread(text=text, omen=chosen.result is Chaos.OMEN, clock=clock, left=chosen.timer))
        )
    else:
        require_free(play.table, chosen.subject)
        play.tell(chosen.told)
        chosen.effect(play)


@action("twist.write", gm=True)
def write_twist(
    play: Play, round: int, text: Words, timer: Timer = 0, clock: Clock = Clock.ROUNDS, hidden: bool = False
) -> None:
    result = _settle(play, round).chaos
    if result in PROMISES:
        begin_thread(play, text, result is Chaos.OMEN, timer, clock, hidden)
    else:
        play.tell(fact("twists.written", text=text))


@action("twist.pass", gm=True)
def pass_twist(play: Play, round: int) -> None:
    _settle(play, round)
