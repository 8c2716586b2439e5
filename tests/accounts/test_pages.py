from datetime import timedelta

import pytest
from django.http import HttpResponse
from django.test import Client
from django.utils import timezone

from blackletter.accounts import throttle
from blackletter.accounts.chores import clear_expired
from blackletter.accounts.links import absolute
from blackletter.accounts.models import Session, Throttle, User
from blackletter.accounts.sessions import roll
from campaigns.models import Campaign, Seat
from campaigns.seats.keeper import keeper_of
from campaigns.state.loading import load
from tests.factories import SeatFactory, UserFactory

pytestmark = pytest.mark.django_db
PASSWORD = "a lantern in the fog"
MABEL = {"username": "Mabel", "password": PASSWORD}


@pytest.fixture
def mabel():
    user = UserFactory(username="Mabel")
    user.set_password(PASSWORD)
    user.save()
    return user


def device(user):
    client = Client()
    client.force_login(user)
    return client


def who(client):
    """By the session's user column, as a table page would find them."""
    cookie = client.cookies.get("sessionid")
    return User.objects.filter(sessions=cookie.value).first() if cookie else None


def test_signing_in_ignores_the_case_of_the_name_and_goes_on(client, mabel):
    response = client.post("/sign-in/?next=/t/abc/", MABEL | {"username": " mABEL "})
    assert (response.url, who(client)) == ("/t/abc/", mabel)


@pytest.mark.parametrize(
    "onward", ["//elsewhere.test", "https://elsewhere.test", "/\\elsewhere.test", "/%0a"]
)
def test_signing_in_never_leads_off_the_site(client, mabel, onward):
    assert client.post(f"/sign-in/?next={onward}", MABEL).url == "/"


@pytest.mark.parametrize("wrong", [{"password": "nope"}, {"username": "Nobody"}])
def test_a_wrong_password_and_a_wrong_name_look_alike(client, mabel, wrong):
    assert "do not match" in client.post("/sign-in/", MABEL | wrong).text
    assert who(client) is None


def test_signing_out_takes_a_post_and_ends_the_session(mabel):
    client = device(mabel)
    assert client.get("/sign-out/").status_code == 405
    client.post("/sign-out/")
    assert not Session.objects.exists()


def test_a_guest_adds_a_password_and_keeps_their_seat_on_another_device(client):
    seat = SeatFactory()
    phone = device(seat.user)
    assert "Keep your seat" in phone.get("/account/").text
    assert "Your account is made" in phone.post("/sign-up/", MABEL, follow=True).text
    client.post("/sign-in/", MABEL)
    assert who(client) == who(phone) == seat.user


def test_a_guest_who_signs_in_brings_their_seats(mabel):
    seat = SeatFactory()
    device(seat.user).post("/sign-in/", MABEL)
    assert mabel.seats.get() == seat


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"username": "MABEL"}, "has that username already"),
        ({"username": "Ｍａｂｅｌ"}, "has that username already"),
        ({"username": "Mabel\u200b"}, "invisible"),
        ({"username": "x" * 10_000}, "at most 40"),
        ({"username": "a\0b"}, "Null characters"),
        ({"username": " "}, "Enter a username"),
        ({"password": "short"}, "too short"),
        ({"password": "password123"}, "too common"),
    ],
)
def test_a_bad_sign_up_says_why(client, mabel, fields, reason):
    assert reason in client.post("/sign-up/", MABEL | {"username": "Osric"} | fields).text
    assert User.objects.count() == 1


def test_a_username_stays_text(client):
    page = client.post("/sign-up/", MABEL | {"username": "<i>שלום</i> 🎲"}, follow=True).text
    assert "&lt;i&gt;שלום&lt;/i&gt; 🎲" in page


def test_sign_up_can_be_closed(client, settings, mabel):
    settings.SIGN_UP_OPEN = False
    for visitor in (client, device(UserFactory())):
        assert "closed here" in visitor.post("/sign-up/", MABEL | {"username": "Osric"}).text
    assert not User.objects.filter(username="Osric").exists()
    client.post("/sign-in/", MABEL)
    assert who(client) == mabel


