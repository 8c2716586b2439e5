"""What people do about seats and the campaign itself. None of it is in undo."""

from dataclasses import replace

from django.utils import timezone

from blackletter.rules.outcome import Refusal, fact
from campaigns.fields import Line, Name, edited
from campaigns.models import Campaign, Seat, new_token
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.seats.joining import may_be_reclaimed, new_return_token, require_unused
from campaigns.seats.keeper import Keeper, keeper_of, require_keeper
from campaigns.state.viewers import Sitter


def _change_seat(play: Play, seat: Sitter, **columns: object) -> None:
    Seat.objects.filter(id=seat.id).update(**columns)
    play.rows_changed = True


def _change_campaign(play: Play, **columns: object) -> None:
    Campaign.objects.filter(id=play.table.id).update(**columns)
    play.rows_changed = True


def _other(play: Play, key: str) -> Sitter:
    """Someone else's seat. Only the keeper has a say over a GM's."""
    seat = play.table.seat(key)
    if seat is None:
        raise Refusal("gone", "They are no longer at this table.")
    if seat.id == play.seat.id:
        raise Refusal("own_seat", "That is your own seat.")
    if seat.gm:
        require_keeper(play)
    return seat


@action("seat.rename", undo=False)
def rename_seat(play: Play, text: Name, was: Line = "") -> None:
    require_unused(play.table, text, but=play.seat.id)
    _change_seat(play, play.seat, name=edited(play.seat.name, was, text))


@action("seat.real_dice", undo=False)
def use_real_dice(play: Play, real: bool) -> None:
    _change_seat(play, play.seat, real_dice=real)


@action("seat.leave", undo=False)
def leave(play: Play) -> None:
    if keeper_of(play.table).id == play.seat.id:
        raise Refusal("keeper", "This campaign is yours. Hand it over to someone first, or delete it.")
    _change_seat(play, play.seat, removed=True, gm=False, return_token=None)
    play.tell(fact("seats.left", name=play.seat.name))
    play.redirect = "/"


@action("seat.remove", gm=True, undo=False)
def remove(play: Play, seat: str) -> None:
    """The invite is renewed too, or they could walk straight back in."""
    leaver = _other(play, seat)
    _change_seat(play, leaver, removed=True, gm=False, return_token=None)
    _change_campaign(play, invite=new_token())
    play.tell(fact("seats.removed", name=leaver.name))
    play.notice = f"{leaver.name} is out, and the invite link is new."


@action("seat.co_gm", gm=True, undo=False)
def set_co_gm(play: Play, seat: str, gm: bool) -> None:
    require_keeper(play)
    chosen = _other(play, seat)
    if chosen.gm != gm:
        # Named now, or a co-GM who was seated earlier would outrank them.
        play.put(replace(play.table.one(Keeper), seat=play.seat.key))
        # A link made for a player's seat must not open a GM's.
        _change_seat(play, chosen, gm=gm, return_token=None)
        play.tell(fact("seats.co_gm", name=chosen.name, gm=gm))


@action("seat.return_link", gm=True, undo=False)
def make_return_link(play: Play, seat: str) -> None:
    lost = _other(play, seat)
    if not may_be_reclaimed(Seat.objects.get(id=lost.id)):
        raise Refusal("has_account", f"{lost.name} has a password, and can sign in with it on any device.")
    _change_seat(play, lost, return_token=new_return_token())


@action("seat.cancel_return_link", gm=True, undo=False)
def cancel_return_link(play: Play, seat: str) -> None:
    _change_seat(play, _other(play, seat), return_token=None)


@action("campaign.renew_invite", gm=True, undo=False)
def renew_invite(play: Play) -> None:
    _change_campaign(play, invite=new_token())
    play.notice = "The old link no longer works."


@action("campaign.rename", gm=True, undo=False)
def rename_campaign(play: Play, text: Name, was: Line = "") -> None:
    _change_campaign(play, name=edited(play.table.name, was, text))


@action("campaign.hand_over", gm=True, undo=False)
def hand_over(play: Play, seat: str) -> None:
    """The giver stays on as a co-GM, free to step down or leave."""
    require_keeper(play)
    heir = _other(play, seat)
    if heir.user_id is None:
        raise Refusal("empty_seat", f"No one holds {heir.name}’s seat, so it cannot take the campaign.")
    _change_seat(play, heir, gm=True, return_token=None)
    play.put(replace(play.table.one(Keeper), seat=heir.key))
    play.tell(fact("seats.handed_over", giver=play.seat.name, heir=heir.name))


@action("seat.step_down", gm=True, undo=False)
def step_down(play: Play) -> None:
    if keeper_of(play.table).id == play.seat.id:
        raise Refusal("keeper", "This campaign is yours. Hand it over to someone first.")
    _change_seat(play, play.seat, gm=False)
    play.tell(fact("seats.co_gm", name=play.seat.name, gm=False))


@action("campaign.delete", undo=False)
def delete_campaign(play: Play) -> None:
    require_keeper(play)
    _change_campaign(play, deleted_at=timezone.now())
    play.redirect = "/"
