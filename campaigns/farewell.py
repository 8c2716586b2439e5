"""What becomes of someone's seats when they delete their account."""

from dataclasses import replace

from blackletter.accounts.entry import before_deleting
from blackletter.accounts.models import User
from campaigns.models import Campaign, Seat
from campaigns.pipeline.running import changing
from campaigns.seats.keeper import Keeper, keeper_of


@before_deleting
def leave_seats(user: User) -> None:
    """Shared campaigns stay whole, in a co-GM's keeping. A private one is nobody else's, so it goes."""
    Campaign.objects.filter(seats__user=user, purpose=Campaign.Purpose.PRIVATE).delete()
    for seat in user.seats.order_by("campaign_id"):
        with changing(seat.campaign_id) as play:
            Seat.objects.filter(id=seat.id).update(user=None)
            heirs = [each for each in play.table.sitting if each.gm and each.user_id not in (None, user.id)]
            if heirs and keeper_of(play.table).id == seat.id:
                play.put(replace(play.table.one(Keeper), seat=heirs[0].key))
