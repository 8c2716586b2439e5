"""What goes on beside the requests: chores, daily backups, and restarting a database that has died."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import connection

from blackletter.housekeeping import do_chores
from blackletter.server import backups, schema
from blackletter.server.data import DataFolder

log = logging.getLogger(__name__)

DAY = 24 * 60 * 60


def upgrade(folder: DataFolder) -> None:
    def back_up() -> None:
        if folder.postgres:
            file = backups.back_up_into(folder.backups, "before-migration")
            print(f"Upgrading the database. It was first backed up to {file}", flush=True)

    with schema.locked():
        schema.refuse_newer(schema.applied(), "The database")
        schema.migrate(first=back_up)


class Caretaker:
    def __init__(self, folder: DataFolder) -> None:
        self.folder = folder
        self.stopping = threading.Event()
        self.chores_done = 0.0

    @contextmanager
    def on_duty(self) -> Iterator[None]:
        """The first rounds wait until the app is serving, since years of play take a while to back up."""
        threads = [
            threading.Thread(target=self._repeat, args=(self.revive_database, 0.5)),
            threading.Thread(target=self._repeat, args=(self.do_rounds, 600, 2)),
        ]
        for thread in threads:
            thread.start()
        try:
            yield
        finally:
            self.stopping.set()
            for thread in threads:
                thread.join()

    def revive_database(self) -> None:
        if self.folder.revive():
            log.warning("The embedded database had stopped, and has been started again.")
            connection.pool.check()  # type: ignore[attr-defined]

    def do_rounds(self) -> None:
        """Goes by the wall clock, which keeps counting while a laptop sleeps."""
        try:
            self._back_up_if_due()
        except OSError as error:  # a full disk is no reason to refuse to start
            log.error("The daily backup failed: %s", error)
        if time.time() - self.chores_done >= DAY:
            do_chores()
            self.chores_done = time.time()
        connection.close()

    def _back_up_if_due(self) -> None:
        made = [file.stat().st_mtime for file in backups.automatic(self.folder.backups, "daily")]
        if self.folder.postgres and time.time() - max(made, default=0) >= DAY and backups.has_data():
            backups.back_up_into(self.folder.backups, "daily")

    def _repeat(self, job: Callable[[], None], seconds: float, first: float | None = None) -> None:
        wait = first or seconds
        while not self.stopping.wait(wait):
            try:
                job()
                wait = seconds
            except Exception as error:
                log.error("%s", error)
                connection.close()
                wait = min(wait * 2, max(seconds, 30))
