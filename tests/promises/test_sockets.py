"""The real server's socket: who may open it, what it sends, and when it closes."""

import json
from contextlib import ExitStack
from urllib.parse import urlencode

import pytest
from django.conf import settings
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from blackletter.rules.things import Figure
from campaigns.live.watchers import PAGE_GONE, SHUT_OUT
from campaigns.screens.pages import PAGES, SCREEN_PAGE
from tests.promises.inputs import AWKWARD
from tests.promises.scenes import set_table
from tests.promises.world import World


@pytest.fixture
def world(server, monkeypatch):
    return World("blackletter", monkeypatch)


@pytest.fixture
def listen(server, world):
    with ExitStack() as sockets:

        def listen(person, page="table", root=world.url, origin=server.url, shown=""):
            session = person.client.cookies[settings.SESSION_COOKIE_NAME].value if person else ""
            address = f"ws://127.0.0.1:{server.port}{root}live?{urlencode({'page': page, 'shown': shown})}"
            headers = {"Cookie": f"{settings.SESSION_COOKIE_NAME}={session}"}
            return sockets.enter_context(
                connect(address, origin=origin, additional_headers=headers, proxy=None)
            )

        yield listen


def heard(socket):
    """The next message, or the code with which it closed."""
    try:
        return json.loads(socket.recv(30))
    except ConnectionClosed as closed:
        return closed.rcvd.code


def until(socket, words=None):
    """All that it sends before these words, or before it closes, and how it ended."""
    messages = [heard(socket)]
    while isinstance(messages[-1], dict) and not (words and words in str(messages[-1])):
        messages.append(heard(socket))
    return messages[:-1], messages[-1]


def test_only_a_seat_or_the_screens_link_opens_a_socket(world, listen):
    screen = f"/screen/{world.table.screen}/"
    for person in (world.gm, world.ann):
        assert heard(listen(person))["steps"]
    assert heard(listen(None, SCREEN_PAGE, screen))["steps"]

    for outsider in (None, world.gone, world.elsewhere.gm):
        assert heard(listen(outsider)) == SHUT_OUT
    assert heard(listen(None, root=f"/t/{world.table.screen}/")) == SHUT_OUT
    assert heard(listen(world.gm, SCREEN_PAGE, f"/screen/{world.campaign.key}/")) == SHUT_OUT
    with pytest.raises(InvalidStatus):
        listen(world.gm, origin="http://elsewhere.test")

    for name, page in PAGES.items():
        if name != SCREEN_PAGE:
            assert heard(listen(None, name, screen)) == PAGE_GONE, name
        if page.gm or name == SCREEN_PAGE:
            assert heard(listen(world.ann, f"{name}?as={world.gm.seat.key}")) == PAGE_GONE, name
    for value in (each[:2000] for each in AWKWARD.values()):
        assert heard(listen(world.ann, value)) == PAGE_GONE
        assert heard(listen(world.ann, f"table?sheet={value}", shown=value))["steps"]


def test_a_socket_closes_as_soon_as_its_right_ends(world, listen):
    screen = listen(None, SCREEN_PAGE, f"/screen/{world.table.screen}/")
    world.gm.do("seat.co_gm", seat=world.cat.seat.key, gm=True)
    ends = [
        (listen(world.bob), SHUT_OUT, lambda: world.gm.do("seat.remove", seat=world.bob.seat.key)),
        (listen(world.ann), SHUT_OUT, lambda: world.ann.client.post("/sign-out/")),
        (screen, SHUT_OUT, lambda: world.gm.do("screen.link", on=True)),
        (listen(world.cat, "library"), PAGE_GONE, lambda: world.cat.do("seat.step_down")),
        (listen(world.cat), SHUT_OUT, lambda: world.gm.do("campaign.delete")),
    ]
    for socket, _, _ in ends:
        assert heard(socket)["steps"]
    for socket, code, end in ends:
        end()  # and nothing after it, so nothing else can be what closes the socket
        assert until(socket)[1] == code


def test_a_secret_sends_a_player_not_one_message(world, listen):
    set_table(world)
    lurker = next(figure for figure in world.table.all(Figure) if figure.hidden)
    sockets = [listen(world.bob), listen(None, SCREEN_PAGE, f"/screen/{world.table.screen}/")]
    gms = listen(world.gm)
    for socket in (*sockets, gms):
        heard(socket)
    secrets = [
        (world.gm, "talk", {"message": "/gmroll d20"}),
        (world.ann, "talk", {"message": "/w gm I take the ring"}),
        (world.gm, "fantasy.damage", {"who": lurker, "amount": 1}),
        (world.gm, "encounter.add", {"entry": "monsters:wolf", "count": 2, "hidden": True}),
    ]
    for person, action, fields in secrets:
        person.do(action, **fields)
        until(gms, "entry-")
    world.gm.do("talk", message="/r d6 # curtain")
    for socket in sockets:
        before, last = until(socket, "curtain")
        assert [message for message in before if message["steps"] or message["settled"]] == []
        assert "Wolf" not in str(last)
