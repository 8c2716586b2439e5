"""Save every campaign and account to a file. People can play on meanwhile."""

import argparse
from pathlib import Path

from blackletter.server import backups, schema
from blackletter.server.data import DataFolder, add_data_argument
from blackletter.server.problems import Problem


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the zip file to write")
    parser.add_argument("--overwrite", action="store_true", help="replace the file if it exists")
    add_data_argument(parser)


def run(options: argparse.Namespace) -> None:
    file: Path = options.file
    if file.exists() and not file.is_file():
        raise Problem(f"{file} is not a file. Name one, such as blackletter.zip.")
    if file.exists() and not options.overwrite:
        raise Problem(f"{file} exists already. Choose another name, or add --overwrite.")
    with DataFolder(options.data).opened(create=False), schema.locked():
        if not schema.applied():
            raise Problem("Blackletter has never run on this database, so there is nothing to back up.")
        try:
            backups.back_up(file)
        except OSError as error:
            raise Problem(f"Cannot write {file}: {error.strerror}.") from None
    print(f"Backed up to {file}. Keep it private: it holds secrets, and what signs people in.")
