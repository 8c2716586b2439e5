"""Deleted campaigns, and clearing away what no one will come back for."""

from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.http import Http404
from django.utils import timezone

from blackletter.accounts.models import Session, User
from blackletter.housekeeping import daily
from campaigns.bin import KEPT_FOR
from campaigns.models import Campaign, Seat
from campaigns.pipeline.running import changing
from campaigns.seats.keeper import keeper_of

SAMPLE_LASTS = timedelta(days=14)
SEATLESS_GUEST_LASTS = timedelta(days=1)


def restore(seat: Seat) -> None:
    with changing(seat.campaign_id, seat.id) as play:
        if keeper_of(play.table).id != seat.id:
            raise Http404
        Campaign.objects.filter(id=seat.campaign_id).update(deleted_at=None)


@daily
def clear_away() -> None:
    now = timezone.now()
    Campaign.objects.filter(deleted_at__lt=now - KEPT_FOR).delete()
    unused = Campaign.objects.filter(active_at__lt=now - SAMPLE_LASTS, deleted_at=None)
    unused.filter(purpose=Campaign.Purpose.SAMPLE).delete()
    # A guest whose last session has ended has no way back to a private campaign.
    signed_in = Session.objects.filter(user=OuterRef("user"), expire_date__gt=now)
    reachable = Seat.objects.filter(
        Q(user__username__isnull=False) | Exists(signed_in), campaign=OuterRef("pk")
    )
    unused.filter(~Exists(reachable), purpose=Campaign.Purpose.PRIVATE).delete()
    User.objects.filter(username=None, seats=None, created__lt=now - SEATLESS_GUEST_LASTS).delete()
