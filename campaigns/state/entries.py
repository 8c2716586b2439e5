"""Log entries as they are held in memory."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, TypedDict

from django.db.models import Q, QuerySet

from campaigns.models import Event, Standing
from campaigns.state.viewers import Viewer

STRUCK = (Standing.UNDONE, Standing.DROPPED)


class Told(TypedDict):
    """A fact as it is stored."""

    kind: str
    data: dict[str, Any]
    audience: list[str]


@dataclass(frozen=True)
class Entry:
    number: int
    key: str
    seat_id: int | None
    actor: str
    session: int
    facts: list[Told]
    audience: list[str]
    standing: str
    undone_by: str
    touched: list[str]
    rolled: bool
    real_dice: bool
    reveals: bool

    @cached_property
    def panels(self) -> dict[frozenset[str], Any]:
        """As it has been drawn, by the audiences that the reader is in."""
        return {}

    @property
    def struck(self) -> bool:
        return self.standing in STRUCK

    def now(self, standing: str, undone_by: str) -> "Entry":
        """Nothing else about an entry ever changes."""
        if (standing, undone_by) == (self.standing, self.undone_by):
            return self
        return replace(self, standing=standing, undone_by=undone_by)

    def reaches(self, viewer: Viewer) -> bool:
        veiled = self.reveals and self.struck and not viewer.gm
        return not veiled and not viewer.hears.isdisjoint(self.audience)

    def facts_for(self, viewer: Viewer) -> list[Told]:
        return [told for told in self.facts if not viewer.hears.isdisjoint(told["audience"])]


ENTRY_FIELDS = tuple(field.name for field in fields(Entry))


def events_reaching(campaign_id: int, viewer: Viewer) -> QuerySet[Event]:
    """`Entry.reaches`, asked of the database."""
    events = Event.objects.filter(campaign_id=campaign_id, audience__overlap=sorted(viewer.hears))
    return events if viewer.gm else events.exclude(Q(reveals=True, standing__in=STRUCK))


def entries(events: QuerySet[Event]) -> list[Entry]:
    return [Entry(*row) for row in events.values_list(*ENTRY_FIELDS)]
