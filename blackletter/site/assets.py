"""Static files and each game's bundles, at addresses that change with their content.

They are read, minified and compressed on first use, so there is no build step.
"""

import gzip
import hashlib
import mimetypes
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path, PurePosixPath

import rcssmin  # type: ignore[import-untyped]
import rjsmin  # type: ignore[import-untyped]
from django.contrib.staticfiles.finders import get_finders
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

# The stylesheet of pages that belong to no game. A game's bundles add its folders in css/ and js/.
COMMON = "common"
GAME_FOLDERS = {"blackletter": "fantasy", "life-dice": "lifedice"}
HTMX = "django_htmx/htmx-4.min.js"

mimetypes.add_type("font/woff2", ".woff2")


@dataclass(frozen=True)
class Asset:
    body: bytes
    gzipped: bytes
    digest: str
    content_type: str


@cache
def _files() -> dict[str, Path]:
    return {
        Path(name).as_posix(): Path(storage.path(name))
        for finder in get_finders()
        for name, storage in finder.list([])
    }


def _joined(*folders: str) -> str:
    paths = sorted(map(PurePosixPath, _files()), key=lambda path: (not path.name.startswith("base"), path))
    names = (str(path) for folder in folders for path in paths if str(path.parent) == folder)
    return "\n".join(_files()[name].read_text(encoding="utf-8") for name in names)


def _styles(game: str) -> str:
    source = _joined("css") if game == COMMON else _joined("css", f"css/{GAME_FOLDERS[game]}")
    source = re.sub(r'url\("/static/(.+?)"\)', lambda found: f'url("{static(found[1])}")', source)
    return str(rcssmin.cssmin(source))


def _live_script(game: str) -> str:
    ours = rjsmin.jsmin(_joined("js/live", f"js/{GAME_FOLDERS[game]}"))
    return f"{_files()[HTMX].read_text(encoding='utf-8')};(()=>{{{ours}}})();"


@cache
def _asset(name: str) -> Asset:
    """Raises KeyError for a name that is neither a static file nor a bundle."""
    if bundle := re.fullmatch(r"([\w-]+)\.(css|js)", name):
        body = (_styles if bundle[2] == "css" else _live_script)(bundle[1]).encode()
    else:
        body = _files()[name].read_bytes()
    if name.startswith("js/"):
        body = rjsmin.jsmin(body)
    kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return Asset(
        body=body,
        gzipped=gzip.compress(body),
        digest=hashlib.sha256(body).hexdigest()[:10],
        content_type=f"{kind}; charset=utf-8" if kind.startswith("text/") else kind,
    )


@cache
def static(name: str) -> str:
    return reverse("asset", args=[_asset(name).digest, name])


def stylesheet(game: str | None = None) -> str:
    return static(f"{game or COMMON}.css")


@require_safe
def serve(request: HttpRequest, digest: str, name: str) -> HttpResponse:
    try:
        asset = _asset(name)
    except KeyError:
        raise Http404 from None
    # A page opened before an upgrade asks for an old digest: it gets today's file, but may not keep it.
    keep = "public, max-age=31536000, immutable" if digest == asset.digest else "no-cache"
    headers = {"Cache-Control": keep, "Vary": "Accept-Encoding"}
    if "gzip" not in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(asset.body, asset.content_type, headers=headers)
    return HttpResponse(asset.gzipped, asset.content_type, headers=headers | {"Content-Encoding": "gzip"})
