"""Deleting a figure, and getting it back."""

from collections.abc import Iterator

from django.db.models import QuerySet

from blackletter.rules.outcome import Refusal, fact
from blackletter.rules.things import Figure
from campaigns.bin import BIN, oldest_kept
from campaigns.models import Piece
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import KINDS
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer


def _binned(table: Table, viewer: Viewer) -> QuerySet[Piece]:
    pieces = Piece.objects.filter(campaign_id=table.id, deleted_at__gt=oldest_kept())
    return pieces if viewer.gm else pieces.filter(seat__key=viewer.seat, document__hidden=False)


@action("figure.delete", anytime=True)
def delete(play: Play, figure: Mine[Figure]) -> None:
    play.remove(figure)
    play.tell(fact("figures.deleted", who=figure.ref))


@action("figure.restore")
def restore(play: Play, figure: str) -> None:
    piece = _binned(play.table, play.viewer).filter(key=figure).first()
    if piece is None:
        raise Refusal("gone", "That is not among the deleted.")
    restored = KINDS[piece.kind].load(piece.document)
    assert isinstance(restored, Figure)
    play.put(restored, owner=play.table.seats.get(piece.seat_id or 0))
    play.tell(fact("figures.restored", who=restored.ref))


@BIN.add()
def deleted_figures(view: View) -> Iterator[Panel]:
    binned = _binned(view.table, view.viewer).order_by("-deleted_at", "key")
    if figures := list(binned.values_list("key", "document__name", "deleted_at")):
        yield Panel("binned-figures", "characters/binned.html", figures=figures)
