"""How long a change takes to reach the other seats' sockets: at one table, and at hundreds."""

import asyncio
import json
import random
import re
import time
from contextlib import suppress
from hashlib import md5
from itertools import chain, repeat
from statistics import median

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from campaigns.models import Campaign
from tests.bench.client import Pipe, action_headers, encoded, form, signed_in
from tests.bench.headlines import centile
from tests.bench.seeding import session_of
from tests.bench.usage import cpu_seconds, memory_mb

PERIOD = 5
_ENTRY = re.compile(r'"(entry-\w+)":')  # among the panels that a patch adds


class Listener:
    """An open socket, and when it first heard of each thing that `pattern` finds."""

    def __init__(self, pattern, replies=None):
        self.pattern, self.replies, self.heard, self.last = pattern, replies or {}, {}, None
        self.greeted = asyncio.Event()

    async def open(self, url, path, headers):
        self.socket = await connect(
            url.replace("http", "ws") + path,
            origin=url,
            additional_headers=headers,
            proxy=None,
            open_timeout=60,
        )
        self.task = asyncio.create_task(self._listen())
        await asyncio.wait_for(self.greeted.wait(), 60)
        return self

    async def _listen(self):
        with suppress(ConnectionClosed):
            async for message in self.socket:
                now, self.last = time.perf_counter(), message
                for found in reversed(self.pattern.findall(message)):  # a log has its newest first
                    self.heard.setdefault(found, now)
                if message in self.replies:
                    await self.socket.send(self.replies[message])
                self.greeted.set()


def delays(sent, listeners):
    """In milliseconds, or None for what never came. `sent` has each change's name, time and sender."""
    return [
        (each.heard[name] - began) * 1000 if name in each.heard else None
        for name, began, sender in sent
        for each in listeners
        if each is not sender
    ]


def summary(delays):
    came = [each for each in delays if each is not None] or [float("inf")]
    return {
        "median_ms": median(came),
        "p95_ms": centile(came, 95),
        "p99_ms": centile(came, 99),
        "deliveries": len(delays),
        "lost": delays.count(None),
    }


class Gathering:
    """A GM and five players with the table open. The players take turns to act."""

    def __init__(self, url, root, sessions, moves):
        self.url, self.root, self.sessions, self.moves, self.sent = url, root, sessions, moves, []

    async def open(self):
        self.pipe = await Pipe.to(self.url)
        path = f"{self.root}live?page=table"
        self.listeners = [
            await Listener(_ENTRY).open(self.url, path, signed_in(each)) for each in self.sessions
        ]

    async def act(self):
        turn = len(self.sent) % len(self.moves)
        (action, fields), sender = self.moves[turn], self.listeners[turn]
        kind, body = form(fields)
        headers = action_headers(self.sessions[turn], kind, "table", json.loads(sender.last)["to"])
        headers["X-Listening"] = "yes"
        answer = await self.pipe.send(
            encoded(self.pipe.host, "POST", f"{self.root}do/{action}", headers, body)
        )
        assert answer.status == 200 and "refusal" not in answer.json(), f"{action} was not done"
        self.sent.append((answer.began, sender))

    def delays(self, skipping=0):
        """Each action makes one entry in the log, so they come in the order in which they were sent."""
        entries = chain(max((each.heard for each in self.listeners), key=len), repeat(None))
        return delays([(next(entries), *each) for each in self.sent][skipping:], self.listeners)

    async def close(self):
        self.pipe.close()
        await asyncio.gather(*(each.socket.close() for each in self.listeners))


def _seats(party, rolling=False):
    players = party.players[:5]
    moves = [("talk", {"message": "/r d20"}) if rolling else party.gain(each) for each in players]
    return [session_of(each) for each in (*players, party.gm)], moves


def gathering(url, party, rolling):
    return Gathering(url, party.url, *_seats(party, rolling))


async def at_one_table(table, times):
    await table.open()
    await asyncio.sleep(0.7)  # until it has been announced who is here
    for _ in range(10 + times):
        await table.act()
        await asyncio.sleep(0.03)
    await table.close()
    return summary(table.delays(skipping=10))


async def at_their_table(url, described, times):
    pattern = re.compile(re.escape(described["expect"]) + r".*?(\d{6})")
    listeners = [
        await Listener(pattern, described["replies"]).open(url, described["path"], headers)
        for headers in described["seats"][:6]
    ]
    await asyncio.gather(*(each.socket.send(described["greeting"]) for each in listeners))
    await asyncio.sleep(0.7)
    sent = []
    for number in map(str, range(100_000, 100_010 + times)):
        sent.append((number, time.perf_counter(), listeners[0]))
        await listeners[0].socket.send(described["send"].replace("{n}", number))
        await asyncio.sleep(0.03)
    await asyncio.gather(*(each.socket.close() for each in listeners))
    return summary(delays(sent[10:], listeners))


def gatherings(url, party, copies):
    sessions, moves = _seats(party)
    return [
        Gathering(
            url, f"/t/{key}/", [md5(f"{number}{each}".encode()).hexdigest() for each in sessions], moves
        )
        for number, key in Campaign.objects.filter(id__in=copies).values_list("id", "key")
    ]


async def under_load(tables, seconds, pid):
    """Each table keeps its own time, from a random start, however slow the answers are."""
    for start in range(0, len(tables), 10):
        await asyncio.gather(*(each.open() for each in tables[start : start + 10]))
    await asyncio.sleep(1)
    chance, began, worked = random.Random(1), time.perf_counter(), cpu_seconds(pid)

    async def play(table, offset):
        for turn in range(seconds // PERIOD):
            await asyncio.sleep(began + offset + turn * PERIOD - time.perf_counter())
            await table.act()

    await asyncio.gather(*(play(each, chance.uniform(0, PERIOD)) for each in tables))
    busy = (cpu_seconds(pid) - worked) / (time.perf_counter() - began)
    await asyncio.sleep(2)
    figures = summary([delay for each in tables for delay in each.delays()])
    figures |= {"tables": len(tables), "server_cores": busy, "memory_mb": memory_mb(pid)}
    await asyncio.gather(*(each.close() for each in tables))
    return figures
