"""Error pages that say what to do next."""

from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string


def error_page(request: HttpRequest, status: int, heading: str, advice: str) -> HttpResponse:
    """A whole page, or only the words when a script will show them beside a control."""
    if "HX-Request" in request.headers:
        return HttpResponse(f"{heading}. {advice}", "text/plain; charset=utf-8", status)
    page = render_to_string(
        "site/error.html", {"heading": heading, "advice": advice, "missing": status == 404}
    )
    return HttpResponse(page, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "If you run this server, start it with --lan, or set BLACKLETTER_URL to this address."
        return error_page(request, 400, "Not served at this address", advice)
    if isinstance(exception, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        return error_page(request, 400, "Too much at once", "Nothing was changed. Go back and send less.")
    advice = "Nothing was changed. Go back, reload the page and try again."
    return error_page(request, 400, "That request made no sense", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "Your seat does not allow that. The GM may be able to do it for you."
    return error_page(request, 403, "Not yours to do", advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Reload it and try again, with cookies allowed for this site."
    return error_page(request, 403, "That page had gone stale", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = (
        "It may have been removed, or belong to a table where you have no seat. "
        "Sign in if you have an account, or ask your GM for a new link."
    )
    return error_page(request, 404, "No such page", advice)


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The fault is ours. Try again; if it repeats, the server's log has the details."
    return error_page(request, 500, "Something broke", advice)
