"""The one check of who may come to a table. Everyone else is told that there is no such thing."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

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
# In one statement, since each is a tenth of an action's time.
_SEATED_TO_ACT = f"""
WITH seated (campaign_id) AS ({_SEATED} FOR NO KEY UPDATE OF c), noted AS (
  INSERT INTO campaigns_submission (campaign_id, token) SELECT campaign_id, token
  FROM seated, nullif(%s, '') token WHERE token IS NOT NULL ON CONFLICT DO NOTHING RETURNING 1)
SELECT *, EXISTS (SELECT FROM noted) FROM seated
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


def _admitted(statement: str, session_key: str, *values: str) -> tuple[Visit, list[Any]]:
    """One query when the table is in memory. The seat is checked after any lock is won."""
    row = None if "\0" in session_key else prepared(statement, [session_key, *values])
    if row is None:
        raise Http404
    campaign_id, version, seat_id, user_id, session_ends, *more = row
    table = table_at(campaign_id, version)
    return Visit(table, still_seated(table, seat_id, user_id), session_ends), more


def _session_key(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def admit(session_key: str, campaign_key: str) -> Visit:
    return _admitted(_SEATED, session_key, campaign_key)[0]


def visit(request: HttpRequest, campaign_key: str, *, gm: bool = False) -> Visit:
    found = admit(_session_key(request), campaign_key)
    if gm and not found.seat.gm:
        raise Http404
    return found


def visit_to_act(request: HttpRequest, campaign_key: str, submission: str) -> tuple[Visit, bool]:
    """Lock the campaign until the transaction ends. Also gives whether this submission has come before."""
    found, (noted,) = _admitted(_SEATED_TO_ACT, _session_key(request), campaign_key, submission)
    return found, bool(submission) and not noted


def still_shown(table: Table, token: str) -> Table:
    if table.deleted or table.screen != token:
        raise Http404
    return table


def admit_screen(token: str) -> Table:
    found = Campaign.objects.filter(screen=token).values_list("id", "version").first()
    if found is None:
        raise Http404
    return still_shown(table_at(*found), token)
