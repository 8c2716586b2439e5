"""Taking a character, with its followers, from one campaign to another."""

from collections.abc import Callable

from django.db import transaction

from blackletter.rules.outcome import Refusal, fact
from blackletter.rules.things import Figure
from campaigns.access import still_seated
from campaigns.games import Hook
from campaigns.models import Campaign, Piece, Seat
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import require_free
from campaigns.pipeline.running import changing
from campaigns.pipeline.undo import seal
from characters.figures import Role, retinue, role

# Called with the play that it leaves, the play that it joins, and the figure.
figure_moved: Hook[Callable[[Play, Play, Figure], None]] = Hook()


@transaction.atomic
def move_character(*, figure_id: str, source: Seat, target: Seat) -> None:
    """Both seats must be one user's. Raises a Refusal, or Http404 if a seat is gone."""
    both = Campaign.objects.filter(id__in=[source.campaign_id, target.campaign_id])
    if len(both.order_by("id").select_for_update(no_key=True).values("id")) != 2:
        raise Refusal("same_table", "That character is already at that table.")
    with changing(source.campaign_id, source.id) as old, changing(target.campaign_id, target.id) as new:
        still_seated(old.table, source.id, source.user_id)
        still_seated(new.table, target.id, source.user_id)
        movers = _movers(old, new, figure_id)
        old.remove(*movers)
        new.put(*movers, owner=new.seat)
        old.tell(fact("figures.left", who=movers[0].ref))
        new.tell(fact("figures.arrived", who=movers[0].ref))
        for mover in movers:
            for listener in figure_moved.of(old.table.game):
                listener(old, new, mover)
        seal(old)
        seal(new)
    # They moved: a copy left in the bin could be restored as a twin.
    Piece.objects.filter(campaign_id=source.campaign_id, key__in=[mover.id for mover in movers]).delete()


def _movers(old: Play, new: Play, figure_id: str) -> list[Figure]:
    figure = old.table.get(Figure, figure_id)
    if figure is None or not old.table.owns(old.viewer, figure) or role(figure) is not Role.CHARACTER:
        raise Refusal("gone", "That character is not yours to bring.")
    if old.table.slug != new.table.slug:
        raise Refusal(
            "other_game", f"{new.table.name} plays {new.table.game.name}, and {figure.name} does not."
        )
    movers = retinue(old.table, old.viewer, figure)
    if any(mover.id in new.table.pieces for mover in movers):
        raise Refusal("twin", f"A copy of {figure.name} is already at that table.")
    require_free(old.table, *movers)
    return movers
