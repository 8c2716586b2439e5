"""The WebSocket of a live page, as plain ASGI. It only pushes."""

import asyncio
import json
import re
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from django.conf import settings
from django.db import DatabaseError
from django.http import Http404, parse_cookie

from campaigns.live.hub import hub
from campaigns.live.rooms import in_thread
from campaigns.live.watchers import FAULT, SHUT_OUT, Watcher
from campaigns.screens.patches import patch, shown_pages

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Any], Awaitable[None]]

_ADDRESS = re.compile(r"/(t|screen)/([-\w]+)/live", re.ASCII)
PATIENCE_SECONDS = 20
PULSE_SECONDS = 25  # a page cannot see pings, so it is sent an empty patch instead; 3-socket.js expects it


async def socket(scope: Message, receive: Receive, send: Send) -> None:
    await receive()
    headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
    address = _ADDRESS.fullmatch(scope["path"])
    if address is None or not _from_our_page(headers):
        await send({"type": "websocket.close"})
        return
    query = dict(parse_qsl(scope["query_string"].decode("latin-1")))
    name, _, page_query = query.get("page", "").partition("?")
    session = parse_cookie(headers.get("cookie", "")).get(settings.SESSION_COOKIE_NAME, "")
    watcher = Watcher(address[2], session if address[1] == "t" else None, name, page_query)
    with suppress(OSError):  # the browser has gone
        await send({"type": "websocket.accept"})
        code = await _watch(watcher, query.get("shown"), receive, send)
        if code:
            await send({"type": "websocket.close", "code": code})


def _from_our_page(headers: dict[str, str]) -> bool:
    origin = headers.get("origin", "")
    return origin in settings.CSRF_TRUSTED_ORIGINS or urlsplit(origin).netloc == headers.get("host")


async def _watch(watcher: Watcher, shown: str | None, receive: Receive, send: Send) -> int | None:
    try:
        table = await in_thread(watcher.admit)
    except Http404:
        return SHUT_OUT
    except DatabaseError:
        return FAULT
    hub.join(table.id, watcher)
    pushing, leaving = asyncio.create_task(_push(watcher, shown, send)), asyncio.create_task(_leaves(receive))
    try:
        await asyncio.wait([pushing, leaving], return_when=asyncio.FIRST_COMPLETED)
        return None if leaving.done() else pushing.result()
    finally:
        pushing.cancel()
        leaving.cancel()
        hub.leave(table.id, watcher)


async def _leaves(receive: Receive) -> None:
    while (await receive())["type"] != "websocket.disconnect":
        pass


async def _push(watcher: Watcher, shown: str | None, send: Send) -> int | None:
    sent, present, greeted = shown_pages.get(shown), list[str](), False
    next_pulse = None
    while True:
        try:
            async with asyncio.timeout_at(next_pulse):  # a change that sends nothing must not put it off
                await watcher.stirred.wait()
        except TimeoutError:
            greeted = False
        watcher.stirred.clear()
        if watcher.closing:
            return watcher.closing
        latest = watcher.latest
        if latest is None:
            continue
        if sent is None and latest.digest == shown:
            sent = latest
        if (
            greeted
            and sent
            and sent.digest == latest.digest
            and not watcher.settled
            and present == watcher.present
        ):
            continue
        message = patch(sent, latest) | {"settled": watcher.settled, "present": watcher.present}
        sent, present, watcher.settled, greeted = latest, watcher.present, [], True
        next_pulse = asyncio.get_running_loop().time() + PULSE_SECONDS
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                await send({"type": "websocket.send", "text": json.dumps(message)})
        except (TimeoutError, OSError):
            return None
