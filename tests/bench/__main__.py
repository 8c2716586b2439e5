"""Time the app over real HTTP and sockets, on a database of its own. docs/performance.md has the method."""

import argparse
import json
import os
import resource
import sys
import tempfile
from pathlib import Path

from blackletter.server.data import DataFolder
from tests.bench import report
from tests.bench.targets import targets
from tests.bench.usage import memory_mb
from tests.processes import App

PARTS = (
    "everything",
    "sizes",
    "headlines",
    "throughput",
    "delivery",
    "clicks",
    "load",
    "errands",
    "crowded",
    "start",
)


def parse():
    parser = argparse.ArgumentParser(prog="./run bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print the figures as data")
    parser.add_argument("--check", action="store_true", help="fail if a target that needs no peer is missed")
    parser.add_argument("--only", nargs="+", choices=PARTS, metavar="PART", help=f"of {', '.join(PARTS)}")
    parser.add_argument("--tables", type=int, default=300, help="how many play at once under load (300)")
    parser.add_argument("--seconds", type=int, default=30, help="for how long, from 5 up (30)")
    parser.add_argument("--workers", type=int, default=2, help="how many processes serve them (2)")
    parser.add_argument(
        "--beside", type=Path, metavar="FILE", help="time another app's addresses in turn with ours"
    )
    options = parser.parse_args()
    if not 2 <= options.tables <= 1000 or options.seconds < 5:
        parser.error("--tables is from 2 to 1000, and --seconds at least 5")
    return options


def measure(options, folder):
    beside = json.loads(options.beside.read_text()) if options.beside else None
    with App(folder, DJANGO_SETTINGS_MODULE="tests.bench.settings") as app:
        with DataFolder(folder).opened():
            from django.conf import settings

            from tests.bench import errands, measuring

            settings.ALLOWED_HOSTS.append("testserver")
            idle = {"beside": {"memory_mb": memory_mb(beside["pid"])}} if beside else {}
            run = measuring.Run(app, folder, options, beside)
            figures = run.measure()
            party = next(iter(run.large.values()))
            first_page = (party.url, errands.signed_in(errands.session_of(party.gm)))
        if run.wants("start"):
            measuring.say("Timing: start")
            starts = sorted(
                (errands.restart(app, *first_page) for _ in range(3)), key=lambda each: each["seconds"]
            )
            figures["start"] = {"ours": starts[1]} | idle
        measuring.say("Done")
    return figures


def main():
    options = parse()
    for name in [name for name in os.environ if name.startswith(("BLACKLETTER_", "DATABASE_URL"))]:
        del os.environ[name]  # or it could reach the developer's own game
    os.environ["DJANGO_SETTINGS_MODULE"] = "blackletter.settings"
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))  # for the sockets
    # Not the system's temporary folder, which may be in memory, where fsync costs nothing.
    with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
        figures = measure(options, Path(folder).resolve())
    held = list(targets(figures))
    if options.json:
        print(json.dumps(figures | {"targets": [vars(each) | {"met": each.met} for each in held]}, indent=1))
    else:
        report.show(figures)
    return int(options.check and not all(each.met for each in held))


if __name__ == "__main__":
    sys.exit(main())
