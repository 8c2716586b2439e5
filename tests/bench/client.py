"""An HTTP client that adds next to nothing to what it times."""

import asyncio
import gzip
import json
import secrets
import socket
import time
from urllib.parse import urlencode, urlsplit

import httptools

FORM = "application/x-www-form-urlencoded"
CSRF = "t" * 32


class Answer:
    def __init__(self):
        self.headers, self.chunks, self.complete = {}, [], False
        self.status, self.ms, self.queries = 0, 0.0, None

    def on_header(self, name, value):
        key, earlier = name.decode().lower(), self.headers.get(name.decode().lower())
        self.headers[key] = f"{earlier}; {value.decode()}" if earlier else value.decode()

    def on_body(self, chunk):
        self.chunks.append(chunk)

    def on_message_complete(self):
        self.complete = True

    @property
    def size(self):
        return sum(map(len, self.chunks))

    @property
    def body(self):
        sent = b"".join(self.chunks)
        return gzip.decompress(sent) if self.headers.get("content-encoding") == "gzip" else sent

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


def encoded(host, method, path, headers, body=b""):
    lines = [f"{method} {path} HTTP/1.1", f"Host: {host}", "Accept-Encoding: gzip"]
    lines += [f"{name}: {value}" for name, value in headers.items()]
    lines += [f"Content-Length: {len(body)}"] if method == "POST" else []
    return "\r\n".join([*lines, "", ""]).encode() + body


class Connection:
    """One kept-alive connection. An answer is timed from the first byte sent to the last received."""

    def __init__(self, url):
        self.url, self.address, self.socket, self.used = url, urlsplit(url), None, 0.0

    def send(self, method, path, headers=None, body=b""):
        if self.socket is None or time.monotonic() - self.used > 1:  # servers drop idle connections
            self.close()
            self.socket = socket.create_connection((self.address.hostname, self.address.port), 300)
            self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        request, answer = encoded(self.address.netloc, method, path, headers or {}, body), Answer()
        parser = httptools.HttpResponseParser(answer)
        began = time.perf_counter()
        self.socket.sendall(request)
        while not answer.complete:
            received = self.socket.recv(2**18)
            assert received, f"{method} {path} was cut off"
            parser.feed_data(received)
        answer.ms = (time.perf_counter() - began) * 1000
        answer.status, self.used = parser.get_status_code(), time.monotonic()
        if answer.headers.get("connection") == "close":
            self.close()
        return answer

    def get(self, path, headers=None):
        answer = self.send("GET", path, headers)
        assert answer.status == 200, f"{path} answered {answer.status}"
        return answer

    def close(self):
        if self.socket:
            self.socket.close()
        self.socket = None


def signed_in(session):
    return {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}


def form(fields, files=None):
    """Its content type and body."""
    if not files:
        return FORM, urlencode(fields, doseq=True).encode()
    boundary = secrets.token_hex(16)
    parts = [(f'name="{name}"', str(value).encode()) for name in fields for value in fields[name]]
    parts += [(f'name="{name}"; filename="{name}"', data) for name, data in files.items()]
    body = b"".join(
        f"--{boundary}\r\nContent-Disposition: form-data; {names}\r\n\r\n".encode() + data + b"\r\n"
        for names, data in parts
    )
    return f"multipart/form-data; boundary={boundary}", body + f"--{boundary}--\r\n".encode()


def action_headers(session, kind, page, shown):
    """As the page's script sends them."""
    own = {"Content-Type": kind, "X-Submission": secrets.token_hex(12), "X-Page": page, "X-Shown": shown}
    return signed_in(session) | own


class Pipe:
    """A connection for the event loop, where many are open at once."""

    def __init__(self, host, reader, writer):
        self.host, self.reader, self.writer, self.close = host, reader, writer, writer.close

    @classmethod
    async def to(cls, url):
        address = urlsplit(url)
        return cls(address.netloc, *await asyncio.open_connection(address.hostname, address.port))

    async def send(self, request):
        answer = Answer()
        parser, answer.began = httptools.HttpResponseParser(answer), time.perf_counter()
        self.writer.write(request)
        while not answer.complete:
            received = await self.reader.read(2**18)
            assert received, "an answer was cut off"
            parser.feed_data(received)
        answer.ms, answer.status = (time.perf_counter() - answer.began) * 1000, parser.get_status_code()
        return answer
