"""Limits on how often one address may try something, counted in PostgreSQL so that all processes agree.

They are sized for a household or a club behind one address. Behind a proxy, the address is the one
that a trusted proxy forwarded (see `BLACKLETTER_PROXIES`).
"""

import hashlib
import ipaddress
import math
from dataclasses import dataclass
from datetime import timedelta

from django.db import connection
from django.http import HttpRequest

from blackletter.accounts.models import Throttle


@dataclass(frozen=True)
class Limit:
    what: str
    count: int
    window: timedelta


SIGN_IN = Limit("attempts to sign in", 100, timedelta(minutes=15))
PASSWORD = Limit("wrong passwords for that account", 10, timedelta(minutes=15))
SIGN_UP = Limit("new accounts and campaigns", 60, timedelta(hours=1))
JOIN = Limit("attempts to join", 120, timedelta(hours=1))
SAMPLE = Limit("sample campaigns", 60, timedelta(hours=1))

COUNT = """
    INSERT INTO accounts_throttle AS old (key, count, until) VALUES (%s, 1, now() + make_interval(secs => %s))
    ON CONFLICT (key) DO UPDATE SET
        count = CASE WHEN old.until > now() THEN old.count + 1 ELSE 1 END,
        until = CASE WHEN old.until > now() THEN old.until ELSE excluded.until END
    RETURNING count, until - now()
"""


class Throttled(Exception):
    """The middleware answers it with 429."""

    def __init__(self, limit: Limit, wait: timedelta) -> None:
        self.seconds = math.ceil(wait.total_seconds())
        minutes = math.ceil(self.seconds / 60)
        when = "a minute" if minutes <= 1 else f"{minutes} minutes"
        super().__init__(f"There have been too many {limit.what} from your network. Try again in {when}.")


def spend(request: HttpRequest, limit: Limit, subject: str = "") -> None:
    """Count one attempt, or raise `Throttled`. Call it outside any transaction that may roll back."""
    with connection.cursor() as cursor:
        cursor.execute(COUNT, [key(request, limit, subject), limit.window.total_seconds()])
        count, wait = cursor.fetchone()
    if count > limit.count:
        raise Throttled(limit, wait)


def forget(request: HttpRequest, limit: Limit, subject: str = "") -> None:
    Throttle.objects.filter(key=key(request, limit, subject)).delete()


def key(request: HttpRequest, limit: Limit, subject: str) -> str:
    return hashlib.sha256(repr((limit.what, network(request), subject)).encode()).hexdigest()


def network(request: HttpRequest) -> str:
    """An IPv6 customer has a whole /64 to pick addresses from."""
    text = str(request.META.get("REMOTE_ADDR", ""))
    try:
        address = ipaddress.IPv6Address(text)
    except ValueError:
        return text
    return str(address.ipv4_mapped or ipaddress.ip_network((address, 64), strict=False))
