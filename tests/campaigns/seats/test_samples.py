import gzip
import re

import pytest
from django.test import Client

from blackletter.rules.encounter import Encounter
from campaigns.games import GAMES
from campaigns.models import Campaign
from campaigns.state.loading import load

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("slug", GAMES)]


def test_each_visitor_gets_one_fight_of_their_own(client, slug):
    assert f"/sample/{slug}/" in client.get("/").text
    address = client.post(f"/sample/{slug}/").url
    assert client.post(f"/sample/{slug}/").url == address
    assert load(Campaign.objects.get().id).all(Encounter)
    stranger = Client()
    assert stranger.post(f"/sample/{slug}/").url != address
    assert stranger.get(address).status_code == 404


def test_the_first_load_of_a_table_keeps_to_its_budget(client, slug):
    page = client.post(f"/sample/{slug}/", follow=True).text
    linked = re.findall(r'<(?:script src|link rel="(?:stylesheet|icon|manifest)" href)="(.+?)"', page)
    bodies = [page.encode(), *(client.get(address).content for address in linked)]
    assert len(bodies) <= 8
    assert sum(len(gzip.compress(body)) for body in bodies) < 60_000
