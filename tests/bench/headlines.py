"""The work that is done most, timed in turns so that whatever else the machine does falls on all alike."""

import asyncio
import re
import time
from collections import defaultdict
from itertools import count
from statistics import median

from tests.bench.client import Pipe, encoded, signed_in
from tests.bench.everything import act, counted, shown_in
from tests.bench.seeding import session_of

ROUNDS, CONNECTIONS = 150, 16
_numbers = count(1)


def our_work(server, party):
    """By name, functions that each give one timed answer. The change is a coin gained, which redraws the
    player's own numbers, the party list, the log and the undo button, in a state never drawn before."""
    ann, gm, gain = session_of(party.players[0]), session_of(party.gm), party.gain(party.players[0])

    def load(session):
        return server.get(party.url, signed_in(session))

    def change():
        shown = shown_in(load(ann))
        answer = counted(server, lambda: act(server, ann, party.url, *gain, shown=shown))
        assert answer.json()["from"] == shown
        return answer

    def unchanged(session):
        load(session)
        return counted(server, lambda: load(session))

    def changed(session):
        load(session)
        act(server, ann, party.url, *gain, page="")  # and nobody has drawn any of it
        return counted(server, lambda: load(session))

    return {
        "sheet": lambda: unchanged(ann),
        "sheet after a change": lambda: changed(ann),
        "table": lambda: unchanged(gm),
        "table after a change": lambda: changed(gm),
        "change": change,
    }


def their_work(server, described):
    def send(request):
        body = request.get("body", "").replace("{n}", str(next(_numbers))).encode()
        answer = server.send("POST" if body else "GET", request["path"], request["headers"], body)
        assert answer.status == 200, f"{request['path']} answered {answer.status}"
        return answer

    def in_turn(requests):
        send(described["sheet"][0])  # as ours are, it is timed straight after another request
        *earlier, last = map(send, requests)
        last.ms += sum(each.ms for each in earlier)
        return last

    return {name: lambda name=name: in_turn(described[name]) for name in ("sheet", "table", "change")}


def empty_view(server):
    def send():
        server.get("/bench/empty")
        return server.get("/bench/empty")

    return {"empty view": send}


def in_turns(subjects, rounds=ROUNDS):
    answers = defaultdict(list)
    for _ in range(3 + rounds):
        for subject, work in subjects.items():
            for name, do in work.items():
                answer = do()
                answers[subject, name].append((answer.ms, answer.queries, answer.size))
    figures = defaultdict(dict)
    for (subject, name), each in answers.items():
        times = [ms for ms, *_ in each[3:]]
        _, queries, size = each[-1]
        figures[subject][name] = {
            "ms": median(times),
            "p95_ms": centile(times, 95),
            "queries": queries,
            "bytes": size,
        }
    return dict(figures)


def centile(values, which):
    return sorted(values)[min(len(values) - 1, len(values) * which // 100)]


async def throughput(url, path, headers, seconds=4):
    times, errors = [], 0

    async def keep_asking(deadline):
        nonlocal errors
        pipe = await Pipe.to(url)
        request = encoded(pipe.host, "GET", path, headers)
        while time.perf_counter() < deadline:
            answer = await pipe.send(request)
            times.append(answer.ms)
            errors += answer.status != 200
        pipe.close()

    began = time.perf_counter()
    await asyncio.gather(*(keep_asking(began + seconds) for _ in range(CONNECTIONS)))
    rate = len(times) / (time.perf_counter() - began)
    return {
        "pages_a_second": rate,
        "median_ms": median(times),
        "p99_ms": centile(times, 99),
        "errors": errors,
    }


def first_load(server, party, person):
    """The page and all that it links to, as sent. Fonts are every face that the stylesheet could ask for."""
    page = server.get(party.url, signed_in(session_of(person)))
    links = re.findall(
        r'<(?:script|img)\b[^>]* src="([^"]+)"|<link rel="(?!apple)[^>]* href="([^"]+)"', page.text
    )
    paths = {script or link for script, link in links}
    ours = {path: server.get(path) for path in paths if re.match("/[^/]", path)}
    styles = "".join(answer.text for path, answer in ours.items() if path.endswith(".css"))
    named = {
        path
        for path in re.findall(r"""url\(["']?([^"')]+)""", styles)
        if not path.startswith(("data:", "#", "%23"))
    }
    local = {path for path in named if re.match("/[^/]", path)}
    fonts = {path for path in local if path.endswith(".woff2")}
    ours |= {path: server.get(path) for path in local - fonts}

    def size(ending):
        return sum(answer.size for path, answer in ours.items() if path.endswith(ending))

    return {
        "bytes": page.size + size(""),
        "requests": 2 + len(ours),  # with the page itself, and its socket
        "page_bytes": page.size,
        "style_bytes": size(".css"),
        "script_bytes": size(".js"),
        "font_bytes": sum(server.get(path).size for path in fonts),
        "from_elsewhere": len(paths - ours.keys()) + len(named - local),
    }
