"""The page on which a player takes a character from one of their campaigns to another."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from blackletter.accounts.entry import signed_in
from blackletter.rules.outcome import Refusal
from campaigns.models import Campaign
from campaigns.seats.home import Place, places_of
from characters.figures import Role, role
from characters.moving import move_character


def _destinations(source: Place, places: list[Place], only: Place | None) -> list[Place]:
    """Samples are cleared away, so no character is sent to one."""
    return [
        place
        for place in ([only] if only else places)
        if place is not source
        and place.game is source.game
        and place.campaign.purpose != Campaign.Purpose.SAMPLE
    ]


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def bring(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    if user is None:
        raise Http404
    places, reason = places_of(user), ""
    by_key = {place.campaign.key: place for place in places}
    if request.method == "POST":
        source, target = by_key.get(request.POST.get("from", "")), by_key.get(request.POST.get("to", ""))
        try:
            if source is None or target is None:
                raise Refusal("gone", "You no longer sit at that table.")
            move_character(figure_id=request.POST.get("figure", ""), source=source.seat, target=target.seat)
        except Refusal as refusal:
            reason = refusal.reason
        else:
            return redirect(target.campaign)
    only = by_key.get(request.GET.get("to", ""))
    travellers = [
        (figure, place, destinations)
        for place in places
        if (destinations := _destinations(place, places, only)) or not only
        for figure in place.figures
        if role(figure) is Role.CHARACTER
    ]
    return render(request, "seats/bring.html", {"travellers": travellers, "only": only, "refusal": reason})
