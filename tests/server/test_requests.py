import gzip
import logging
import socket
from types import SimpleNamespace

import psutil
import pytest
from django.db import OperationalError

from blackletter import housekeeping
from blackletter.server import health
from blackletter.server.addresses import lan_address, public_origin
from blackletter.server.logs import LinklessFormatter
from blackletter.server.problems import Problem
from campaigns import views


def fails_with(error):
    def fail(*arguments):
        raise error

    return fail


def test_health_follows_the_database(client, db, monkeypatch):
    assert client.get("/healthz").status_code == 200
    monkeypatch.setattr(health, "connection", SimpleNamespace(cursor=fails_with(OperationalError("gone"))))
    assert client.get("/healthz").status_code == 503


def test_pages_are_guarded_and_compressed(client):
    response = client.get("/sign-in/", headers={"Accept-Encoding": "gzip"})
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
    assert response["Referrer-Policy"] == "same-origin"
    assert b"Sign in" in gzip.decompress(response.content)


def test_an_unknown_host_is_told_what_to_set(client):
    response = client.get("/sign-in/", headers={"Host": "elsewhere.example"})
    assert response.status_code == 400
    assert "BLACKLETTER_URL" in response.text


@pytest.mark.parametrize(("kind", "limit"), [("text/plain", 2), ("multipart/form-data; boundary=x", 64)])
def test_a_body_past_the_limit_is_refused_unread(client, kind, limit):
    response = client.generic("POST", "/sign-in/", b"x", kind, CONTENT_LENGTH=str(limit * 2**20 + 1))
    assert response.status_code == 413
    assert f"{limit} MB" in response.text


def test_nul_in_an_address_or_a_cookie_is_no_fault(client, db):
    assert client.get("/t/abc/%00/").status_code == 404
    assert client.get("/account/", HTTP_COOKIE='sessionid="abcdefgh\\000"').status_code == 302


def test_an_untrusted_proxy_is_named_instead_of_redirected_for_ever(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    response = client.get("/sign-in/", headers={"X-Forwarded-Proto": "https"}, REMOTE_ADDR="192.0.2.9")
    assert "add 192.0.2.9 to BLACKLETTER_PROXIES" in response.text


def test_a_fault_is_logged_without_the_link(client, caplog, monkeypatch):
    token = "secret" * 3
    monkeypatch.setattr(views, "admit_screen", fails_with(ValueError(f"bad {token}")))
    client.raise_request_exception = False
    assert client.get(f"/screen/{token}/").status_code == 500
    (record,) = [record for record in caplog.records if record.levelno == logging.ERROR]
    text = LinklessFormatter().format(record)
    assert "/screen/<slug:token>/" in text
    assert token not in text


def test_a_broken_chore_does_not_stop_the_next(monkeypatch):
    done = []
    monkeypatch.setattr(housekeeping, "_chores", [fails_with(ValueError()), lambda: done.append(1)])
    housekeeping.do_chores()
    assert done == [1]


def test_the_public_url_is_written_as_browsers_write_it():
    assert public_origin("HTTPS://Play.Test:443/") == "https://play.test"
    assert public_origin("http://play.test:8080") == "http://play.test:8080"
    for wrong in ("play.test", "https://play.test/games"):
        with pytest.raises(Problem, match="must look like"):
            public_origin(wrong)


def test_the_lan_address_is_one_that_a_phone_could_reach(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.0.9", "wlan0": "10.0.0.4"}
    addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in cards.items()}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {n: SimpleNamespace(isup=n != "eth0") for n in cards})
    assert lan_address() == "10.0.0.4"
