"""Every action, page and other address, timed on the real server from a recorded state."""

import re
from statistics import median

from tests.bench.client import action_headers, form, signed_in
from tests.bench.seeding import session_of
from tests.promises.test_routes import ROUTES, address
from tests.promises.world import live_page

TIMES = 3  # after one more that compiles its templates
APART = ("export/campaign", "forecast/", "<name>/", "show/", "do/")  # timed elsewhere


def shown_in(answer):
    found = re.search(r'data-shown="(\w+)"', answer.text)
    return found[1] if found else ""


def counted(server, send):
    before = int(server.get("/bench/queries").body)
    answer = send()
    answer.queries = int(server.get("/bench/queries").body) - before
    return answer


def act(server, session, url, action, fields, files=None, page="table", shown=""):
    kind, body = form(fields, files)
    answer = server.send("POST", f"{url}do/{action}", action_headers(session, kind, page, shown), body)
    assert answer.status == 200, f"{action} answered {answer.status}"
    return answer


def figures(answers, **names):
    return names | {"ms": median(each.ms for each in answers), "queries": answers[-1].queries}


def _action(server, recorder, request, snapshot):
    """The page is open, and nothing else has been drawn, so the change is redrawn in full each time."""
    url, session, (name, query) = recorder.world.url, session_of(request.person), live_page(request.page)
    recorder.restore(snapshot)
    server.get("/bench/forget")
    shown = shown_in(server.send("GET", f"{url}{name}/?{query}", signed_in(session)))
    about = (request.action, request.fields, request.files, f"{name}?{query}", shown)
    return counted(server, lambda: act(server, session, url, *about))


def actions(server, recorder):
    for name, recorded in recorder.actions.items():
        answers = [_action(server, recorder, *recorded) for _ in range(1 + TIMES)][1:]
        if accepted := [each for each in answers if "refusal" not in each.json()]:  # the dice differ
            yield figures(accepted, kind="action", name=name)


def _page(server, world, path, person, **names):
    headers, changed, unchanged = signed_in(session_of(person)), [], []
    server.get(path, headers)
    for _ in range(TIMES):
        act(server, session_of(world.gm), world.url, "talk", {"message": "/r d20"}, page="")
        changed.append(counted(server, lambda: server.send("GET", path, headers)))
        unchanged.append(server.send("GET", path, headers).ms)
    return figures(changed, **names) | {"unchanged_ms": median(unchanged)}


def pages(server, recorder):
    world = recorder.world
    for (name, who), (visit, snapshot) in recorder.visits.items():
        recorder.restore(snapshot)
        yield _page(
            server, world, world.url + visit.address, visit.person, kind="page", name=f"{name} ({who})"
        )
    recorder.restore(recorder.at_rest)
    for route, allowed in ROUTES.items():
        path = address(world, route)
        due = "gm" in allowed and not any(part in route for part in APART) and route != "t/<key>/"
        if due and server.send("GET", path, signed_in(session_of(world.gm))).status == 200:
            yield _page(server, world, path, world.gm, kind="page", name=f"/{route}")


def untimed(recorder, rows):
    """Whatever the product has that these rows lack."""
    timed = {(row["kind"], row["name"].partition(" ")[0]) for row in rows}
    wanted = {("action", name) for name in recorder.wanted} | {
        ("page", name) for name in recorder.wanted_pages
    }
    return sorted(name for _, name in wanted - timed)
