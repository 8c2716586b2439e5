"""People who trade, bleed, talk and write all at once, and the books that say how it must come out."""

import itertools
import random
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

import psycopg

from blackletter.rules.fantasy.gear import Stash
from tests.rules.fantasy.sheets import ItemFactory, someone
from tests.server.remote import deliver

STASH, SILVER, WOUNDS = "stash", 1000, 100

# One statement, so one moment.
_STORED = """
SELECT (SELECT json_agg(json_build_array(kind, document)) FROM campaigns_piece),
       (SELECT coalesce(json_agg(json_build_array(key, facts) ORDER BY number), '[]') FROM campaigns_event),
       (SELECT coalesce(json_agg(token), '[]') FROM campaigns_submission)
"""


@dataclass
class Move:
    action: str
    fields: dict
    changes: dict = field(default_factory=dict)  # (holder, what): by how much
    submission: str = field(default_factory=lambda: secrets.token_hex(8))

    @property
    def is_logged(self):
        return not self.action.startswith("figure.")


class Market:
    """Each player has a sheet. A GM plays them all, so everything is contested."""

    def __init__(self, group, people):
        self.sheets, self.opening, self.names = {}, Counter(), {}
        for person in people:
            assert person.client.cookies  # signed in before any thread asks
            if not person.seat.gm:
                items = ItemFactory.build_batch(2)
                sheet = someone(*items, STR=20, silver=SILVER, wounds_die=2 * WOUNDS, wounds=WOUNDS)
                self.sheets[person] = group.put(sheet, owner=person).id
                self.names[sheet.id] = sheet.name
                self.opening.update({(sheet.id, "silver"): SILVER, (sheet.id, "wounds"): WOUNDS})
                self.opening.update((sheet.id, item.id) for item in items)
        group.put(group.table.one(Stash))
        # Only a hint: it lags behind the server, as a screen does.
        self.holders = {what: holder for holder, what in self.opening if what not in ("silver", "wounds")}
        self.traders = [Trader(self, person, seed) for seed, person in enumerate(people)]
        self.done, self.refused, self.doubled = [], [], []

    def __str__(self):
        return (
            f"{len(self.done)} actions acknowledged, {len(self.doubled)} of them sent twice; "
            f"refused: {dict(Counter(self.refused))}; done: {dict(Counter(m.action for m in self.done))}"
        )

    def stored(self, url):
        """What everyone holds, the log from its start, and the submissions dealt with."""
        with psycopg.connect(url) as database:
            pieces, log, submissions = database.execute(_STORED).fetchone()
        holdings = Counter()
        for kind, thing in pieces:
            if kind in ("fantasy.sheet", "fantasy.stash"):
                holder = STASH if kind == "fantasy.stash" else thing["id"]
                holdings.update({(holder, tally): thing.get(tally, 0) for tally in ("silver", "wounds")})
                holdings.update((holder, item["id"]) for item in thing.get("items", ()))
                holdings.update((holder, word) for word in thing.get("notes", "").split())
                holdings.update((holder, word) for word in thing.get("name", "").split() if word[0] == "#")
        return +holdings, log, submissions

    def assert_nothing_is_half_done(self, url):
        """Safe in mid-play: the table is exactly what the submissions that it has recorded add up to."""
        holdings, log, submissions = self.stored(url)
        sent = {move.submission: move for trader in self.traders for move in list(trader.sent)}
        moves, expected = [sent[token] for token in submissions], Counter(self.opening)
        for move in moves:
            expected.update(move.changes)
        expected = {key: count for key, count in expected.items() if count}
        assert holdings == expected, set(holdings.items()) ^ set(expected.items())
        assert len(log) == sum(move.is_logged for move in moves), "an action and its log entry were parted"
        return log, submissions

    def assert_all_is_accounted_for(self, url):
        """Once play has stopped. Gives the keys of the log's entries, in order."""
        log, submissions = self.assert_nothing_is_half_done(url)
        assert sorted(submissions) == sorted(move.submission for move in self.done)
        said = [told["data"]["text"] for _, facts in log for told in facts if told["kind"] == "talk.said"]
        for trader in self.traders:
            theirs = [move.fields["message"] for move in trader.sent if move.action == "talk"]
            assert [line for line in said if line in theirs] == theirs
        return [key for key, _ in log]


