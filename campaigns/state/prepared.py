"""The few statements that every page and action runs, which PostgreSQL then plans only once."""

from collections.abc import Mapping, Sequence
from typing import Any

import psycopg
from django.db import connection


def prepared(statement: str, values: Sequence[Any] | Mapping[str, Any]) -> tuple[Any, ...] | None:
    """Its first row. Django's own cursors put values into the text, so the ORM's queries are not prepared."""
    connection.ensure_connection()
    with connection._prepare_cursor(psycopg.Cursor(connection.connection)) as cursor:  # type: ignore[attr-defined]
        row: tuple[Any, ...] | None = cursor.execute(statement, values).fetchone()
    return row
