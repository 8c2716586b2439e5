"""Where an invite or a link back to a seat leads. Chat apps fetch links, so only a POST does anything."""

from io import BytesIO

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from blackletter.accounts import throttle
from blackletter.accounts.entry import guest_for, signed_in
from blackletter.accounts.links import absolute
from blackletter.rules.outcome import Refusal
from blackletter.site.errors import error_page
from campaigns.games import GAMES
from campaigns.models import Campaign
from campaigns.seats import joining
from campaigns.seats.forms import JoinForm
from campaigns.seats.home import places_of


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, token: str) -> HttpResponse:
    campaign, user = joining.invited_to(token), signed_in(request)
    if campaign is None:
        advice = "The GM may have renewed it, or it was cut short in copying. Ask them for the new one."
        return error_page(request, 404, "That invite no longer works", advice)
    seats = list(campaign.seats.filter(removed=False).order_by("-gm", "id"))
    if user and any(seat.user_id == user.id for seat in seats):
        return redirect(campaign)
    form = JoinForm(
        request.POST if request.method == "POST" else None, initial={"name": user and user.username}
    )
    if form.is_valid():
        throttle.spend(request, throttle.JOIN)
        try:
            joining.join(campaign, form.cleaned_data["name"], lambda: guest_for(request))
        except Refusal as refusal:
            form.add_error("name", refusal.reason)
        else:
            return redirect(_first_stop(request, campaign))
    context = {"form": form, "campaign": campaign, "game_name": GAMES[campaign.game].name, "seats": seats}
    return render(request, "seats/join.html", context)


def _first_stop(request: HttpRequest, campaign: Campaign) -> str:
    """Someone with a character waiting for a campaign is offered the chance to bring it."""
    waiting = any(
        place.figures and place.campaign.purpose == Campaign.Purpose.PRIVATE
        for place in places_of(guest_for(request))
        if place.campaign.game == campaign.game
    )
    return f"{reverse('bring')}?to={campaign.key}" if waiting else campaign.get_absolute_url()


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def return_to_seat(request: HttpRequest, token: str) -> HttpResponse:
    seat, reason = joining.seat_to_reclaim(token), ""
    if seat is None:
        advice = f"It works once, within {joining.RETURN_DAYS} days. Ask your GM for another."
        return error_page(request, 404, "That link is spent", advice)
    if request.method == "POST":
        throttle.spend(request, throttle.JOIN)
        try:
            joining.reclaim(seat, lambda: guest_for(request))
        except Refusal as refusal:
            reason = refusal.reason
        else:
            return redirect(seat.campaign)
    return render(request, "seats/return.html", {"seat": seat, "refusal": reason})


@never_cache
@require_safe
def qr_code(request: HttpRequest, token: str, of: str) -> HttpResponse:
    if (joining.invited_to if of == "join" else joining.seat_to_reclaim)(token) is None:
        raise Http404
    picture = BytesIO()
    code = segno.make_qr(absolute(request, reverse(of, args=[token])))
    code.save(picture, kind="svg", omitsize=True, dark="#211b16", light="#fcf8ee")
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
