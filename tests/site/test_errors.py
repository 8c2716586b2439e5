import pytest
from django.test import Client

from blackletter.site.errors import server_error


def test_a_missing_page_says_what_to_do_without_the_database(client):
    response = client.get("/nowhere/")
    assert response.status_code == 404
    assert "ask your GM" in response.text


def test_a_script_gets_only_the_words(client):
    assert client.get("/nowhere/", headers={"HX-Request": "true"}).text.startswith("No such page.")


@pytest.mark.django_db
def test_a_stale_form_is_explained():
    response = Client(enforce_csrf_checks=True).post("/")
    assert response.status_code == 403
    assert "Reload it" in response.text


def test_a_crash_is_owned_up_to(rf):
    response = server_error(rf.get("/"))
    assert response.status_code == 500
    assert "The fault is ours" in response.text
