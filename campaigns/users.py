"""What becomes of someone's seats when they stop being a guest, or delete their account."""

from blackletter.accounts.entry import before_deleting, when_guest_signs_in
from blackletter.accounts.models import User
from campaigns.models import Campaign, Seat
from campaigns.pipeline.running import changing


@when_guest_signs_in
def bring_seats(guest: User, account: User) -> None:
    """Where the account has a seat already, the guest's is left empty for the GM to deal with."""
    for seat in guest.seats.order_by("campaign_id"):
        with changing(seat.campaign_id):
            seated = account.seats.filter(campaign=seat.campaign_id)
            if not seat.removed:
                seated.filter(removed=True).update(user=None)
            Seat.objects.filter(id=seat.id).update(user=None if seated.exists() else account)


@before_deleting
def leave_seats(user: User) -> None:
    """Shared campaigns stay whole. A private one is nobody else's, so it goes."""
    Campaign.objects.filter(seats__user=user, purpose=Campaign.Purpose.PRIVATE).delete()
    for seat in user.seats.order_by("campaign_id"):
        with changing(seat.campaign_id):
            Seat.objects.filter(id=seat.id).update(user=None)
