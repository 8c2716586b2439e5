"""From a laptop to a server: back up, restore elsewhere, and play on through the documented proxy."""

import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import psycopg
import pytest
from playwright.sync_api import expect

from blackletter.accounts import throttle
from blackletter.accounts.models import Throttle
from characters.fantasy.sample import party
from tests.processes import ROOT, App, command, free_port, wait_until
from tests.server.remote import act, embedded_copy

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")


@pytest.fixture
def other_server(postgres):
    """An empty database, on a server that is not the embedded one being backed up."""
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute("CREATE DATABASE hosted")
        yield postgres.url.replace("/postgres?", "/hosted?")
        connection.execute("DROP DATABASE hosted WITH (FORCE)")


@contextmanager
def nginx(folder, port, routes):
    """deploy/nginx.conf on loopback, with each user agent in `routes` held to its own process."""
    key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", "privkey.pem"]
    certify = ["openssl", "req", "-x509", *key, "-out", "fullchain.pem", "-subj", "/CN=play.test"]
    subprocess.run(certify, cwd=folder, check=True, capture_output=True)
    site = (ROOT / "deploy" / "nginx.conf").read_text()
    for documented, here in {
        "/etc/letsencrypt/live/play.example.org": str(folder),
        "play.example.org": "play.test",
        "listen 443": f"listen 127.0.0.1:{port}",
        "listen 80": f"listen 127.0.0.1:{free_port()}",
        "http://blackletter": "http://$process",
    }.items():
        assert documented in site
        site = site.replace(documented, here)
    processes = " ".join(f"{agent} 127.0.0.1:{app.port};" for agent, app in routes.items())
    scratch = " ".join(f"{x}_temp_path {x};" for x in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {}\n"
        f"http {{ access_log off; {scratch} map $http_user_agent $process {{ {processes} }}\n{site}}}"
    )

    def listening():
        assert proxy.poll() is None
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as proxy:
        try:
            wait_until(listening, "nginx")
            yield
        finally:
            proxy.terminate()


@pytest.mark.skipif(not NGINX and not os.environ.get("CI"), reason="nginx is not installed")
def test_a_campaign_moves_to_a_hosted_server_and_play_goes_on(
    transactional_db, fantasy, browser, other_server, tmp_path
):
    anns, bobs, *_ = party()
    fantasy.put(anns, owner=fantasy.ann)
    fantasy.put(bobs, owner=fantasy.bob)
    backup = tmp_path / "table.zip"
    with embedded_copy(fantasy, tmp_path, "--lan", "table.test", "--host", "127.0.0.1") as laptop:
        assert f"join at http://table.test:{laptop.port}" in laptop.output
        assert httpx.get(f"{laptop.url}/sign-in/", headers={"Host": "table.test"}, trust_env=False).is_success
        act(laptop, fantasy.gm, "session.start")
        act(laptop, fantasy.ann, "fantasy.test", sheet=anns.id, stat="STR")
        assert command("backup", backup, "--data", tmp_path / "my data").returncode == 0
        act(laptop, fantasy.gm, "session.end")  # too late for the backup, which left the database running
        assert (
            "is running" in command("restore", backup, "--data", tmp_path / "my data", "--overwrite").stderr
        )

    port = free_port()
    public = f"https://play.test:{port}"
    hosted = {
        "DATABASE_URL": other_server,
        "BLACKLETTER_URL": public,
        "BLACKLETTER_DATA": str(tmp_path / "host"),
    }
    assert command("restore", backup, **hosted).returncode == 0
    assert "add --overwrite" in command("restore", backup, **hosted).stderr

    with (
        App(tmp_path / "host", **hosted) as one,
        App(tmp_path / "host", **hosted) as two,
        nginx(tmp_path, port, {"ann": one, "bob": two}),
    ):
        proxy = SimpleNamespace(url=public)
        ann = fantasy.ann.opens(browser, proxy, user_agent="ann", ignore_https_errors=True)
        bob = fantasy.bob.opens(browser, proxy, user_agent="bob", ignore_https_errors=True)
        expect(bob.get_by_role("log")).to_contain_text("Session 1 begins")
        expect(bob.get_by_role("log")).not_to_contain_text("Session 1 ends")
        expect(bob.locator(".log .entry").first).to_contain_text(anns.name)
        for player, sheet, other in ((bob, bobs, ann), (ann, anns, bob)):
            player.locator("button.stat").first.click()
            expect(other.locator(".log .entry").first).to_contain_text(sheet.name, timeout=15_000)
        assert not ann.faults and not bob.faults

        ann.goto(f"{public}/account/")
        ann.get_by_label("Username").fill("Ann")
        ann.get_by_label("Password").fill("a lantern in the fog")
        ann.get_by_role("button", name="Keep my seat").click()
        expect(ann.get_by_role("status")).to_contain_text("Your account is made")
        assert all(cookie["secure"] for cookie in ann.context.cookies())

        ann.goto(public + fantasy.ann.url)
        ann.wait_for_selector("body[data-connection=live]")
        password = command("reset-password", "ann", **hosted).stdout.split()[-1]
        expect(ann.get_by_role("log")).to_have_count(0, timeout=15_000)  # her socket is shut at once
        ann.goto(f"{public}/sign-in/?next={fantasy.ann.url}")
        ann.get_by_label("Username").fill("Ann")
        ann.get_by_label("Password").fill(password)
        ann.get_by_role("button", name="Sign in").click()
        expect(ann.get_by_role("log")).to_contain_text("Session 1 begins")

        assert not re.search("ERROR|Traceback", one.output + two.output)


def test_throttles_believe_a_forwarded_address_only_from_a_trusted_proxy(server):
    def sign_up(forwarded, peer="127.0.0.1"):
        token = "t" * 32
        headers = {"X-Forwarded-For": forwarded, "Cookie": f"csrftoken={token}", "X-CSRFToken": token}
        with httpx.Client(transport=httpx.HTTPTransport(local_address=peer, verify=False)) as client:
            return client.post(f"{server.url}/sign-up/", headers=headers).status_code

    assert sign_up("192.0.2.1") == 200
    Throttle.objects.update(count=throttle.SIGN_UP.count)
    assert sign_up("192.0.2.1") == 429
    assert sign_up("192.0.2.99, 192.0.2.1") == 429  # the first is the visitor's own claim
    assert sign_up("192.0.2.2") == 200
    if sys.platform == "linux":  # where all of 127/8 is loopback
        assert sign_up("192.0.2.1", peer="127.0.0.2") == 200
