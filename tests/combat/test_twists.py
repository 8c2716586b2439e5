from dataclasses import replace

import pytest

from blackletter.rules.chaos import Chaos, result_of
from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.threads import Clock, Thread
from campaigns.games import GAMES
from campaigns.pipeline.running import changing
from campaigns.seats.samples import open_sample, sample_name
from campaigns.state.loading import load
from combat import scene, twists
from combat.foes import bring_on
from tests.factories import UserFactory
from tests.rules.fantasy.sheets import someone
from tests.tables import Person

FACES = {result_of(face): face for face in range(1, 11)}


def fall(campaign_id, result):
    with changing(campaign_id) as play:
        play.put(replace(scene.required(play.table), chaos_face=FACES[result]))


@pytest.fixture
def fight(fantasy):
    fantasy.put(someone(), owner=fantasy.ann)
    with changing(fantasy.campaign.id, fantasy.gm.seat.id) as play:
        bring_on(play, [Npc(name="Hag", traits=(Trait(name="Borrowed Face", hidden=True),))])
    return fantasy


@pytest.mark.parametrize("game", sorted(GAMES))
def test_every_twist_that_a_scene_offers_applies_and_undoes(db, monkeypatch, game):
    user = UserFactory()
    campaign = open_sample(user, GAMES[game], sample_name(GAMES[game]))
    gm = Person(campaign.seats.get(user=user))
    for omen in (True, False):
        gm.do("thread.begin", text="The river", omen=omen, timer=2)
    for result in set(Chaos) - {Chaos.NONE}:
        fall(campaign.id, result)
        assert len(twists.offers(load(campaign.id))) in (2, 3)
        with monkeypatch.context() as patched:
            patched.setattr(twists, "OFFERED", 99)
            before = load(campaign.id)
            for offer in twists.offers(before):
                gm.do("twist.apply", round=scene.required(before).round, twist=offer.key)
                gm.do("undo", entry=load(campaign.id).recent[-1].key)
                assert load(campaign.id).all(Thread) == before.all(Thread)


def test_a_hidden_trait_is_offered_to_the_gm_alone_and_revealed_in_a_click(fight, monkeypatch):
    monkeypatch.setattr(twists, "OFFERED", 99)
    fall(fight.campaign.id, Chaos.ALTERCATION)
    (offer,) = (each for each in twists.offers(fight.table) if each.told.kind.endswith("unveiled"))
    assert "Borrowed Face" not in fight.ann.sees()
    fight.gm.do("twist.apply", round=1, twist=offer.key)
    assert "Borrowed Face" in fight.ann.sees()
    assert fight.gm.refused("twist.pass", round=1)["code"] == "stale_turn"
    fight.undo()
    assert "Borrowed Face" not in fight.ann.sees()


def test_an_omen_of_the_gms_own_counts_rounds_until_it_is_paid_off(fight):
    fall(fight.campaign.id, Chaos.OMEN)
    fight.gm.do("twist.write", round=1, text="The roof groans", timer=1)
    while scene.required(fight.table).round == 1:
        fight.gm.do("encounter.end_turn", who=scene.waiting(fight.table), round=1)
    (thread,) = fight.table.all(Thread)
    assert thread.due and "The Omen is due" in fight.bob.sees()
    fight.gm.do("thread.close", thread=thread, paid=True)
    assert fight.table.all(Thread) == []


def test_a_secret_thread_counts_days_unseen(fantasy):
    fantasy.gm.do("thread.begin", text="The bailiff", omen=True, timer=5, clock=Clock.DAYS, hidden=True)
    fantasy.gm.do("fantasy.pass_days", day=1, days=3)
    assert fantasy.table.all(Thread)[0].left == 2
    assert "bailiff" not in fantasy.ann.sees()
