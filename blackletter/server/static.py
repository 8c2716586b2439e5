"""Static files are served from where they lie, so there is no collectstatic step."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Any

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from whitenoise.middleware import WhiteNoiseMiddleware


@cache
def fingerprint(name: str) -> str:
    path = finders.find(name)
    if path is None:
        raise ValueError(f"There is no static file {name!r}")
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:10]


class FingerprintedStorage(StaticFilesStorage):
    """Gives each version of a file its own address, which browsers may then keep for good."""

    def url(self, name: str | None) -> str:
        return f"{super().url(name)}?v={fingerprint(name)}"


class StaticFiles(WhiteNoiseMiddleware):  # type: ignore[misc]
    def serve(self, static_file: Any, request: HttpRequest) -> Any:
        response = super().serve(static_file, request)
        if "v" in request.GET:
            response["Cache-Control"] = "max-age=31536000, public, immutable"
        return response
