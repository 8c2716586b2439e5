"""One whole run, in order. Importing this needs Django to be set up."""

import gc
import os
import sys
import time

import uvloop

from campaigns.games import GAMES
from tests.bench import clicks, delivery, errands, everything, headlines, recordings, seeding
from tests.bench.client import Connection, signed_in
from tests.bench.seeding import session_of
from tests.processes import App

_began = time.monotonic()


def say(what):
    print(f"{time.monotonic() - _began:4.0f} s  {what}", file=sys.stderr, flush=True)


class Run:
    def __init__(self, app, folder, options, beside):
        self.app, self.folder, self.options, self.beside = app, folder, options, beside
        self.server, self.figures = Connection(app.url), {}

    def wants(self, part):
        return not self.options.only or part in self.options.only

    def measure(self):
        say("Seeding")
        self.new, self.large = ({game: seeding.new_party(game) for game in GAMES} for _ in range(2))
        self.recorders = {game: recordings.record(game) for game in GAMES if self.wants("everything")}
        self.enumerate("new")
        say("Letting years go by")
        with seeding.in_bulk():
            share = seeding.OTHER_CAMPAIGNS // len(GAMES)
            self.others = {game: seeding.copy_party(party, share) for game, party in self.new.items()}
            for party in self.large.values():
                seeding.age(party.campaign, party.gm)
            for each in self.recorders.values():
                each.weigh_down(seeding.age(each.world.campaign, each.world.gm))
        self.enumerate("large")
        gc.freeze()
        for part in ("sizes", "headlines", "throughput", "delivery", "clicks", "load", "errands", "crowded"):
            if self.wants(part):
                say(f"Timing: {part}")
                self.figures[part] = getattr(self, part)()
        return self.figures

    def parties(self):
        for game in GAMES:
            yield f"{game} new", self.new[game]
            yield f"{game} large", self.large[game]

    def enumerate(self, size):
        for game, recorder in self.recorders.items():
            say(f"Timing every action and page: {game} {size}")
            rows = [*everything.actions(self.server, recorder), *everything.pages(self.server, recorder)]
            self.figures.setdefault("everything", {})[f"{game} {size}"] = rows
            self.figures.setdefault("untimed", {})[f"{game} {size}"] = everything.untimed(recorder, rows)

    def sizes(self):
        return {
            f"{name}, {who}": headlines.first_load(self.server, party, person)
            for name, party in self.parties()
            for who, person in (("player", party.players[0]), ("GM", party.gm))
        }

    def headlines(self):
        subjects = {name: headlines.our_work(self.server, party) for name, party in self.parties()}
        subjects["unit"] = headlines.empty_view(self.server)
        if self.beside:
            subjects["beside"] = headlines.their_work(Connection(self.beside["url"]), self.beside)
        return headlines.in_turns(subjects)

    def crowded(self):
        for party in self.large.values():
            seeding.crowd(party)
        subjects = {
            f"{game} crowded": headlines.our_work(self.server, party) for game, party in self.large.items()
        }
        return headlines.in_turns(subjects, rounds=40)

    def throughput(self):
        asked = {
            game: (self.app.url, each.url, signed_in(session_of(each.players[0])))
            for game, each in self.new.items()
        }
        if self.beside:
            asked["beside"] = (
                self.beside["url"],
                self.beside["sheet"][0]["path"],
                self.beside["sheet"][0]["headers"],
            )
        return {name: uvloop.run(headlines.throughput(*each)) for name, each in asked.items()}

    def delivery(self):
        figures = {}
        for game, party in self.new.items():
            for name, rolling in (("roll", True), ("sheet change", False)):
                table = delivery.gathering(self.app.url, party, rolling)
                figures[f"{game} {name}"] = uvloop.run(delivery.at_one_table(table, 100))
        if self.beside:
            figures["beside"] = uvloop.run(
                delivery.at_their_table(self.beside["url"], self.beside["delivery"], 100)
            )
        return figures

    def clicks(self):
        subjects = {
            f"{game} {name}": clicks.ours(self.app.url, party, control)
            for game, party in self.new.items()
            for name, control in clicks.CONTROLS[game].items()
        }
        if self.beside:
            subjects["beside"] = (self.beside["url"], self.beside["clicks"])
        return clicks.timed(subjects)

    def load(self):
        """On a server of its own, which starts with nothing in memory."""
        share, workers = self.options.tables // len(GAMES), self.options.workers
        database = {"DATABASE_URL": os.environ["DATABASE_URL"], **self.app.variables}
        with App(self.folder / "loaded", "--workers", str(workers), **database) as app:
            tables = [
                table
                for game, party in self.new.items()
                for table in delivery.gatherings(app.url, party, self.others[game][:share])
            ]
            figures = uvloop.run(delivery.under_load(tables, self.options.seconds, app.process.pid))
        return figures | {"workers": workers}

    def errands(self):
        figures = {}
        for name, party in self.parties():
            rows = [*errands.searches(self.server, party), errands.forecast(self.server, party)]
            rows += [*errands.archives(self.server, party), *errands.list_import(self.server, party)]
            figures[name] = rows + (list(errands.forms(self.server, party)) if name.endswith("new") else [])
        return figures
