"""The pages open on one campaign in this process, redrawn together after each change."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import connection
from django.http import Http404

from campaigns.live.watchers import FAULT, SHUT_OUT, Watcher
from campaigns.screens.panels import Drawn
from campaigns.state.loading import load, remembered
from campaigns.state.table import Table

Result = TypeVar("Result")
logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(2, "live")


async def in_thread(work: Callable[[], Result]) -> Result:
    def and_release() -> Result:
        try:
            return work()
        finally:
            connection.close()  # back to the pool

    return await asyncio.get_running_loop().run_in_executor(_threads, and_release)


class Room:
    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id
        self.watchers: set[Watcher] = set()
        self._table: Table | None = None
        self._due: str | None = None  # a version, or "" for whatever the database holds
        self._submissions: list[tuple[str, str]] = []
        self._doubted: set[Watcher] = set()
        self._task: asyncio.Task[None] | None = None

    def changed(self, version: str, sender: str = "", submission: str = "") -> None:
        self._due = "" if self._due == "" else version
        if submission:
            self._submissions.append((sender, submission))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._redraw())

    def doubt(self, *watchers: Watcher) -> None:
        """Ask the database again whether these may stay."""
        self._doubted.update(watchers)
        self.changed("")

    async def _redraw(self) -> None:
        while self._due is not None:
            version, self._due = self._due, None
            submissions, self._submissions = self._submissions, []
            doubted, self._doubted = self._doubted, set()
            for watcher, seen in (await self._looks(version, doubted)).items():
                if isinstance(seen, int):
                    watcher.closing = seen
                else:
                    watcher.latest = seen
                    own = [
                        token for sender, token in submissions if watcher.seat and sender == watcher.seat.key
                    ]
                    watcher.settled = (watcher.settled + own)[-50:]
                watcher.stirred.set()

    async def _looks(self, version: str, doubted: set[Watcher]) -> dict[Watcher, Drawn | int]:
        watchers = list(self.watchers)

        def look() -> dict[Watcher, Drawn | int]:
            table = remembered(self.campaign_id, version)
            if table is None or (self._table and table.changes < self._table.changes):
                table = load(self.campaign_id)
            self._table = table
            return {watcher: watcher.look(table, recheck=watcher in doubted) for watcher in watchers}

        try:
            return await in_thread(look)
        except Http404:
            return dict.fromkeys(watchers, SHUT_OUT)
        except Exception:  # browsers reconnect, and catch up once the database is back
            logger.exception("A table could not be read")
            return dict.fromkeys(watchers, FAULT)
