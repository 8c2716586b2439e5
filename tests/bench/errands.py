"""Work that is done now and then: searches, forecasts, exports, imports, signing up and starting."""

import re
import secrets
import time
from functools import partial
from http.cookies import SimpleCookie

from blackletter.rules.plans import Plan
from campaigns.models import Campaign
from campaigns.state.sessions import Sessions
from tests.bench.client import CSRF, Connection, form, signed_in
from tests.bench.everything import act, counted, figures
from tests.bench.seeding import session_of
from tests.bench.usage import memory_mb


def searches(server, party):
    gm, player = session_of(party.gm), session_of(party.players[0])
    who, session = party.character(party.players[0]).id, party.table.one(Sessions).number // 2
    asked = {
        "chronicle, a common word": "chronicle/?q=the",
        "chronicle, two words": "chronicle/?q=bridge+safe",
        "chronicle, words never found together": "chronicle/?q=bridge+bodies",
        "chronicle, a word never said": "chronicle/?q=zygote",
        "chronicle, one letter": "chronicle/?q=s",
        "chronicle, one character": f"chronicle/?who={who}",
        "chronicle, an old session": f"chronicle/?session={session}",
        "recap": f"recap/?session={session}",
        "library": "library/?q=iron",
    }
    for name, address in asked.items():
        answers, headers = [], signed_in(gm if name == "library" else player)
        for _ in range(12):  # enough for PostgreSQL to settle on a plan
            act(server, gm, party.url, "talk", {"message": "Hm."}, page="")  # so that nothing is remembered
            answers.append(counted(server, partial(server.get, party.url + address, headers)))
        yield figures(answers[2:], name=f"search: {name}")


def forecast(server, party):
    path = f"{party.url}forecast/{party.table.all(Plan)[0].id}"
    answer = counted(server, lambda: server.get(path, signed_in(session_of(party.gm))))
    return figures([answer], name="forecast", fights=int(re.search(r"Played (\d+)", answer.text)[1]))


def archives(server, party):
    headers = signed_in(session_of(party.gm))
    export = counted(server, lambda: server.get(f"{party.url}export/campaign", headers))
    yield figures([export], name="export the campaign", bytes=export.size)
    kind, body = form({}, {"file": export.body})
    imported = counted(
        server, lambda: server.send("POST", "/import/", headers | {"Content-Type": kind}, body)
    )
    assert imported.status == 302, "the import was refused"
    yield figures([imported], name="import the campaign")


def list_import(server, party):
    rows = "".join(f"Curio {number},gear,{number % 90},It ticks when held.\n" for number in range(2000))
    send = partial(act, server, session_of(party.gm), party.url, page="import")
    steps = {"import.read": {"text": f"Name,Kind,Price,Description\n{rows}"}, "import.accept": {}}
    for action, fields in steps.items():
        answer = counted(server, partial(send, action, fields))
        assert "refusal" not in answer.json(), answer.json()
        yield figures([answer], name=f"{action}, 2,000 rows")


def forms(server, party):
    """A visitor's way through every plain form. Those with a password hash it, slowly on purpose."""
    game, name, password = party.campaign.game, secrets.token_hex(4), secrets.token_hex(8)
    invite = Campaign.objects.get(id=party.campaign.id).invite
    account = {"username": name, "password": password}
    steps = [
        ("/sign-up/", account),
        ("/", {"campaign": "The Long Winter", "game": game}),
        (f"/sample/{game}/", {}),
        (f"/alone/{game}/", {}),
        (f"/join/{invite}/", {"name": "Gus"}),
        ("/sign-out/", {}),
        ("/sign-in/", account),
        ("/account/password/", {"current": password, "password": password}),
        ("/account/delete/", {"current": password}),
    ]
    session = ""
    for path, fields in steps:
        kind, body = form(fields | {"csrfmiddlewaretoken": CSRF})
        answer = counted(
            server, partial(server.send, "POST", path, signed_in(session) | {"Content-Type": kind}, body)
        )
        assert answer.status == 302, f"{path} answered {answer.status}"
        cookie = SimpleCookie(answer.headers.get("set-cookie", "")).get("sessionid")
        session = cookie.value if cookie else session
        yield figures([answer], name=f"POST {path.replace(invite, '<token>')}")


def restart(app, path, headers):
    """From nothing running, the database included, to a table on the screen."""
    app.stop()
    began = time.perf_counter()
    app.start()
    Connection(app.url).get(path, headers)
    return {"seconds": time.perf_counter() - began, "memory_mb": memory_mb(app.process.pid)}
