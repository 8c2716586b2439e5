"""Deleting a campaign's own entries, and restoring them. Those deleted together come back together."""

from collections.abc import Iterator

from django.db.models import Count, Min, QuerySet
from django.utils import timezone

from blackletter.housekeeping import daily
from campaigns.bin import BIN, oldest_kept
from campaigns.library.editing import own_row
from campaigns.library.entries import gone, kept, matching, require_room
from campaigns.models import LibraryEntry
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View

RESTORABLE = "Recently deleted, in the menu, can restore"


def _binned(campaign_id: int) -> QuerySet[LibraryEntry]:
    return LibraryEntry.objects.filter(campaign_id=campaign_id, deleted_at__isnull=False, draft_line=None)


@action("library.delete", gm=True, undo=False)
def delete(play: Play, entry: str) -> None:
    row = own_row(play, entry)
    row.deleted_at = timezone.now()
    row.save(update_fields=["deleted_at"])
    play.notice = f"{RESTORABLE} {row.document['name']}."


@action("library.delete_found", gm=True, undo=False)
def delete_found(play: Play, shelf: str, q: str = "") -> None:
    count = matching(kept(play.table.id).filter(shelf=shelf), q).update(deleted_at=timezone.now())
    play.notice = f"{RESTORABLE} all {count:,}."


@action("library.restore", gm=True, undo=False)
def restore(play: Play, key: str) -> None:
    row = _binned(play.table.id).filter(key=key).first()
    if row is None:
        raise gone()
    batch = _binned(play.table.id).filter(deleted_at=row.deleted_at)
    require_room(play.table.id, batch.count())
    batch.update(deleted_at=None)


@BIN.add(order=70)
def deleted_entries(view: View) -> Iterator[Panel]:
    if not view.gm:
        return
    rows = _binned(view.table.id)
    batches = rows.values("deleted_at").annotate(first=Min("id"), size=Count("id")).order_by("-deleted_at")
    sizes = {batch["first"]: batch["size"] for batch in batches[:500]}
    firsts = rows.filter(id__in=sizes).order_by("-deleted_at").values_list("id", "key", "document__name")
    if sizes:
        shown = [(key, str(name), sizes[first] - 1) for first, key, name in firsts]
        yield Panel("binned-entries", "library/binned.html", batches=shown)


@daily
def empty_library_bin() -> None:
    LibraryEntry.objects.filter(deleted_at__lt=oldest_kept(), draft_line=None).delete()
