"""The one check of who may come to a table. Everyone else is told that there is no such thing."""

from dataclasses import dataclass
from datetime import datetime

from django.conf import settings
from django.http import Http404, HttpRequest

from campaigns.models import Campaign
from campaigns.state.loading import table_at
from campaigns.state.prepared import prepared
from campaigns.state.table import Table
from campaigns.state.viewers import Sitter, Viewer

_SEATED = """
SELECT c.id, c.version, seat.id, seat.user_id, session.expire_date
FROM accounts_session session
JOIN campaigns_seat seat ON seat.user_id = session.user_id
JOIN campaigns_campaign c ON c.id = seat.campaign_id
WHERE session.session_key = %s AND session.expire_date > now() AND c.key = %s
"""


@dataclass(frozen=True)
class Visit:
    table: Table
    seat: Sitter
    session_ends: datetime

    @property
    def viewer(self) -> Viewer:
        return Viewer.at(self.seat)


def still_seated(table: Table, seat_id: int, user_id: int | None) -> Sitter:
    seat = table.seats.get(seat_id)
    if table.deleted or seat is None or seat.removed or seat.user_id != user_id:
        raise Http404
    return seat


def admit(session_key: str, campaign_key: str, *, lock: bool = False) -> Visit:
    """One query when the table is in memory. The seat is checked after the lock is won."""
    if "\0" in session_key:
        raise Http404
    row = prepared(_SEATED + ("FOR NO KEY UPDATE OF c" if lock else ""), [session_key, campaign_key])
    if row is None:
        raise Http404
    campaign_id, version, seat_id, user_id, session_ends = row
    table = table_at(campaign_id, version)
    return Visit(table, still_seated(table, seat_id, user_id), session_ends)


def visit(request: HttpRequest, campaign_key: str, *, gm: bool = False, lock: bool = False) -> Visit:
    found = admit(request.COOKIES.get(settings.SESSION_COOKIE_NAME, ""), campaign_key, lock=lock)
    if gm and not found.seat.gm:
        raise Http404
    return found


def still_shown(table: Table, token: str) -> Table:
    if table.deleted or table.screen != token:
        raise Http404
    return table


def admit_screen(token: str) -> Table:
    found = Campaign.objects.filter(screen=token).values_list("id", "version").first()
    if found is None:
        raise Http404
    return still_shown(table_at(*found), token)
