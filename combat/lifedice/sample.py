"""The sample campaign: four wretches, one bridge, and a fight already going badly."""

from dataclasses import replace

from blackletter.content import lifedice as content
from blackletter.rules.dice.rollers import ScriptedRoller
from blackletter.rules.lifedice import pain
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.defeat import Unquiet
from blackletter.rules.lifedice.foes import Foe, roll_life_dice
from blackletter.rules.lifedice.ground import Price
from blackletter.rules.plans import Line, Plan
from blackletter.rules.things import Figure, fresh
from campaigns.pipeline.play import Play
from campaigns.seats.samples import next_entry, sample, sample_seat
from characters.lifedice.sample import party
from combat import scene
from combat.foes import bring_on
from combat.lifedice.fights import clash_of, resumed

PLAYERS = ("Ada", "Bea", "Col", "Dev")
NOTES = (
    "The party is fourpence short, and Brannoch has said something about the ogre's mother.\n"
    "The robbers only want boots. The Goose is on nobody's side.\n"
    "The Lodger, hidden, has been following Mott since the inn: show him when it gets quiet."
)
# Fixed faces, so that every visitor walks in on the same fight.
FOES = (
    ("toll-ogre", (5, 2, 6, 4, 3, 3)),
    ("ditch-robber", (4, 2)),
    ("ditch-robber", (3, 4)),
    ("the-goose", (6, 3)),
    ("the-lodger", (2, 5, 4)),
)


@sample("A Penny a Leg")
def build(play: Play) -> None:
    cards = party()
    for card, player in zip(cards, PLAYERS, strict=True):
        play.put(card, owner=sample_seat(play, player))
    shipped = {foe.id: foe for foe in content.foes()}
    foes = [replace(fresh(shipped[key]), hidden=key == "the-lodger") for key, _ in FOES]
    bring_on(play, foes, name="The toll bridge", notes=NOTES)
    for foe, (_, faces) in zip(foes, FOES, strict=True):
        play.put(roll_life_dice(play.table.get(Foe, foe.id) or foe, ScriptedRoller(*faces)))
    _first_blows(play, cards[0], foes[0], foes[1], cards[1])

    son = shipped["somebodys-son"]
    play.put(Unquiet(name=son.name, killer=cards[0].name, omen=son.returns, qualities=son.qualities))
    guests = (("heart-eater", 1), ("unfinished-husband", 2), ("wedding-boar", 1))
    lines = tuple(Line(name=shipped[key].name, entry=f"foes:{key}", count=count) for key, count in guests)
    play.put(
        Plan(
            name="The wedding at Nettlecombe", notes="It is her third. The other two have come.", lines=lines
        )
    )


def _first_blows(play: Play, brannoch: Card, ogre: Foe, robber: Foe, wen: Card) -> None:
    """Brannoch lands a critical hit, and Wen gives a step to a robber's flail."""
    roller = ScriptedRoller(5, 2, 4, 2, 5, 2)

    def attack(attacker: Figure, target: Figure) -> object:
        next_entry(play)
        table = play.table
        clash = clash_of(table, table.get(Figure, attacker.id), table.get(Figure, target.id))
        outcome = pain.attack(clash, roller)
        play.apply(replace(outcome, questions=()))
        return outcome.questions[0]

    picking = attack(brannoch, ogre)
    assert isinstance(picking, pain.Pick)
    play.apply(pain.pick(picking, resumed(play.table, picking), roller, picking.dice[1].id))
    scene.spend_action(play, brannoch)
    defending = attack(robber, wen)
    assert isinstance(defending, pain.Defence)
    play.apply(pain.defend(defending, resumed(play.table, defending), roller, Price.STEP))
