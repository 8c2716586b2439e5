import pytest

from blackletter.rules.lifedice.card import Card
from campaigns.models import Seat
from campaigns.state.loading import load
from tests.factories import CampaignFactory, SeatFactory
from tests.tables import Person


@pytest.fixture
def waiting(lifedice):
    """Bob's character, in his private campaign."""
    lifedice.bob.client.post("/alone/life-dice/")
    seat = Seat.objects.get(campaign__purpose="private")
    Person(seat).do("lifedice.random")
    return seat.campaign, load(seat.campaign_id).all(Card)[0]


def test_joining_offers_to_bring_a_waiting_character(lifedice, waiting):
    private, card = waiting
    target = SeatFactory(campaign=CampaignFactory(game="life-dice"), gm=True).campaign
    client = lifedice.bob.client
    assert f"?sheet={card.id}" in client.get("/").text
    offer = client.post(f"/join/{target.invite}/", {"name": "Bob"}, follow=True).text
    assert f'name="to" value="{target.key}"' in offer
    moved = client.post("/bring/", {"figure": card.id, "from": private.key, "to": target.key})
    assert moved.url == target.get_absolute_url()
    assert load(target.id).owner(card.id).name == "Bob"
    assert load(private.id).all(Card) == []


def test_a_character_goes_only_to_its_players_tables_of_the_same_game(lifedice, waiting):
    private, card = waiting
    other_game = SeatFactory(user=lifedice.bob.seat.user).campaign
    client, move = lifedice.bob.client, {"figure": card.id, "from": private.key}
    assert other_game.key not in client.get("/bring/").text
    assert "plays Blackletter Fantasy" in client.post("/bring/", move | {"to": other_game.key}).text
    assert "no longer sit" in lifedice.ann.client.post("/bring/", move | {"to": lifedice.campaign.key}).text
    assert load(private.id).all(Card) == [card]
