from django.conf import settings
from django.http import HttpRequest


def origin() -> str:
    """Where other people reach this site; empty if only this machine can."""
    return settings.PUBLIC_URL or settings.LAN_URL


def absolute(request: HttpRequest, path: str) -> str:
    """An address that other people can open, even when the GM is browsing at 127.0.0.1."""
    return origin() + path if origin() else request.build_absolute_uri(path)
