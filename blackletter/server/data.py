"""The data folder (secret key, embedded database, automatic backups), and getting Django ready on it."""

import argparse
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import django
import platformdirs
import psycopg
from django.db import connection
from filelock import FileLock, Timeout

from blackletter.server.postgres import AS_ROOT, Postgres
from blackletter.server.problems import Problem

APP_NAME = "blackletter serve"  # on the app's connections, so that a restore can see it


def add_data_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--data", type=Path, metavar="DIR", help=f"the data folder ({default_folder()})")


def default_folder() -> Path:
    if chosen := os.environ.get("BLACKLETTER_DATA"):
        return Path(chosen)
    return Path("/var/lib/blackletter") if AS_ROOT else platformdirs.user_data_path("blackletter", False)


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or default_folder()).expanduser().resolve()
        self.backups = self.path / "backups"
        self.postgres = None if os.environ.get("DATABASE_URL") else Postgres(self.path / "postgres")
        # The system frees both when their holder dies, however it dies.
        self.serving = FileLock(self.path / "app.lock", blocking=False)
        self.changing = FileLock(self.path / "start.lock")

    @contextmanager
    def opened(self, *, to_serve: bool = False, create: bool = True) -> Iterator[None]:
        """Django, set up on a database that answers.

        A command leaves a running database running. The app stops it on the way out, whoever started it.
        """
        if self.postgres and not create and not self.postgres.folder.exists():
            raise Problem(f"There is no Blackletter database in {self.path}. Name its folder with --data.")
        with ExitStack() as stack:
            if self.postgres or not os.environ.get("BLACKLETTER_SECRET_KEY"):
                self._prepare()
            if self.postgres:
                with self.changing:
                    if to_serve or not self.postgres.process():  # first, in case of Ctrl-C while it starts
                        stack.callback(self._stop, self.postgres)
                    if to_serve:
                        self._claim(stack)
                    self.postgres.start()
                os.environ["DATABASE_URL"] = self.postgres.url
            if to_serve:
                os.environ["PGAPPNAME"] = APP_NAME
            set_up_django()
            stack.callback(connection.close_pool)  # type: ignore[attr-defined]
            stack.callback(connection.close)
            yield

    def revive(self) -> bool:
        """Start the embedded database again if it has died. Says whether it had."""
        if self.postgres is None or self.postgres.process():
            return False
        with self.changing:
            return self.postgres.start()

    def _prepare(self) -> None:
        key = self.path / "secret-key"
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            with self.changing:
                key.touch(mode=0o600)
                if not key.read_text():
                    key.write_text(secrets.token_urlsafe(50))
        except OSError as error:
            raise Problem(
                f"Cannot keep data in {self.path}: {error.strerror}. Choose a folder with --data."
            ) from None
        if not os.environ.get("BLACKLETTER_SECRET_KEY"):
            os.environ["BLACKLETTER_SECRET_KEY"] = key.read_text().strip()

    def _claim(self, stack: ExitStack) -> None:
        try:
            stack.enter_context(self.serving)
        except Timeout:
            raise Problem(
                f"Blackletter is already running on {self.path}. Stop it, or choose another --data folder."
            ) from None

    def _stop(self, postgres: Postgres) -> None:
        try:
            with self.changing, self.serving:
                postgres.stop()
        except Timeout:
            pass  # it belongs to an app that is still running


def set_up_django() -> None:
    if urlsplit(os.environ["DATABASE_URL"]).scheme not in ("postgres", "postgresql"):
        raise Problem("DATABASE_URL must look like postgresql://user:password@host:5432/name.")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackletter.settings")
    django.setup()
    try:  # outside the pool, which would hide the reason behind a timeout
        with psycopg.connect(**connection.get_connection_params()) as probe:
            encoding = probe.info.parameter_status("server_encoding")
    except psycopg.Error as error:
        raise Problem(f"Cannot reach the database: {str(error).splitlines()[0]}") from None
    if encoding != "UTF8":
        raise Problem(
            f"The database's encoding is {encoding}. Make one with `createdb -E UTF8 -T template0`."
        )
