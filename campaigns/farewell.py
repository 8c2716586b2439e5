"""What becomes of someone's seats when they delete their account."""

from blackletter.accounts.entry import before_deleting
from blackletter.accounts.models import User
from campaigns.models import Campaign, Seat
from campaigns.pipeline.running import changing


@before_deleting
def leave_seats(user: User) -> None:
    """Shared campaigns stay whole. A private one is nobody else's, so it goes."""
    Campaign.objects.filter(seats__user=user, purpose=Campaign.Purpose.PRIVATE).delete()
    for seat in user.seats.order_by("campaign_id"):
        with changing(seat.campaign_id):
            Seat.objects.filter(id=seat.id).update(user=None)
