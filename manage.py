#!/usr/bin/env python
"""Django's commands, on the database that `blackletter` serves from: `uv run manage.py shell`."""

import sys

from django.core.management import execute_from_command_line

from blackletter.server import backups
from blackletter.server.data import DataFolder
from blackletter.server.problems import Problem

if __name__ == "__main__":
    try:
        folder = DataFolder()
        with folder.opened():
            if sys.argv[1:2] == ["migrate"] and folder.postgres and backups.has_data():
                backups.back_up_into(folder.backups, "before-migration")
            execute_from_command_line()
    except Problem as problem:
        sys.exit(str(problem))
