"""Serve the app (the default)."""

import argparse

import uvicorn
from django.core.management import call_command

from blackletter.server.data import DataFolder, add_data_argument


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="the port to listen on (8000)")
    add_data_argument(parser)


def run(options: argparse.Namespace) -> None:
    with DataFolder(options.data).opened(to_serve=True):
        call_command("migrate", verbosity=0)
        print(f"Blackletter is at http://127.0.0.1:{options.port}", flush=True)
        uvicorn.run(
            "blackletter.asgi:application",
            port=options.port,
            lifespan="off",
            log_config=None,
            access_log=False,
        )
