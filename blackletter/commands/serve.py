"""Serve the app (the default)."""

import argparse
import os
import signal
from contextlib import suppress

from blackletter.server import workers
from blackletter.server.addresses import lan_address, listen, public_origin
from blackletter.server.caretaker import Caretaker, upgrade
from blackletter.server.data import DataFolder, add_data_argument
from blackletter.server.problems import Problem


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8000, help="the port to listen on (8000)")
    add_data_argument(parser)
    parser.add_argument(
        "--lan",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="let phones on this network join; give this machine's address if the guess is wrong",
    )
    parser.add_argument("--url", help="the public URL, when behind a proxy (or set BLACKLETTER_URL)")
    parser.add_argument("--host", help="the address to listen on (127.0.0.1, or all of them with --lan)")
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="how many processes serve (1)")


def run(options: argparse.Namespace) -> None:
    if options.workers < 1:
        raise Problem("--workers must be at least 1.")
    stop_on_signals()
    host = options.host or ("127.0.0.1" if options.lan is None else "0.0.0.0")
    folder = DataFolder(options.data)
    with suppress(KeyboardInterrupt), listen(host, options.port) as listener:
        greeting = publish_addresses(options, host, listener.getsockname()[1])
        with folder.opened(to_serve=True):
            upgrade(folder)
            with Caretaker(folder).on_duty():
                where = f"Its data is in {folder.path}. " if folder.postgres else ""
                print(f"{greeting}\n{where}Ctrl-C stops it.", flush=True)
                workers.serve(listener, options.workers)


def stop_on_signals() -> None:
    """A service manager, or the terminal closing, stops the database as cleanly as Ctrl-C does."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # not under nohup
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


def publish_addresses(options: argparse.Namespace, host: str, port: int) -> str:
    """Hand the addresses to the settings, by the environment that workers inherit, and word them."""
    if options.url:
        os.environ["BLACKLETTER_URL"] = options.url
    name = "127.0.0.1" if host in ("0.0.0.0", "::") else f"[{host}]" if ":" in host else host
    local = f"http://{name}:{port}"
    public = public_origin(os.environ.get("BLACKLETTER_URL", ""))
    greeting = (
        f"Blackletter is at {public} (listening on {host}:{port})" if public else f"Blackletter is at {local}"
    )
    if options.lan is not None:
        os.environ["BLACKLETTER_LAN_URL"] = lan = f"http://{options.lan or lan_address()}:{port}"
        return f"{greeting}\nOthers on this network can join at {lan}"
    if not public and name not in ("127.0.0.1", "[::1]", "localhost"):
        os.environ["BLACKLETTER_LAN_URL"] = local
    return greeting
