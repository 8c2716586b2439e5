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
from tests.promises.market import Market
from tests.server.remote import act, embedded_copy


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
    market, tired = Market(fantasy, [fantasy.gm, fantasy.ann, fantasy.bob]), threading.Event()

    with embedded_copy(fantasy, tmp_path) as app, ThreadPoolExecutor() as threads:
        assert not database.start()  # it only finds the one that the app started
        page = fantasy.ann.opens(browser, app)
        page.evaluate("window.neverReloaded = true")

        def trade(trader):
            while not tired.is_set():
                trader.act([app])

        playing = [threads.submit(trade, trader) for trader in market.traders]

        def play_on():
            goal = len(market.done) + 10
            wait_until(lambda: len(market.done) >= goal or any(p.done() for p in playing), "play to go on")
            for each in playing:
                assert not each.done(), each.result()
            market.assert_nothing_is_half_done(database.url)
            time.sleep(chance.uniform(0, 0.05))  # so that the blow falls anywhere in an action

        try:
            play_on()
            for fault in faults:
                fault(app, database)
                play_on()
        finally:
            tired.set()
        for each in playing:
            each.result()

        market.assert_all_is_accounted_for(database.url)
        with psycopg.connect(database.url) as stored:
            assert stored.execute("SHOW fsync").fetchone() == ("on",)
        print(f"Across {len(faults)} kills: {market}")

        act(app, fantasy.gm, "talk", message="Is everyone still here?")
        expect(page.get_by_role("log")).to_contain_text("Is everyone still here?", timeout=30_000)
        assert page.evaluate("window.neverReloaded")
        assert page.locator("#live").text_content() == fantasy.ann.opens(browser, app).text_content("#live")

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