def test_changing_a_password_takes_the_old_one_and_signs_other_devices_out(mabel):
    laptop, phone = device(mabel), device(mabel)
    change = {"current": "a guess", "password": "two ravens at dusk"}
    assert "not your password" in laptop.post("/account/password/", change).text
    assert who(phone) == mabel
    laptop.post("/account/password/", change | {"current": PASSWORD})
    assert (who(laptop), who(phone)) == (mabel, None)
    assert who(laptop).check_password("two ravens at dusk")


def test_deleting_an_account_leaves_shared_campaigns_whole(mabel):
    seat = SeatFactory(user=mabel, gm=True)
    co_gm = SeatFactory(campaign=seat.campaign, gm=True)
    SeatFactory(user=mabel, campaign__purpose="private")
    client = device(mabel)
    assert "not your password" in client.post("/account/delete/", {"current": "a guess"}).text
    client.post("/account/delete/", {"current": PASSWORD})
    assert User.objects.get() == co_gm.user
    assert Seat.objects.get(id=seat.id).user is None
    assert keeper_of(load(seat.campaign_id)).id == co_gm.id
    assert Campaign.objects.get().version != seat.campaign.version  # so that open screens follow


def test_guessing_is_stopped_without_locking_out_the_house_or_the_owner_elsewhere(client, mabel):
    for _ in range(throttle.PASSWORD.count):
        client.post("/sign-in/", {"username": "mabel", "password": "a guess"})
    assert "Try again in 15 minutes" in client.post("/sign-in/", MABEL).text
    assert who(client) is None
    assert Client().post("/sign-in/", MABEL, REMOTE_ADDR="192.0.2.7").status_code == 302

    for friend in range(6):
        details = MABEL | {"username": f"Friend {friend}"}
        assert Client().post("/sign-up/", details).status_code == 302
        for _ in range(5):
            Client().post("/sign-in/", details | {"password": "a slip"})
        assert Client().post("/sign-in/", details).status_code == 302

    Throttle.objects.update(until=timezone.now() - timedelta(minutes=1))
    assert client.post("/sign-in/", MABEL).status_code == 302


def test_too_many_sign_ups_get_429_however_an_ipv6_address_varies(client):
    client.post("/sign-up/", REMOTE_ADDR="2001:db8::1")
    Throttle.objects.update(count=throttle.SIGN_UP.count)
    response = client.post("/sign-up/", MABEL, REMOTE_ADDR="2001:db8::2")
    assert (response.status_code, response["Retry-After"]) == (429, "3600")
    assert client.post("/sign-up/", MABEL, REMOTE_ADDR="2001:db8:1::2").status_code == 302


@pytest.mark.parametrize(("days_left", "renewed"), [(364.5, False), (3, True)])
def test_a_session_rolls_at_most_daily(rf, mabel, days_left, renewed):
    rf.cookies = device(mabel).cookies
    ends = timezone.now() + timedelta(days=days_left)
    Session.objects.update(expire_date=ends)
    roll(rf.get("/"), response := HttpResponse(), ends)
    assert ("sessionid" in response.cookies) == (Session.objects.get().expire_date > ends) == renewed


def test_a_session_outlives_the_secret_key(mabel, settings):
    client = device(mabel)
    settings.SECRET_KEY = "another machine's"
    assert "Mabel" in client.get("/account/").text


def test_housekeeping_clears_only_what_has_expired(mabel):
    old, new = device(mabel), device(mabel)
    past = timezone.now() - timedelta(days=1)
    Session.objects.filter(pk=old.cookies["sessionid"].value).update(expire_date=past)
    Throttle.objects.create(key="old", count=1, until=past)
    clear_expired()
    assert (who(old), who(new), Throttle.objects.count()) == (None, mabel, 0)


def test_links_prefer_the_public_address_and_then_the_lan(rf, settings):
    assert absolute(rf.get("/"), "/x") == "http://testserver/x"
    settings.LAN_URL = "http://table.test:8000"
    assert absolute(rf.get("/"), "/x") == "http://table.test:8000/x"
    settings.PUBLIC_URL = "https://play.test"
    assert absolute(rf.get("/"), "/x") == "https://play.test/x"
