"""`kill -9` in mid-play, on the embedded database with its real durability settings."""

import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import psycopg
import pytest
from playwright.sync_api import expect

from blackletter.server.postgres import Postgres
from tests.processes import App, command, free_port, wait_until
from tests.server.remote import act, embedded_copy


class BusyGM:
    """Starts and ends sessions. One lost or doubled action would have the next one refused."""

    def __init__(self, app, gm):
        self.app, self.gm = app, gm
        self.acknowledged = 0
        self.tired = threading.Event()

    def play(self):
        while not self.tired.is_set() or self.acknowledged % 2:
            act(self.app, self.gm, "session.end" if self.acknowledged % 2 else "session.start")
            self.acknowledged += 1


def kill_app(app, database):
    before = database.process()
    app.kill()
    app.start()
    assert database.process() == before, "the running database is adopted"


def kill_database(app, database):
    server = database.process()
    for process in [*server.children(), server]:
        with suppress(psutil.NoSuchProcess):
            process.kill()


def kill_postmaster_alone(app, database):
    database.process().kill()


@pytest.mark.soak
def test_no_acknowledged_action_is_lost_and_browsers_catch_up(
    transactional_db, fantasy, browser, tmp_path, soak
):
    faults = [kill_app, kill_database]
    if soak:
        faults = [kill_app, kill_database, kill_app, kill_postmaster_alone] * 10
    database, chance = Postgres(tmp_path / "my data" / "postgres"), random.Random(1)

    with embedded_copy(fantasy, tmp_path) as app, ThreadPoolExecutor() as threads:
        page = fantasy.ann.opens(browser, app)
        page.evaluate("window.neverReloaded = true")
        gm = BusyGM(app, fantasy.gm)
        playing = threads.submit(gm.play)

        def play_on():
            goal = gm.acknowledged + 4
            wait_until(lambda: gm.acknowledged >= goal or playing.done(), "play to go on")
            assert not playing.done(), playing.result()
            time.sleep(chance.uniform(0, 0.05))  # so that the blow falls anywhere in an action

        try:
            play_on()
            for fault in faults:
                fault(app, database)
                play_on()
        finally:
            gm.tired.set()
        playing.result()

        sessions = gm.acknowledged // 2
        expect(page.get_by_role("log")).to_contain_text(f"Session {sessions} ends", timeout=30_000)
        assert page.evaluate("window.neverReloaded")

        assert not database.start()
        with psycopg.connect(database.url) as stored:
            assert stored.execute(
                """SELECT (SELECT count(*) FROM campaigns_event), (SELECT count(*) FROM campaigns_submission),
                          (SELECT document->'number' FROM campaigns_piece WHERE kind = 'sessions')"""
            ).fetchone() == (gm.acknowledged, gm.acknowledged, sessions)
            assert stored.execute("SHOW fsync").fetchone() == ("on",)
        print(f"{gm.acknowledged} actions acknowledged across {len(faults)} kills")

        second = command("--data", database.folder.parent, "--port", free_port())
        assert "already running" in second.stderr
        assert app.healthy()

        assert app.stop() == 0
        assert database.process() is None
        assert not database.sockets.exists()


def test_workers_do_not_outlive_a_killed_app(db, database_url, tmp_path):
    def running(process):
        with suppress(psutil.NoSuchProcess):
            return process.status() != psutil.STATUS_ZOMBIE

    with App(tmp_path, "--workers", "2", DATABASE_URL=database_url) as app:
        workers = psutil.Process(app.process.pid).children()
        assert len(workers) >= 2
        app.kill()
        wait_until(lambda: not any(map(running, workers)), "the workers to stop")
