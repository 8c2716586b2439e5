"""Taking a seat: a new one by the invite link, or one's old one by a link that works once."""

import time
from collections.abc import Callable

from django.http import Http404

from blackletter.accounts.entry import when_guest_signs_in
from blackletter.accounts.models import User
from blackletter.rules.outcome import Refusal, fact
from campaigns.models import Campaign, Seat, new_token
from campaigns.pipeline.play import Play
from campaigns.pipeline.running import changing
from campaigns.seats.founding import require_room
from campaigns.seats.keeper import keeper_of
from campaigns.state.table import Table
from campaigns.state.viewers import Sitter

MOST_SEATS = 50
RETURN_DAYS = 7

# Called only once nothing can be refused, so that a failed attempt makes no guest.
Newcomer = Callable[[], User]


def require_unused(table: Table, name: str, advice: str = "Choose another.", but: int | None = None) -> None:
    if any(seat.name.casefold() == name.casefold() and seat.id != but for seat in table.sitting):
        raise Refusal("name_taken", f"Someone here is already called {name}. {advice}")


def invited_to(token: str) -> Campaign | None:
    campaigns = Campaign.objects.filter(invite=token, deleted_at=None)
    return campaigns.exclude(purpose=Campaign.Purpose.PRIVATE).first()


def join(campaign: Campaign, name: str, newcomer: Newcomer) -> None:
    """Someone who left comes back to the same seat, and so to their characters."""
    with changing(campaign.id) as play:
        if invited_to(campaign.invite) is None:
            raise Http404
        if len(play.table.sitting) >= MOST_SEATS:
            raise Refusal("table_full", f"All {MOST_SEATS} seats are taken. Ask the GM to free one.")
        require_unused(play.table, name, "If that is you, ask the GM for a link back to your seat.")
        user = newcomer()
        require_room(user)
        Seat.objects.update_or_create(campaign=campaign, user=user, defaults={"name": name, "removed": False})
        play.tell(fact("seats.joined", name=name))


def new_return_token() -> str:
    """It ends with the time at which it lapses."""
    return f"{new_token()}{int(time.time()) + RETURN_DAYS * 86400:010}"


def may_be_reclaimed(seat: Seat) -> bool:
    """An account's seat is reached by its password alone."""
    return not seat.removed and (seat.user is None or seat.user.is_guest)


def awaiting_return(seat: Seat) -> bool:
    return (
        seat.return_token is not None
        and int(seat.return_token[-10:]) > time.time()
        and may_be_reclaimed(seat)
    )


def seat_to_reclaim(token: str) -> Seat | None:
    seats = Seat.objects.select_related("campaign", "user")
    seat = seats.filter(return_token=token, campaign__deleted_at=None).first()
    return seat if seat and awaiting_return(seat) else None


def reclaim(seat: Seat, newcomer: Newcomer) -> None:
    """The seat moves to this browser's user. The lost device loses it, and nothing else changes hands."""
    with changing(seat.campaign_id) as play:
        if seat_to_reclaim(seat.return_token or "") is None:
            raise Http404
        user = newcomer()
        # A locked-out player often joins afresh before asking for this link.
        if (second := _seat_of(play.table, user)) and second.id != seat.id:
            if second.gm:
                raise Refusal("gm_seat", f"You are a GM here. Send this link to {seat.name}: it still works.")
            _fold(play, second, play.table.seats[seat.id])
        Seat.objects.filter(id=seat.id).update(user=user, return_token=None)
        play.tell(fact("seats.returned", name=seat.name))


def _seat_of(table: Table, user: User) -> Sitter | None:
    return next((seat for seat in table.seats.values() if seat.user_id == user.id), None)


def _fold(play: Play, spare: Sitter, kept: Sitter) -> None:
    """One person has ended up with two seats. All that they play goes to one."""
    for placed in list(play.table.pieces.values()):
        if placed.seat_id == spare.id:
            play.hand_over(placed.thing, kept)
    Seat.objects.filter(id=spare.id).update(user=None, removed=True, gm=False, return_token=None)


@when_guest_signs_in
def inherit_seats(guest: User, account: User) -> None:
    for seat in guest.seats.order_by("campaign_id"):
        with changing(seat.campaign_id) as play:
            kept = _seat_of(play.table, guest)
            if kept is None:
                continue
            if other := _seat_of(play.table, account):
                keeper = keeper_of(play.table)
                kept, spare = sorted(
                    [other, kept], key=lambda each: (each != keeper, not each.gm, each.removed)
                )
                _fold(play, spare, kept)
            Seat.objects.filter(id=kept.id).update(user=account, return_token=None)
