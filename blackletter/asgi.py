"""Sockets go straight to the live table; all else goes to Django as WSGI, which costs less a request."""

import os
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.utils.module_loading import import_string

from blackletter.server.collector import sweep_seldom

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackletter.settings")
pages = WSGIMiddleware(cast(Any, get_wsgi_application()), workers=settings.THREADS)
sweep_seldom()


async def application(scope: Any, receive: Any, send: Any) -> None:
    if scope["type"] == "websocket":
        await import_string("campaigns.live.socket")(scope, receive, send)
    else:
        await pages(scope, receive, send)
