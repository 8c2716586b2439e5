"""Downloading a campaign, uploading one, and the format's schema."""

from functools import cache

from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from blackletter.accounts import throttle
from blackletter.accounts.entry import signed_in
from blackletter.rules.outcome import Refusal
from campaigns.access import visit
from campaigns.archive.importing import import_campaign
from campaigns.archive.records import schema
from campaigns.archive.writing import campaign_file
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import Region, View

KEEPSAKES: Region[[]] = Region()  # whatever else can be printed or saved


@page("keep", "Print and export", menu=80, icon="download")
def keep(view: View) -> Panel:
    return Panel("keep", "archive/keep.html", gm=view.gm, url=view.table.url).holding(
        more=KEEPSAKES.fill(view)
    )


@never_cache
@require_safe
def export_campaign(request: HttpRequest, key: str) -> HttpResponseBase:
    found = visit(request, key, gm=True)
    return campaign_file(found.table, found.viewer)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def import_page(request: HttpRequest) -> HttpResponse:
    user, refusal = signed_in(request), ""
    allowed = user is not None and not user.is_guest
    if request.method == "POST" and user and allowed:
        throttle.spend(request, throttle.SIGN_UP)
        try:
            return redirect(import_campaign(user, request.FILES.get("file")))
        except Refusal as refused:
            refusal = refused.reason
    return render(request, "archive/import.html", {"allowed": allowed, "refusal": refusal})


_schema = cache(schema)


@require_safe
def show_schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(_schema(), json_dumps_params={"indent": 1})
