"""Writing a finished play to the database in one statement, and announcing it."""

import json
from collections.abc import Callable
from typing import Any

from pydantic import ValidationError

from campaigns.fields import invalid
from campaigns.games import Hook
from campaigns.models import new_token
from campaigns.pipeline.changes import changed_ids, changes_between
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import lapse
from campaigns.pipeline.telling import entry_for
from campaigns.pipeline.undo import end_redo
from campaigns.state.entries import ENTRY_FIELDS
from campaigns.state.kinds import FORMAT, kind_of
from campaigns.state.loading import load, remember
from campaigns.state.prepared import prepared
from campaigns.state.table import RECENT_ENTRIES, Placed, Table
from campaigns.wording import search_terms

CHANNEL = "blackletter"

# Called at the end of every game action, to put right what follows from it.
after_action: Hook[Callable[[Play], None]] = Hook()

_WRITES = {
    "campaign": """
        UPDATE campaigns_campaign SET version = %(version)s, changes = changes + 1, active_at = now()
        WHERE id = %(id)s""",
    "pieces": f"""
        INSERT INTO campaigns_piece (campaign_id, key, kind, seat_id, position, revision, document, format)
        SELECT %(id)s, *, {FORMAT} FROM jsonb_to_recordset(%(pieces)s::jsonb)
          AS piece(key text, kind text, seat_id bigint, position bigint, revision text, document jsonb)
        ON CONFLICT (campaign_id, key) DO UPDATE SET seat_id = excluded.seat_id, deleted_at = NULL,
          position = excluded.position, revision = excluded.revision, document = excluded.document""",
    "binned": """
        UPDATE campaigns_piece SET deleted_at = now() WHERE campaign_id = %(id)s AND key = ANY(%(binned)s)""",
    "erased": "DELETE FROM campaigns_piece WHERE campaign_id = %(id)s AND key = ANY(%(erased)s)",
    "event": f"""
        INSERT INTO campaigns_event (campaign_id, search, changes, {", ".join(ENTRY_FIELDS)})
        SELECT %(id)s, array_to_tsvector(%(search)s::text[]), changes, {", ".join(ENTRY_FIELDS)}
        FROM jsonb_populate_record(NULL::campaigns_event, %(event)s::jsonb)""",
    "restood": """
        UPDATE campaigns_event event SET standing = new.value->>0, undone_by = new.value->>1
        FROM jsonb_each(%(restood)s::jsonb) new WHERE campaign_id = %(id)s AND event.key = new.key""",
}


def save(play: Play, submission: str = "") -> Table:
    """Call it with the campaign's row locked. It gives the table as it will be after the commit."""
    table = play.table
    if play.undoable or play.rows_changed:
        for listener in after_action.of(table.game):
            listener(play)
    lapse(play)
    table.version, table.changes, table.memo = new_token(), table.changes + 1, {}
    values = _pieces(play) | _log(play) | {"id": table.id, "version": table.version, "campaign": True}
    sender = play.actor.key if play.actor and submission else ""
    values["notice"] = f"table:{table.id}:{table.version}:{sender}:{submission}"
    writes = ", ".join(f"write_{name} AS ({sql})" for name, sql in _WRITES.items() if values.get(name))
    prepared(f"WITH {writes} SELECT pg_notify('{CHANNEL}', %(notice)s)", values)
    return load(table.id) if play.rows_changed else remember(table)


def _pieces(play: Play) -> dict[str, Any]:
    changed = changed_ids(play.before, play.table)
    rows = [_row(play.table.pieces[key]) for key in changed if key in play.table.pieces]
    gone = [play.before.pieces[key].thing for key in changed if key not in play.table.pieces]
    return {
        "pieces": rows and json.dumps(rows),
        "binned": [thing.id for thing in gone if kind_of(type(thing)).binned],
        "erased": [thing.id for thing in gone if not kind_of(type(thing)).binned],
    }


def _row(placed: Placed) -> dict[str, Any]:
    kind = kind_of(type(placed.thing))
    document = placed.document
    try:
        kind.load(document)  # what could not be read back is never written
    except ValidationError as error:
        raise invalid(error) from None
    return {
        "key": placed.thing.id,
        "kind": kind.name,
        "seat_id": placed.seat_id,
        "position": placed.position,
        "revision": placed.revision,
        "document": document,
    }


def _log(play: Play) -> dict[str, Any]:
    table, values = play.table, dict[str, Any]()
    changes = changes_between(play.before, table) if play.undoable else []
    if changes or play.facts:
        if play.undoable:
            end_redo(play)
        entry = entry_for(play, changes)
        values["event"] = json.dumps(vars(entry) | {"changes": changes})
        values["search"] = search_terms(table.id, entry.facts)
        table.recent = (*table.recent, entry)[-RECENT_ENTRIES:]
    if new := play.restanding:
        values["restood"] = json.dumps(new)
        table.recent = tuple(
            entry.now(*new[entry.key]) if entry.key in new else entry for entry in table.recent
        )
    return values
