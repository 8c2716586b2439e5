"""Copying a library to another campaign of the same GM."""

from django.db import connection, transaction
from django.db.models import QuerySet

from blackletter.rules.outcome import Refusal
from campaigns.games import GAMES
from campaigns.library.entries import kept, require_room
from campaigns.library.shelves import shelves_of
from campaigns.models import Campaign, LibraryEntry
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.pipeline.running import changing
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.table import Table
from campaigns.state.viewers import Sitter


def _other_campaigns(table: Table, seat: Sitter | None) -> QuerySet[Campaign]:
    if seat is None or seat.user_id is None:
        return Campaign.objects.none()
    run = Campaign.objects.filter(seats__user_id=seat.user_id, seats__gm=True, seats__removed=False)
    return run.filter(deleted_at=None).exclude(id=table.id).exclude(purpose=Campaign.Purpose.PRIVATE)


@page("library-copy", "Library", gm=True)
def copy_form(view: View) -> Panel:
    others = _other_campaigns(view.table, view.seat).order_by("name")
    return Panel(
        "library-copy",
        "library/copy.html",
        count=kept(view.table.id).count(),
        campaigns=[(each.key, each.name, each.game == view.table.slug) for each in others],
    )


@action("library.copy", gm=True, undo=False)
def copy_library(play: Play, campaign: str) -> None:
    """Entries keep their keys, so copying again adds only what is new and overwrites nothing."""
    target = _other_campaigns(play.table, play.seat).filter(key=campaign).first()
    if target is None:
        raise Refusal("gone", "That is not a campaign that you run.")
    theirs = shelves_of(GAMES[target.game])
    shared = [name for name, shelf in shelves_of(play.table.game).items() if theirs.get(name) is shelf]

    # It waits for this campaign's lock to be freed, or two copies in opposite directions would deadlock.
    def copy() -> None:
        with changing(target.id):
            count = _copy_rows(kept(play.table.id).filter(shelf__in=shared), target)
            require_room(target.id, 0)
        play.notice = f"Copied {count:,} to {target.name}." if count else f"Nothing was new to {target.name}."

    transaction.on_commit(copy)


def _copy_rows(rows: QuerySet[LibraryEntry], target: Campaign) -> int:
    """Within the database: through Python, thousands of entries take ten times as long."""
    columns = [field.attname for field in LibraryEntry._meta.fields if field.name not in ("id", "campaign")]
    select, values = rows.order_by("id").values(*columns).query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO campaigns_libraryentry (campaign_id, {', '.join(columns)})"
            f" SELECT %s, * FROM ({select}) kept ON CONFLICT DO NOTHING",
            [target.id, *values],
        )
        return int(cursor.rowcount)
