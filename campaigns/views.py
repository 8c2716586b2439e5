"""A campaign over HTTP: its pages, its fragments and its actions."""

import json
import re
from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST, require_safe

from blackletter.accounts.sessions import roll
from blackletter.rules.outcome import Refusal
from campaigns.access import admit_screen, visit, visit_to_act
from campaigns.fields import Conflict
from campaigns.pipeline.actions import ACTIONS
from campaigns.pipeline.play import Form, Play
from campaigns.pipeline.running import perform
from campaigns.screens.pages import HOME, PAGES, SCREEN_PAGE, fragment, whole_page
from campaigns.screens.patches import patch, shown_pages
from campaigns.state.table import Table
from campaigns.state.viewers import SCREEN, Viewer
from campaigns.wording import templates

_SUBMISSION = re.compile(r"[0-9a-z]{8,64}")


def _private(response: HttpResponse) -> HttpResponse:
    response["Cache-Control"] = "private, no-store"
    return response


def _document(request: HttpRequest, table: Table, viewer: Viewer, name: str, root: str) -> HttpResponse:
    drawn = whole_page(table, viewer, name, request.META.get("QUERY_STRING", ""))
    html = (
        templates()
        .get_template("campaigns/live.html")
        .render(
            drawn=drawn,
            root=root,
            page=name,
            title=PAGES[name].title,
            campaign=table.name,
            game=table.slug,
        )
    )
    return _private(HttpResponse(html))


@require_safe
def show_page(request: HttpRequest, key: str, name: str = HOME) -> HttpResponse:
    found = visit(request, key)
    response = _document(request, found.table, found.viewer, name, found.table.url)
    roll(request, response, found.session_ends)
    return response


@require_safe
def show_screen(request: HttpRequest, token: str) -> HttpResponse:
    return _document(request, admit_screen(token), SCREEN, SCREEN_PAGE, request.path)


@require_safe
def show_fragment(request: HttpRequest, key: str, name: str) -> HttpResponse:
    found = visit(request, key)
    drawn = fragment(found.table, found.viewer, name, request.META.get("QUERY_STRING", ""))
    return _private(HttpResponse(drawn.html))


@require_safe
@ensure_csrf_cookie
def renew_csrf(request: HttpRequest) -> HttpResponse:
    """Live pages carry no token, so our script asks here when its cookie is missing or stale."""
    return _private(HttpResponse(status=204))


@require_POST
def do_action(request: HttpRequest, key: str, name: str) -> HttpResponse:
    form, submission = _form(request), _submission(request, name)
    try:
        with transaction.atomic():
            found, repeated = visit_to_act(request, key, submission)
            play = Play(found.table, found.seat)
            play.files = request.FILES.dict()  # type: ignore[assignment]
            table = found.table if repeated else perform(play, name, form, submission)
    except Refusal as refusal:
        theirs = {"theirs": refusal.theirs} if isinstance(refusal, Conflict) else {}
        return JsonResponse({"refusal": refusal.reason, "code": refusal.code, **theirs})
    answer = {"redirect": play.redirect, "notice": play.notice}
    if not play.unnamed and not play.redirect:
        answer |= _redrawn(request, table, found.seat.key)
    return HttpResponse(json.dumps(answer), content_type="application/json")


def _submission(request: HttpRequest, name: str) -> str:
    """The token by which a repeat is known. An unnamed action's is never kept."""
    token, unnamed = request.headers.get("X-Submission", ""), name in ACTIONS and ACTIONS[name].unnamed
    return token if _SUBMISSION.fullmatch(token) and not unnamed else ""


def _form(request: HttpRequest) -> Form:
    """A control's fixed arguments ride in its address, and outrank its form's fields."""
    fields = dict(request.POST.lists()) | dict(request.GET.lists())
    return {
        name.replace("\0", ""): [value.replace("\0", "").replace("\r\n", "\n") for value in values]
        for name, values in fields.items()
    }


def _redrawn(request: HttpRequest, table: Table, seat_key: str) -> dict[str, Any]:
    name, _, query = request.headers.get("X-Page", "").partition("?")
    seat = table.seat(seat_key)
    if not name:
        return {}
    if seat is None or table.deleted:
        return {"redirect": "/"}
    shown = shown_pages.get(request.headers.get("X-Shown"))
    if shown is None and "X-Listening" in request.headers:
        return {"steps": []}  # its socket is in another process, which can send a patch and not a whole page
    try:
        drawn = whole_page(table, Viewer.at(seat), name, query)
    except Http404:
        return {"redirect": table.url}
    return patch(shown, drawn)
