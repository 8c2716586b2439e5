"""The front page, and the three ways from it to a table of one's own."""

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from blackletter.accounts import throttle
from blackletter.accounts.entry import guest_for, sign_up, signed_in
from blackletter.accounts.forms import SignUpForm
from blackletter.accounts.models import User
from blackletter.rules.outcome import Refusal
from campaigns.games import GAMES, Game
from campaigns.models import Campaign, Seat
from campaigns.pipeline.running import changing
from campaigns.seats import ending
from campaigns.seats.forms import StartForm
from campaigns.seats.founding import found, private_seat
from campaigns.seats.home import places_of, restorable_by
from campaigns.seats.samples import open_sample, sample_name


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def front_page(request: HttpRequest) -> HttpResponse:
    user, posted = signed_in(request), request.POST if request.method == "POST" else None
    form = StartForm(posted)
    account = SignUpForm(posted) if user is None or user.is_guest else None
    if posted is not None:
        throttle.spend(request, throttle.SIGN_UP)
        if all([form.is_valid(), account is None or account.is_valid()]):
            founder = sign_up(request, account) if account else user
            if founder and (campaign := _start(founder, form)):
                return redirect(campaign)
    context = {
        "form": form,
        "account": account,
        "open": _open_to(user),
        "games": [(GAMES[slug], sample_name(GAMES[slug])) for slug in sorted(GAMES)],
        "guest": user is not None and user.is_guest,
        "places": places_of(user) if user else [],
        "deleted": restorable_by(user) if user else [],
    }
    return render(request, "seats/front.html", context)


def _start(founder: User, form: StartForm) -> Campaign | None:
    try:
        with transaction.atomic():
            seat = found(
                user=founder,
                game=form.game,
                name=form.cleaned_data["campaign"],
                purpose=Campaign.Purpose.GROUP,
                seat_name=str(founder),
            )
            with changing(seat.campaign_id, seat.id) as play:
                play.put(form.house_rules(play.table.one(form.game.house_rules)))
    except Refusal as refusal:
        form.add_error("campaign", refusal.reason)
        return None
    return seat.campaign


def _open_to(user: User | None) -> bool:
    """Where sign-up is closed, guests can join a table but cannot make one."""
    return settings.SIGN_UP_OPEN or (user is not None and not user.is_guest)


def _visitor(request: HttpRequest) -> User:
    if not _open_to(signed_in(request)):
        raise PermissionDenied("Sign-up is closed here. Sign in, or ask a GM for an invite link.")
    throttle.spend(request, throttle.SAMPLE)
    return guest_for(request)


def _game(slug: str) -> Game:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]


@require_POST
def try_sample(request: HttpRequest, slug: str) -> HttpResponse:
    game = _game(slug)
    name = sample_name(game)
    if name is None:
        raise Http404
    try:
        return redirect(open_sample(_visitor(request), game, name))
    except Refusal as refusal:
        raise PermissionDenied(refusal.reason) from None


@require_POST
def play_alone(request: HttpRequest, slug: str) -> HttpResponse:
    game = _game(slug)
    try:
        return redirect(private_seat(_visitor(request), game).campaign)
    except Refusal as refusal:
        raise PermissionDenied(refusal.reason) from None


@require_POST
def restore_campaign(request: HttpRequest, key: str) -> HttpResponse:
    user = signed_in(request)
    if user is None:
        raise Http404
    seat = get_object_or_404(Seat, campaign__key=key, user=user, removed=False)
    ending.restore(seat)
    return redirect(seat.campaign)


@never_cache
@require_safe
def password_nudge(request: HttpRequest) -> HttpResponse:
    """Fetched apart from the People page, which is cached until the table changes."""
    user = signed_in(request)
    return render(request, "seats/nudge.html", {"guest": user is not None and user.is_guest})
