"""Making a campaign and its first seat."""

from django.db import transaction

from blackletter.accounts.models import User
from blackletter.rules.outcome import Refusal
from campaigns.games import Game
from campaigns.models import Campaign, Seat

MOST_CAMPAIGNS = 200


def require_room(user: User) -> None:
    if user.seats.filter(removed=False, campaign__deleted_at=None).count() >= MOST_CAMPAIGNS:
        raise Refusal("too_many_campaigns", f"You sit at {MOST_CAMPAIGNS} tables. Leave or delete one first.")


@transaction.atomic
def found(*, user: User, game: Game, name: str, purpose: Campaign.Purpose, seat_name: str) -> Seat:
    require_room(user)
    campaign = Campaign.objects.create(name=name, game=game.slug, purpose=purpose)
    return Seat.objects.create(campaign=campaign, user=user, name=seat_name, gm=True)


def only_seat(user: User, game: Game, purpose: Campaign.Purpose) -> Seat | None:
    """Each person has one sample and one private campaign for each game.
    Call it in a transaction: it locks the user, so that two requests cannot both find none."""
    User.objects.select_for_update(no_key=True).get(id=user.id)
    return (
        user.seats.select_related("campaign")
        .filter(removed=False, gm=True)
        .filter(campaign__game=game.slug, campaign__purpose=purpose, campaign__deleted_at=None)
        .first()
    )


@transaction.atomic
def private_seat(user: User, game: Game) -> Seat:
    """Where characters with no campaign are kept."""
    private = Campaign.Purpose.PRIVATE
    return only_seat(user, game, private) or found(
        user=user, game=game, name="Between adventures", purpose=private, seat_name=user.username or "You"
    )
