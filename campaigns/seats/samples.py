"""A campaign in mid-fight for each visitor to try. Each game registers what goes in it."""

from collections.abc import Callable

from django.db import transaction

from blackletter.accounts.models import User
from campaigns.games import Game, belongs
from campaigns.models import Campaign, Seat
from campaigns.pipeline.play import Play
from campaigns.pipeline.running import changing
from campaigns.pipeline.saving import save
from campaigns.seats.founding import found, only_seat
from campaigns.state.viewers import Sitter

Builder = Callable[[Play], None]
_SAMPLES: dict[str, Builder] = {}


def sample(name: str) -> Callable[[Builder], Builder]:
    """Register a game's sample under its campaign's name. `play.seat` is the visitor, as GM."""

    def register(build: Builder) -> Builder:
        _SAMPLES[name] = build
        return build

    return register


def sample_name(game: Game) -> str | None:
    return next((name for name, build in _SAMPLES.items() if belongs(build, game)), None)


def sample_seat(play: Play, name: str) -> Sitter:
    """An imaginary player, so that the visitor can look at the table as one."""
    seat = Seat.objects.create(campaign_id=play.table.id, name=name)
    sitter = Sitter(seat.id, seat.key, None, name, gm=False, real_dice=False, removed=False)
    play.table.seats = play.table.seats | {seat.id: sitter}
    return sitter


def next_entry(play: Play) -> None:
    """Close one entry of the sample's log, so that its story reads as the actions of a real fight."""
    play.before = save(play)
    play.start_over()
    play.rows_changed = play.roller.automatic = True


@transaction.atomic
def open_sample(user: User, game: Game, name: str) -> Campaign:
    """The visitor's own copy, as they left it."""
    seat = only_seat(user, game, Campaign.Purpose.SAMPLE)
    if seat is None:
        seat = found(
            user=user, game=game, name=name, purpose=Campaign.Purpose.SAMPLE, seat_name=user.username or "GM"
        )
        with changing(seat.campaign_id, seat.id) as play:
            _SAMPLES[name](play)
    return seat.campaign
