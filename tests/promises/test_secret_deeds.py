"""After a run of secret deeds, every page of an onlooker is the same to the byte, searches included."""

import pytest
from django.test import Client

from blackletter.rules.plans import Plan
from blackletter.rules.things import Figure
from campaigns.journal.notes import Note
from campaigns.library.entries import shelve
from campaigns.library.shelves import shelves_of
from campaigns.pipeline.running import changing
from campaigns.screens.pages import PAGES
from tests.promises.hiding import SHUFFLED, difference
from tests.promises.scenes import character, set_table
from tests.promises.world import World, text_of

WORD = "basilisk"


def everything_seen(world):
    queries = ["", f"?q={WORD}", *(f"?shelf={name}" for name in shelves_of(world.table.game))]
    paths = [f"{name}/" for name in PAGES if name not in SHUFFLED]
    paths += [f"show/{name}{query}" for name in ("chronicle", "recap", "pick") for query in queries]
    paths += [f"{what}/{character(world, world.bob).id}" for what in ("export/character", "print")]
    answers = {path: world.bob.client.get(world.url + path) for path in paths}
    answers["screen"] = Client().get(f"/screen/{world.table.screen}/")
    return {path: text_of(answer) for path, answer in answers.items() if answer.status_code == 200}


def in_fantasy(gm, world, lurker):
    gm.do("encounter.add", entry="monsters:bandit", count=2, hidden=True)
    gm.do("fantasy.test", sheet=character(world), stat="STR", secret=True)
    gm.do("fantasy.damage", who=lurker, amount=1, cause=WORD)
    seen = [each for each in world.table.all(Figure) if not each.hidden and not world.table.owner(each.id)]
    gm.do("fantasy.npc.add_trait", npc=seen[0], name=WORD, armour=1, hidden=True)
    gm.do("fantasy.npc.number", npc=seen[0], number="max_wounds", by=1)


def in_life_dice(gm, world, lurker):
    gm.do("encounter.add", entry="foes:ditch-robber", count=2, hidden=True)
    gm.do("lifedice.hurt", who=lurker, damage=3, cause=WORD)
    seen = [each for each in world.table.all(Figure) if not each.hidden and not world.table.owner(each.id)]
    gm.do("lifedice.foe.add_trick", foe=seen[0], name=WORD, effect="mock")


@pytest.mark.parametrize(("game", "deeds"), [("blackletter", in_fantasy), ("life-dice", in_life_dice)])
def test_secret_deeds_leave_no_trace(db, monkeypatch, game, deeds):
    world = World(game, monkeypatch)
    set_table(world)
    gm, ann = world.gm, world.ann
    lurker = next(figure for figure in world.table.all(Figure) if figure.hidden)
    before = everything_seen(world)
    assert len(before) > 15

    deeds(gm, world, lurker)
    gm.do("thread.begin", text=WORD, omen=True, timer=2, hidden=True)
    gm.do("plan.new", name=WORD)
    gm.do("plan.delete", plan=world.table.all(Plan)[0])
    gm.do("figure.delete", figure=lurker)
    world.undo()
    ann.do("note.new", name=WORD)
    ann.do("note.delete", note=world.table.all(Note)[-1])
    ann.do("talk", message=f"/gmroll d20 # {WORD}")
    with changing(world.campaign.id) as play:
        for shelf in shelves_of(play.table.game).values():
            shelve(play, shelf.name, shelf.shipped()[0], secret=True)
    for _ in range(65):  # more than a table keeps of its log
        gm.client.post(f"{world.url}do/talk", {"message": f"/w Ann {WORD}"})

    assert WORD in ann.sees(f"chronicle/?q={WORD}").partition("</form>")[2]
    after = everything_seen(world)
    assert after.keys() == before.keys()
    assert {
        path: difference(before[path], text) for path, text in after.items() if text != before[path]
    } == {}
