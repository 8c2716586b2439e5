import logging
import secrets
from collections.abc import Callable
from io import BytesIO

from django.conf import settings
from django.db import OperationalError, connection
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers
from isal import igzip

from blackletter.accounts.throttle import Throttled
from blackletter.site.errors import error_page, not_found

log = logging.getLogger(__name__)


class CompressText(GZipMiddleware):
    """Fonts, pictures and archives are compressed already."""

    least = 1000  # bytes: anything shorter goes in one packet as it is

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        text = response.get("Content-Type", "").startswith(("text/", "application/json", "image/svg"))
        if not text or response.status_code == 206 or response.has_header("Content-Encoding"):
            return response
        if not isinstance(response, HttpResponse) or response.has_header("ETag"):
            return super().process_response(request, response)
        if len(response.content) >= self.least:
            patch_vary_headers(response, ["Accept-Encoding"])
            if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
                response.content = self.compressed(response.content)
                response["Content-Encoding"] = "gzip"
        response["Content-Length"] = len(response.content)
        return response

    def compressed(self, content: bytes) -> bytes:
        """ISA-L takes a tenth of zlib's time. A name of random length is Django's defence against BREACH."""
        name, packed = "a" * secrets.randbelow(self.max_random_bytes), BytesIO()
        with igzip.IGzipFile(name, "wb", fileobj=packed, mtime=0) as file:  # type: ignore[no-untyped-call]
            file.write(content)  # type: ignore[no-untyped-call]
        return packed.getvalue()


class Gatekeeper:
    """Turns away what no view should see, and keeps what views answer out of shared caches."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request.get_host()  # raises for a name that is not ours
        if "\0" in request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""):  # no query could look it up
            del request.COOKIES[settings.SESSION_COOKIE_NAME]
        response = self.refusal(request) or self.get_response(request)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    def refusal(self, request: HttpRequest) -> HttpResponse | None:
        if "\0" in request.path:  # PostgreSQL's text cannot hold it, so nothing has such an address
            return not_found(request, Http404())
        forwarded_securely = request.META.get("HTTP_X_FORWARDED_PROTO") == "https"
        if forwarded_securely and settings.SECURE_SSL_REDIRECT and not request.is_secure():
            # Redirecting to https, where the browser is already, would go round for ever.
            advice = f"If you run this server, add {request.META['REMOTE_ADDR']} to BLACKLETTER_PROXIES."
            return error_page(request, 502, "The proxy is not trusted", advice)
        with_files = request.content_type == "multipart/form-data"
        limit = settings.MAX_REQUEST_BYTES if with_files else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        if int(request.META.get("CONTENT_LENGTH") or 0) > limit:
            return error_page(request, 413, "Too large to send", f"The limit is {limit // 2**20} MB.")
        return None

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, Throttled):
            response = error_page(request, 429, "Not so fast", str(exception))
            response["Retry-After"] = str(exception.seconds)
            return response
        if not isinstance(exception, OperationalError):
            return None
        log.error("The database did not answer: %s", exception)
        connection.pool.check()  # type: ignore[attr-defined]  # its idle connections are as dead as this one
        response = error_page(request, 503, "The database is not answering", "Try again in a moment.")
        response["Retry-After"] = "1"
        return response
