"""A live page's socket, without the browser."""

import json
import re
import socket
from urllib.parse import urlencode

import httpx
from websockets.sync.client import connect


class Listener:
    """Loads a page and opens its socket. Options go to `websockets`."""

    def __init__(self, app, person, query="", **options):
        self.address = f"{app.url}{person.url}?{query}"
        self.headers = {"Cookie": f"sessionid={person.client.cookies['sessionid'].value}"}
        self.first_page, self.shown = self.load()
        self.heard = []
        self.connection = connect(
            f"{app.url.replace('http', 'ws')}{person.url}live?"
            + urlencode({"page": f"table?{query}", "shown": self.shown}),
            sock=socket.create_connection(("127.0.0.1", app.port)),
            origin=app.url,
            additional_headers=self.headers,
            ping_interval=None,
            close_timeout=0,
            max_size=None,
            **{"max_queue": None} | options,
        )

    def __enter__(self):
        self.socket = self.connection.__enter__()
        self.hear()
        return self

    def __exit__(self, *error):
        self.connection.__exit__(*error)

    def load(self):
        """A fresh load's HTML and digest."""
        html = httpx.get(self.address, headers=self.headers, trust_env=False, verify=False, timeout=30).text
        return html, re.search(r'data-shown="(\w+)"', html)[1]

    def hear(self):
        update = json.loads(self.socket.recv(timeout=30))
        assert update["from"] in (None, self.shown), "a push does not follow on from the last"
        self.heard.append(update)
        self.shown = update["to"]

    def catch_up(self):
        """Reads until it shows what a fresh load shows, and gives that load."""
        html, digest = self.load()
        while self.shown != digest:
            self.hear()
        return html
