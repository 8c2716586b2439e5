"""The sample campaign: an ambush at a ford, one round in, played by the real rules on chosen dice."""

from dataclasses import replace

from blackletter.content import fantasy as content
from blackletter.rules.fantasy.traits import WhichTrait
from blackletter.rules.members import find
from blackletter.rules.plans import Line, Plan
from blackletter.rules.things import Figure, fresh
from campaigns.pipeline.play import Play
from campaigns.pipeline.rolling import Fall
from campaigns.seats.samples import next_entry, sample, sample_seat
from characters.fantasy.sample import party
from combat.fantasy.attacking import attack, choose_trait
from combat.fights import begin_round, open_fight
from combat.foes import enlist, from_library

PLAYERS = ("Ada", "Ben", "Cleo", "Dev")
NOTES = (
    "The Queen wants the party’s silver, and will bargain for it. "
    "Blood in the water wakes the Drowned Bride: show her when it suits you."
)


def _next_faces(play: Play, sides: int, *faces: int) -> None:
    play.roller.script = [Fall(sides, faces)]


def _named(play: Play, name: str) -> Figure:
    return next(figure for figure in play.table.all(Figure) if figure.name.startswith(name))


def _blow(play: Play, who: str, target: str, *faces: int) -> None:
    next_entry(play)
    _next_faces(play, 6, *faces)
    attack(play, _named(play, who), _named(play, target))


def _prepare(play: Play) -> None:
    lines = (
        Line(name="Bridge Troll", entry="monsters:troll"),
        Line(name="Wolf", entry="monsters:wolf", count=2, hidden=True),
    )
    notes = "The only dry way on. The wolves wait for whoever is thrown over the side."
    play.put(Plan(name="The toll bridge", notes=notes, lines=lines))


@sample("The Ford at Gallows Hill")
def ambush_at_the_ford(play: Play) -> None:
    for player, sheet in zip(PLAYERS, party(), strict=True):
        play.put(sheet, owner=sample_seat(play, player))
    anselm = _named(play, "Brother Anselm")
    mastiff = replace(fresh(find(content.retainers(), "mastiff", "retainer")), employer=anselm.id)
    play.put(mastiff, owner=play.table.owner(anselm.id))
    _prepare(play)

    play.roller.script = [Fall(20, (16,)), Fall(20, (8,)), Fall(20, (11,)), Fall(6, (5, 2)), Fall(20, (6,))]
    open_fight(play, name="Ambush at the ford", notes=NOTES)
    band = ("bandit-queen", "crossbowman", "bandit", "bandit", "bandit")
    enlist(play, [foe for key in band for foe in from_library(play.table, f"monsters:{key}")])
    enlist(play, from_library(play.table, "monsters:drowned-bride", hidden=True))
    next_entry(play)
    _next_faces(play, 10, 5)
    begin_round(play)

    _blow(play, "Maud", "Hired Crossbowman", 6)
    for question in play.table.all(WhichTrait):
        play.remove(question)
        choose_trait(play, question, "pavise")
    _blow(play, "Bandit Queen", "Brother Anselm", 4)
    next_entry(play)
    _next_faces(play, 10, 2)
    begin_round(play)
