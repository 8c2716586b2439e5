"""This process's one LISTEN connection, which wakes the rooms that a commit concerns."""

import asyncio
import logging
import time

import psycopg
from django.db import connection

from campaigns.live.presence import HEARTBEAT_SECONDS, Presence
from campaigns.live.rooms import Room, in_thread
from campaigns.live.watchers import Watcher
from campaigns.models import new_token
from campaigns.pipeline.saving import CHANNEL

logger = logging.getLogger(__name__)


class Hub:
    def __init__(self) -> None:
        self.rooms: dict[int, Room] = {}
        self._name = new_token()
        self._presence = Presence()
        self._unannounced: set[int] = set()
        self._tasks: list[asyncio.Task[None]] = []

    def join(self, campaign_id: int, watcher: Watcher) -> None:
        if not self._tasks:
            self._tasks = [asyncio.create_task(self._listen()), asyncio.create_task(self._announce())]
        room = self.rooms.setdefault(campaign_id, Room(campaign_id))
        room.watchers.add(watcher)
        room.doubt(watcher)  # its user may have signed out since it was admitted
        self._unannounced.add(campaign_id)

    def leave(self, campaign_id: int, watcher: Watcher) -> None:
        room = self.rooms[campaign_id]
        room.watchers.discard(watcher)
        self._unannounced.add(campaign_id)
        if not room.watchers:
            del self.rooms[campaign_id]
            self._presence.forget(campaign_id)

    async def _listen(self) -> None:
        parameters = connection.get_connection_params()
        for django_only in ("cursor_factory", "context"):
            parameters.pop(django_only, None)
        while True:
            try:
                async with await psycopg.AsyncConnection.connect(autocommit=True, **parameters) as listener:
                    await listener.execute(f"LISTEN {CHANNEL}")
                    await in_thread(_check_pool)
                    for room in self.rooms.values():  # whatever happened meanwhile was missed
                        room.doubt(*room.watchers)
                    async for notice in listener.notifies():
                        self._hear(*notice.payload.split(":"))
            except psycopg.Error:
                logger.warning("Waiting for the database to come back")
                await asyncio.sleep(0.5)

    def _hear(self, topic: str, number: str = "0", *details: str) -> None:
        if topic == "user":
            for room in self.rooms.values():
                if theirs := [
                    each for each in room.watchers if each.seat and each.seat.user_id == int(number)
                ]:
                    room.doubt(*theirs)
        elif int(number) not in self.rooms:
            return
        elif topic == "table":
            self.rooms[int(number)].changed(*details)
        elif topic == "here":
            process, *seats = details
            self._hear_of_company(self.rooms[int(number)], process, seats)

    def _hear_of_company(self, room: Room, process: str, seats: list[str]) -> None:
        if self._presence.hear(room.campaign_id, process, seats) and process != self._name:
            self._unannounced.add(room.campaign_id)
        present = self._presence.seats(room.campaign_id)
        for watcher in room.watchers:
            if watcher.seat and watcher.present != present:
                watcher.present = present
                watcher.stirred.set()

    async def _announce(self) -> None:
        """In batches, so that going from one page to another does not make a name flicker."""
        last_heartbeat = time.monotonic()
        while True:
            await asyncio.sleep(0.5)
            if time.monotonic() - last_heartbeat > HEARTBEAT_SECONDS:
                last_heartbeat = time.monotonic()
                self._unannounced.update(self.rooms)
            notices = [
                ":".join(["here", str(each), self._name, *self._seats(each)]) for each in self._unannounced
            ]
            self._unannounced.clear()
            if notices:
                try:
                    await in_thread(lambda: _notify(notices))  # noqa: B023 - awaited at once
                except Exception:  # the next heartbeat says it again
                    logger.warning("Could not announce who is here")

    def _seats(self, campaign_id: int) -> set[str]:
        room = self.rooms.get(campaign_id)
        return {watcher.seat.key for watcher in room.watchers if watcher.seat} if room else set()


def _check_pool() -> None:
    """After a database restart, the pool's dead connections would stall the next action."""
    connection.pool.check()  # type: ignore[attr-defined]


def _notify(notices: list[str]) -> None:
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_notify(%s, notice) FROM unnest(%s::text[]) notice", [CHANNEL, notices])


hub = Hub()
