"""Where deleted things wait until they are restored or their time is up."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from blackletter.housekeeping import daily
from blackletter.rules.outcome import Refusal, fact
from blackletter.rules.things import Figure
from campaigns.models import Piece, Submission
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import Region, View
from campaigns.state.kinds import KINDS
from campaigns.state.table import Table
from campaigns.state.viewers import Viewer

KEPT_FOR = timedelta(days=30)
BIN: Region[[]] = Region()


def oldest_kept() -> datetime:
    return timezone.now() - KEPT_FOR


def _binned(table: Table, viewer: Viewer) -> QuerySet[Piece]:
    pieces = Piece.objects.filter(campaign_id=table.id, deleted_at__gt=oldest_kept())
    if viewer.gm:
        return pieces
    return pieces.filter(seat__key=viewer.seat).exclude(document__contains={"hidden": True})


@page("deleted", "Recently deleted", menu=90, icon="trash")
def bin_page(view: View) -> Panel:
    return Panel("bin", "campaigns/bin.html").holding(shelves=BIN.fill(view))


@BIN.add()
def deleted_things(view: View) -> Iterator[Panel]:
    binned = _binned(view.table, view.viewer).order_by("-deleted_at", "key")
    if things := list(binned.values_list("key", "document__name", "deleted_at")):
        yield Panel("binned", "campaigns/binned.html", things=things)


@action("restore")
def restore(play: Play, thing: str) -> None:
    piece = _binned(play.table, play.viewer).filter(key=thing).first()
    if piece is None:
        raise Refusal("gone", "That is not among the deleted.")
    restored = KINDS[piece.kind].load(piece.document)
    play.put(restored, owner=play.table.seats.get(piece.seat_id or 0))
    play.undoable = isinstance(restored, Figure)
    if isinstance(restored, Figure):
        play.tell(fact("figures.restored", who=restored.ref))


@daily
def empty_bin() -> None:
    Piece.objects.filter(deleted_at__lt=oldest_kept()).delete()
    Submission.objects.filter(created_at__lt=oldest_kept()).delete()
