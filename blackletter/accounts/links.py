from django.conf import settings
from django.http import HttpRequest


def absolute(request: HttpRequest, path: str) -> str:
    """An address that other people can open, even when the GM is browsing at 127.0.0.1."""
    origin = settings.PUBLIC_URL or settings.LAN_URL
    return origin + path if origin else request.build_absolute_uri(path)
