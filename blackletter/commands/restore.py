"""Load a backup into a new database, or with --overwrite into one that has been played on."""

import argparse
from pathlib import Path

from django.db import connection

from blackletter.server import backups
from blackletter.server.data import APP_NAME, DataFolder, add_data_argument
from blackletter.server.problems import Problem


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file made by `blackletter backup`")
    parser.add_argument(
        "--overwrite", action="store_true", help="replace the campaigns here, after backing them up"
    )
    add_data_argument(parser)


def run(options: argparse.Namespace) -> None:
    manifest = backups.read_manifest(options.file)
    folder = DataFolder(options.data)
    with folder.opened():
        if app_is_connected():
            raise Problem("Blackletter is running on this database. Stop it, restore, then start it again.")
        occupied = backups.has_data()
        if occupied and not options.overwrite:
            raise Problem(
                "This database has been played on. Restore into a new folder with --data, "
                "or add --overwrite to replace everything in it."
            )
        if occupied:
            saved = backups.back_up_into(folder.backups, "before-restore", sparing=options.file)
            print(f"What was here is saved in {saved}")
        backups.restore(options.file)
    print(f"Restored everything as it was on {manifest.made.astimezone():%d %B %Y at %H:%M}.")


def app_is_connected() -> bool:
    """Asks the database, since the app may be on another machine."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT FROM pg_stat_activity WHERE datname = current_database() AND application_name = %s",
            [APP_NAME],
        )
        return bool(cursor.rowcount)