class Trader:
    def __init__(self, market, person, seed):
        self.market, self.person, self.chance = market, person, random.Random(seed)
        self.sheets = list(market.sheets.values()) if person.seat.gm else [market.sheets[person]]
        self.words = (f"#{seed}.{number}" for number in itertools.count())
        self.texts = {("figure.rename", sheet): name for sheet, name in market.names.items()}
        kinds = [self.bleed, self.pay, self.bank, self.give, self.stash, self.take, self.talk, self.write]
        self.kinds = itertools.cycle(self.chance.sample(kinds, len(kinds)))
        self.sent = []

    def act(self, apps):
        next(self.kinds)(apps, self.chance.choice(self.sheets))

    def send(self, apps, move):
        """One in four is sent twice at the same moment, to two processes if there are two."""
        self.sent.append(move)
        targets = [apps[0], apps[-1]] if self.chance.random() < 0.25 else [self.chance.choice(apps)]
        with ThreadPoolExecutor() as threads:
            answers = list(
                threads.map(
                    lambda app: deliver(app, self.person, move.action, move.fields, move.submission), targets
                )
            )
        if all("refusal" in answer for answer in answers):
            # Someone else was quicker, and there is no other good reason.
            assert answers[0]["code"] in ("no_such_item", "gone", "too_few", "conflict"), answers
            self.market.refused.append(answers[0]["code"])
            return answers[0]
        self.market.done.append(move)
        self.market.doubled.extend(targets[1:])
        return None

    def other_than(self, sheet):
        return self.chance.choice([other for other in self.market.sheets.values() if other != sheet])

    def bleed(self, apps, sheet):
        by = self.chance.choice((-1, 1))
        fields = {"sheet": sheet, "tally": "wounds", "by": by}
        self.send(apps, Move("fantasy.adjust", fields, {(sheet, "wounds"): by}))

    def pay(self, apps, sheet):
        amount, to = self.chance.randint(1, 9), self.other_than(sheet)
        changes = {(sheet, "silver"): -amount, (to, "silver"): amount}
        self.send(apps, Move("fantasy.give_silver", {"sheet": sheet, "amount": amount, "to": to}, changes))

    def bank(self, apps, sheet):
        amount = self.chance.choice((-5, -2, 3, 7))
        fields = {"sheet": sheet, "amount": abs(amount), "take": amount < 0}
        changes = {(sheet, "silver"): -amount, (STASH, "silver"): amount}
        self.send(apps, Move("fantasy.stash_silver", fields, changes))

    def give(self, apps, sheet):
        to = self.other_than(sheet)
        self.carry(apps, "fantasy.give_item", sheet, to, sheet=sheet, to=to)

    def stash(self, apps, sheet):
        self.carry(apps, "fantasy.stash_item", sheet, STASH, sheet=sheet)

    def take(self, apps, sheet):
        self.carry(apps, "fantasy.take_item", STASH, sheet, sheet=sheet)

    def carry(self, apps, action, source, destination, **fields):
        """Everyone reaches for the first item that they can see."""
        holders = self.market.holders
        item = next((item for item, holder in holders.items() if holder == source), None)
        if item is None:
            return self.pay(apps, fields["sheet"])
        changes = {(source, item): -1, (destination, item): 1}
        if not self.send(apps, Move(action, fields | {"item": item}, changes)):
            holders[item] = destination
        return None

    def talk(self, apps, sheet):
        self.send(apps, Move("talk", {"message": f"Word {next(self.words)}"}))

    def write(self, apps, sheet):
        """Adds a word to the one line of the notes, or to the name. If shown another's text, keeps both."""
        word = next(self.words)
        rarely = sum(move.action == "figure.rename" for move in self.sent) < 2  # a name is short
        action = "figure.rename" if rarely and self.chance.random() < 0.4 else "figure.notes"
        while True:
            was = self.texts.get((action, sheet), "")
            fields = {"figure": sheet, "was": was, "text": f"{was} {word}".strip()}
            conflict = self.send(apps, Move(action, fields, {(sheet, word): 1}))
            self.texts[action, sheet] = conflict["theirs"] if conflict else fields["text"]
            if not conflict:
                return
