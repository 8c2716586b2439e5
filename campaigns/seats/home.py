"""What the front page shows of one person's campaigns and characters."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.utils import timezone

from blackletter.accounts.models import User
from blackletter.rules.things import Figure
from campaigns.bin import KEPT_FOR
from campaigns.games import GAMES, Game
from campaigns.models import Campaign, Piece, Seat
from campaigns.seats.keeper import keeper_of
from campaigns.state.kinds import KINDS
from campaigns.state.loading import table_at


@dataclass(frozen=True)
class Place:
    """A seat, and the living figures that are played from it."""

    seat: Seat
    figures: list[Figure]

    @property
    def campaign(self) -> Campaign:
        return self.seat.campaign

    @property
    def game(self) -> Game:
        return GAMES[self.campaign.game]


def places_of(user: User) -> list[Place]:
    """Most lately played first, in two queries."""
    seats = user.seats.filter(removed=False, campaign__deleted_at=None).select_related("campaign")
    kinds = [name for name, kind in KINDS.items() if issubclass(kind.type, Figure)]
    pieces = Piece.objects.filter(seat__in=seats, kind__in=kinds, deleted_at=None).order_by("position")
    figures = defaultdict(list)
    for seat_id, kind, document in pieces.values_list("seat_id", "kind", "document"):
        figure = KINDS[kind].load(document)
        if isinstance(figure, Figure) and not figure.hidden and not figure.dead:
            figures[seat_id].append(figure)
    return [Place(seat, figures[seat.id]) for seat in seats.order_by("-campaign__active_at", "-id")]


def restorable_by(user: User) -> list[tuple[Campaign, datetime]]:
    """Deleted campaigns, each with the day on which it goes for good."""
    seats = user.seats.filter(gm=True, campaign__deleted_at__gt=timezone.now() - KEPT_FOR)
    return [
        (seat.campaign, seat.campaign.deleted_at + KEPT_FOR)
        for seat in seats.select_related("campaign").order_by("-campaign__deleted_at")
        if seat.campaign.deleted_at
        and keeper_of(table_at(seat.campaign_id, seat.campaign.version)).id == seat.id
    ]
