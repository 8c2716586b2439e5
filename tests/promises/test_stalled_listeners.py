"""A page that stops reading is owed only the latest table, never everything that it missed."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psutil
import pytest
from websockets import ConnectionClosed

from campaigns.live import sockets as live
from campaigns.live.watchers import Watcher
from campaigns.screens.panels import Drawn, Shell
from tests.promises.listeners import Listener
from tests.rules.fantasy.sheets import SheetFactory
from tests.server.remote import act

MB = 2**20
LISTENERS = 16
TO_FILL_BUFFERS = 20


@pytest.mark.soak
def test_listeners_that_stop_reading_cannot_grow_the_server(fantasy, server, soak):
    sheet = fantasy.put(SheetFactory(), owner=fantasy.ann)
    process, notes, edits = psutil.Process(server.process.pid), "", 150 if soak else 30

    with ExitStack() as sockets:
        # With its queue full, `websockets` leaves the rest unread in the kernel.
        reader, *stalled = (
            sockets.enter_context(Listener(server, fantasy.ann, compression=None, max_queue=1))
            for _ in range(1 + LISTENERS)
        )
        for edit in range(-TO_FILL_BUFFERS, edits):
            if edit == 0:
                before = process.memory_info().rss
            # Two long texts in turn, so that the server's caches of pages stay small.
            was, notes = notes, "🐺🦉"[edit % 2] * 20_000
            act(server, fantasy.ann, "figure.notes", figure=sheet.id, was=was, text=notes)
            shown = reader.shown
            while reader.shown == shown:
                reader.hear()
            reader.heard.clear()
        grown = (process.memory_info().rss - before) / MB
        owed = LISTENERS * edits * 20_000 * len(r"\ud83d\udc3a") / MB
        print(f"{LISTENERS} listeners ignored {owed:.0f} MB of pushes, and the server grew by {grown:.0f} MB")
        assert grown < 50 < owed / 2

        # Whoever wakes, or is cut off and comes back, gets the present without the past.
        act(server, fantasy.ann, "talk", message="Wake up")
        waking = stalled[0]
        try:
            waking.catch_up()
        except ConnectionClosed:
            waking = sockets.enter_context(Listener(server, fantasy.ann))
        assert waking.shown == waking.load()[1]
        assert len(stalled[0].heard) < 45


def test_a_quiet_table_keeps_a_pulse_until_its_listener_stops_reading(monkeypatch):
    monkeypatch.setattr(live, "PULSE_SECONDS", 0.01)
    monkeypatch.setattr(live, "PATIENCE_SECONDS", 0.01)
    watcher = Watcher("key", "session", "table", "", latest=Drawn("live", Shell([""], "a"), {}, "a"))
    watcher.stirred.set()
    heard = []

    async def send(message):
        heard.append(json.loads(message["text"]))
        if len(heard) == 3:
            await asyncio.Event().wait()

    with ThreadPoolExecutor() as threads:  # Playwright has this thread's event loop
        threads.submit(asyncio.run, asyncio.wait_for(live._push(watcher, "a", send), 30)).result()
    assert heard == [{"from": "a", "to": "a", "steps": [], "settled": [], "present": []}] * 3
