import time

import pytest
from django.test import Client

from blackletter.accounts import throttle
from blackletter.accounts.models import Throttle, User
from campaigns.models import Seat
from campaigns.seats import joining
from tests.factories import SeatFactory, UserFactory


@pytest.fixture
def invite(fantasy):
    return f"/join/{fantasy.campaign.invite}/"


def link_back(group, person):
    group.gm.do("seat.return_link", seat=person.seat.key)
    return f"/return/{Seat.objects.get(id=person.seat.id).return_token}/"


def test_a_name_is_enough_to_join(fantasy, invite, client):
    assert "Greta, Ann and Bob" in client.get(invite).text
    assert User.objects.count() == 3
    assert client.post(invite, {"name": " Cleo "}).url == fantasy.gm.url
    assert "<b>Cleo</b> takes a seat" in fantasy.gm.sees()
    assert client.post(invite, {"name": "Cleo"}).url == fantasy.gm.url
    assert len(fantasy.table.sitting) == 4


@pytest.mark.parametrize(
    ("name", "words"), [("ANN", "link back to your seat"), ("", "what to call you"), ("x" * 81, "too long")]
)
def test_a_refused_name_makes_no_guest(invite, client, name, words):
    assert words in client.post(invite, {"name": name}).text
    assert User.objects.count() == 3


def test_a_full_table_says_so(invite, client, monkeypatch):
    monkeypatch.setattr(joining, "MOST_SEATS", 3)
    assert "seats are taken" in client.post(invite, {"name": "Cleo"}).text


def test_renewing_ends_the_old_link_and_its_code(fantasy, invite, client):
    assert client.get(f"{invite}qr.svg")["Content-Type"] == "image/svg+xml"
    fantasy.gm.do("campaign.renew_invite")
    assert client.post(invite, {"name": "Cleo"}).status_code == 404
    assert client.get(f"{invite}qr.svg").status_code == 404
    fantasy.campaign.refresh_from_db()
    assert fantasy.campaign.invite in fantasy.gm.sees("people/")


def test_whoever_left_comes_back_to_the_same_seat(fantasy, invite):
    fantasy.ann.do("seat.leave")
    assert fantasy.ann.client.get(fantasy.ann.url).status_code == 404
    fantasy.ann.client.post(invite, {"name": "Annie"})
    assert fantasy.table.seat(fantasy.ann.seat.key).name == "Annie"


def test_a_link_back_is_spent_by_one_post_and_moves_only_that_seat(fantasy, client):
    elsewhere = SeatFactory(user=fantasy.ann.seat.user).campaign.get_absolute_url()
    link = link_back(fantasy, fantasy.ann)
    assert link in fantasy.gm.sees("people/")
    assert link not in fantasy.bob.sees("people/")
    assert "Welcome back, Ann" in Client().get(link).text
    assert client.post(link, follow=True).status_code == 200
    assert client.get(elsewhere).status_code == 404
    assert fantasy.ann.client.get(fantasy.ann.url).status_code == 404
    assert Client().post(link).status_code == 404


def test_no_link_leads_to_an_accounts_seat(fantasy, client):
    link = link_back(fantasy, fantasy.ann)
    User.objects.filter(id=fantasy.ann.seat.user_id).update(username="ann")
    assert client.post(link).status_code == 404
    assert fantasy.gm.refused("seat.return_link", seat=fantasy.ann.seat.key)["code"] == "has_account"


def test_a_link_back_lapses(fantasy, client, monkeypatch):
    link, later = link_back(fantasy, fantasy.ann), time.time() + 8 * 86400
    monkeypatch.setattr(time, "time", lambda: later)
    assert client.post(link).status_code == 404


def test_a_link_back_ends_when_cancelled_or_when_the_seat_is_promoted(fantasy, client):
    links = [link_back(fantasy, fantasy.ann), link_back(fantasy, fantasy.bob)]
    fantasy.gm.do("seat.cancel_return_link", seat=fantasy.ann.seat.key)
    fantasy.gm.do("seat.co_gm", seat=fantasy.bob.seat.key, gm=True)
    assert [client.post(link).status_code for link in links] == [404, 404]


def test_a_gm_cannot_spend_a_link_back_by_mistake(fantasy, client):
    link = link_back(fantasy, fantasy.ann)
    assert "You are a GM here" in fantasy.gm.client.post(link).text
    assert client.post(link).status_code == 302


def test_a_second_seat_is_folded_into_the_one_reclaimed(fantasy, invite, client):
    client.post(invite, {"name": "Ann again"})
    client.post(link_back(fantasy, fantasy.ann))
    assert [seat.name for seat in fantasy.table.sitting] == ["Greta", "Ann", "Bob"]
    assert client.get(fantasy.ann.url).status_code == 200


def test_signing_in_brings_a_guests_seats_to_the_account(fantasy):
    account = UserFactory(username="ann")
    account.set_password("nine wet ravens")
    account.save()
    SeatFactory(campaign=fantasy.campaign, user=account, name="Greta on her phone")
    other = SeatFactory(user=fantasy.gm.seat.user)
    fantasy.gm.client.post("/sign-in/", {"username": "ann", "password": "nine wet ravens"})
    assert set(account.seats.all()) == {fantasy.gm.seat, other}
    assert len(fantasy.table.sitting) == 3


@pytest.mark.parametrize("limit", ["JOIN", "SAMPLE"])
def test_six_friends_at_one_address_get_in_and_a_flood_does_not(invite, limit):
    address = invite if limit == "JOIN" else "/sample/life-dice/"

    def arrive(number, **origin):
        return Client(**origin).post(address, {"name": f"Friend {number}"}).status_code

    assert [arrive(number) for number in range(6)] == [302] * 6
    Throttle.objects.update(count=getattr(throttle, limit).count)
    assert arrive(7) == 429
    assert arrive(8, REMOTE_ADDR="203.0.113.9") == 302
