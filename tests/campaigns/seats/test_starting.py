import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from blackletter.accounts.models import User
from blackletter.rules.fantasy.options import HouseRules
from campaigns.games import GAMES
from campaigns.models import Campaign, Seat
from campaigns.seats import founding
from campaigns.state.loading import load
from tests.factories import SeatFactory, UserFactory

pytestmark = pytest.mark.django_db
START = {
    "game": "blackletter",
    "campaign": "Salt & <Iron>",
    "username": "greta",
    "password": "nine wet ravens",
}


def test_one_form_makes_an_account_a_campaign_and_its_house_rules(client):
    response = client.post("/", START | {"blackletter-wager_limit": "6"}, follow=True)
    seat = Seat.objects.get()
    assert (seat.user.username, seat.name, seat.gm) == ("greta", "greta", True)
    assert load(seat.campaign_id).one(HouseRules).wager_limit == 6
    assert "Salt &amp; &lt;Iron&gt;" in response.text
    assert f"/join/{seat.campaign.invite}/" in response.text


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"campaign": "x" * 10_000}, "80 letters at most"),
        ({"campaign": "   "}, "Give the campaign a name"),
        ({"game": "chess"}, "Choose one of the games"),
        ({"password": "short"}, "too short"),
        ({"blackletter-wager_limit": "-1"}, "valid choice"),
    ],
)
def test_a_faulty_form_makes_nothing_and_keeps_what_was_typed(client, fault, words):
    page = client.post("/", START | fault).text
    assert words in page
    assert 'value="greta"' in page
    assert not User.objects.exists()
    assert not Campaign.objects.exists()


def test_an_account_is_asked_only_for_the_campaign(client):
    client.force_login(UserFactory(username="greta"))
    assert 'name="password"' not in client.get("/").text
    client.post("/", {"game": "life-dice", "campaign": "Hearts"})
    assert Campaign.objects.get().game == "life-dice"


def test_a_guest_who_starts_a_campaign_keeps_their_seats(fantasy):
    fantasy.ann.client.post("/", START)
    assert User.objects.get(username="greta").seats.count() == 2


def test_there_is_a_limit_to_campaigns(client, monkeypatch):
    monkeypatch.setattr(founding, "MOST_CAMPAIGNS", 1)
    client.post("/", START)
    assert "Leave or delete one first" in client.post("/", START).text
    assert Campaign.objects.count() == 1


def test_closed_sign_up_lets_no_stranger_make_a_table(client, settings):
    settings.SIGN_UP_OPEN = False
    assert "Sign-up is closed" in client.post("/", START).text
    assert client.post("/alone/blackletter/").status_code == 403
    assert not User.objects.exists()


@pytest.mark.parametrize("slug", GAMES)
def test_a_private_campaign_is_made_once_and_takes_no_guests(client, slug):
    assert client.post(f"/alone/{slug}/").url == client.post(f"/alone/{slug}/").url
    campaign = Campaign.objects.get()
    assert campaign.invite not in client.get(f"{campaign.get_absolute_url()}people/").text
    assert Client().get(f"/join/{campaign.invite}/").status_code == 404


def test_the_front_page_lists_only_my_tables_in_a_fixed_number_of_queries(fantasy):
    def front_page():
        with CaptureQueriesContext(connection) as queries:
            return fantasy.ann.client.get("/").text, len(queries)

    front_page()
    _, few = front_page()
    mine = SeatFactory.create_batch(3, user=fantasy.ann.seat.user)
    left, foreign = SeatFactory(user=fantasy.ann.seat.user, removed=True), SeatFactory()
    page, many = front_page()
    assert many == few
    assert [seat for seat in [*mine, left, foreign] if seat.campaign.key in page] == mine
    assert "Add a password" in page
