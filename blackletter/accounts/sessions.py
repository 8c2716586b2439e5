"""Sessions that last a year from the last visit, with their user in a column that queries can join."""

import json
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from blackletter.accounts.models import Session


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def create_model_instance(self, data: dict[str, Any]) -> Session:
        session = super().create_model_instance(data)
        assert isinstance(session, Session)
        session.user_id = data.get(SESSION_KEY)
        return session

    # Unsigned, since the data never leaves the database. So a guest, who has nothing but a session,
    # keeps their seat when a backup is restored under another secret key.
    def encode(self, session_dict: dict[str, Any]) -> str:
        return json.dumps(session_dict)

    def decode(self, session_data: bytes | str) -> dict[str, Any]:
        return dict(json.loads(session_data))


def roll(request: HttpRequest, response: HttpResponseBase, expire_date: datetime) -> None:
    """Renew the request's session, which now ends at `expire_date`. Writes at most once a day."""
    renewed = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE)
    if renewed - expire_date < timedelta(days=1):
        return
    key = request.COOKIES[settings.SESSION_COOKIE_NAME]
    if Session.objects.filter(session_key=key).update(expire_date=renewed):
        response.set_cookie(
            settings.SESSION_COOKIE_NAME,
            key,
            max_age=settings.SESSION_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
