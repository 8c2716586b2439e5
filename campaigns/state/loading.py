"""Reading a table from the database, or from memory when its version is known."""

from django.http import Http404

from campaigns.recent import Recent
from campaigns.state.entries import ENTRY_FIELDS, Entry
from campaigns.state.kinds import KINDS
from campaigns.state.prepared import prepared
from campaigns.state.table import RECENT_ENTRIES, Placed, Table
from campaigns.state.viewers import Sitter

CAMPAIGNS_IN_MEMORY = 400
_tables: Recent[tuple[Table, ...]] = Recent(CAMPAIGNS_IN_MEMORY)

# One statement, so that every part is of the same version. It leaves out what is in memory already.
_READ = f"""
SELECT c.key, c.name, c.game, c.purpose, c.invite, c.screen, c.deleted_at IS NOT NULL, c.version, c.changes,
  (SELECT json_agg(json_build_array(id, key, user_id, name, gm, real_dice, removed) ORDER BY id)
     FROM campaigns_seat WHERE campaign_id = c.id),
  (SELECT json_agg(json_build_array(key, kind, seat_id, position, revision,
            CASE WHEN revision <> ALL(%(known)s::text[]) THEN document END)
            ORDER BY position, key COLLATE "C")
     FROM campaigns_piece WHERE campaign_id = c.id AND deleted_at IS NULL),
  (SELECT json_agg(CASE WHEN key = ANY(%(logged)s::text[]) THEN json_build_array(key, standing, undone_by)
            ELSE json_build_array({", ".join(ENTRY_FIELDS)}) END ORDER BY number)
     FROM (SELECT * FROM campaigns_event WHERE campaign_id = c.id
           ORDER BY number DESC LIMIT {RECENT_ENTRIES}) latest)
FROM campaigns_campaign c WHERE c.id = %(id)s
"""


def remembered(campaign_id: int, version: str) -> Table | None:
    return next((table for table in _tables.get(campaign_id) or () if table.version == version), None)


def remember(table: Table) -> Table:
    """The version before is kept too, since readers ask for it until the new one commits."""
    _tables.put(table.id, (table, *(_tables.get(table.id) or ())[:1]))
    return table


def table_at(campaign_id: int, version: str) -> Table:
    """That version, or a later one if the campaign has moved on."""
    return remembered(campaign_id, version) or load(campaign_id)


def load(campaign_id: int) -> Table:
    last = _tables.get(campaign_id)
    known = {placed.revision: placed.thing for placed in last[0].pieces.values()} if last else {}
    logged = {entry.key: entry for entry in last[0].recent} if last else {}
    row = prepared(_READ, {"id": campaign_id, "known": list(known), "logged": list(logged)})
    if row is None:
        raise Http404
    key, name, game, purpose, invite, screen, deleted, version, changes, seats, pieces, events = row
    table = Table(
        id=campaign_id,
        key=key,
        name=name,
        slug=game,
        purpose=purpose,
        invite=invite,
        screen=screen,
        deleted=deleted,
        version=version,
        changes=changes,
        seats={seat[0]: Sitter(*seat) for seat in seats or ()},
        pieces={
            key: Placed(known.get(revision) or KINDS[kind].load(document), seat_id, position, revision)
            for key, kind, seat_id, position, revision, document in pieces or ()
        },
        recent=tuple(
            logged[each[0]].now(*each[1:]) if each[0] in logged else Entry(*each) for each in events or ()
        ),
    )
    return remember(table)
