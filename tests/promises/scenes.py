"""States from which the bot sets out. Each gives the pages to start from.

An action that the bot cannot reach from any of them fails test_every_action.py: add a scene for it."""

from dataclasses import replace

from blackletter.rules.encounter import Encounter
from blackletter.rules.things import Figure, Question, Thing
from blackletter.rules.threads import Clock, Thread
from campaigns.games import belongs
from campaigns.journal.notes import Note
from campaigns.library.entries import shelve
from campaigns.library.shelves import shelves_of
from campaigns.pipeline.running import changing
from tests.factories import SeatFactory
from tests.promises.hiding import planted
from tests.promises.world import LIST

SCENES = []


def scene(lay):
    SCENES.append(lay)
    return lay


def scenes_of(game):
    return [lay for lay in SCENES if belongs(lay, game)]


def everyone(world, address=""):
    return [(person, address) for person in (world.ann, world.bob, world.gm)]


def set_table(world):
    """The sample, with a marker in every text, and one of everything that is kept outside a fight."""
    world.lay_sample()
    world.put(*map(planted, world.table.all(Thing)))
    for person in (world.gm, world.ann):
        world.put(planted(Note(name="Suspicions")), owner=person)
    world.gm.do("note.reveal", note=world.put(planted(Note(name="A letter")), owner=world.gm))
    for hidden in (True, False):
        world.put(planted(Thread(text="A bell", omen=True, clock=Clock.ROUNDS, left=2, hidden=hidden)))
    binned = world.put(planted(Note(name="Shopping")), owner=world.bob)
    world.bob.do("note.delete", note=binned)
    SeatFactory(user=world.gm.seat.user, gm=True, campaign__game=world.campaign.game)
    with changing(world.campaign.id) as play:
        for shelf in shelves_of(play.table.game).values():
            keys = [
                shelve(play, shelf.name, planted(each), secret=True) for each in list(shelf.shipped())[:2]
            ]
    world.gm.do("library.delete", entry=keys[0])
    export = world.ann.client.get(f"{world.url}export/character/{character(world).id}")
    world.uploads["figure.import"] = export.getvalue()


def character(world, person=None):
    table = world.table
    return next(
        each for each in table.all(Figure) if table.owns(world.viewer(person or world.ann, table), each)
    )


def clear(world, *kinds):
    with changing(world.campaign.id) as play:
        play.remove(*(thing for kind in kinds for thing in play.table.all(kind)))


@scene
def the_sample(world):
    return everyone(world)


@scene
def a_roll_with_real_dice(world):
    world.ann.do("seat.real_dice", real=True)
    world.ann.do("talk", message="/r 2d6")
    return [(world.ann, "")]


@scene
def a_list_half_imported(world):
    world.gm.do("import.read", text=LIST.decode())
    return [(world.gm, "import/")]


@scene
def a_chaotic_round(world):
    clear(world, Question)
    world.put(replace(world.table.all(Encounter)[0], uses_chaos=True, chaos_face=1, round=5))
    return [(world.gm, "")]


@scene
def nobody_left_to_act(world):
    fight = world.table.all(Encounter)[0]
    world.put(replace(fight, combatants=tuple(replace(each, done=True) for each in fight.combatants)))
    return [(world.gm, "")]


@scene
def an_empty_table(world):
    clear(world, Thing)
    return everyone(world)
