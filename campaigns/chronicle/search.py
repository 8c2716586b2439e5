"""Finding log entries by the words that a viewer can read in them."""

from collections.abc import Sequence

from django.db.models import BooleanField, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.models import Event
from campaigns.state.entries import events_reaching
from campaigns.state.viewers import Viewer
from campaigns.wording import quoted, search_term

MOST_WORDS = 12


def matching(campaign_id: int, viewer: Viewer, words: Sequence[str]) -> QuerySet[Event]:
    """Entries with a word that begins with each of these."""
    events = events_reaching(campaign_id, viewer)
    if not words:
        return events
    query = " & ".join(
        "("
        + " | ".join(quoted(search_term(campaign_id, tag, word)) + ":*" for tag in sorted(viewer.hears))
        + ")"
        for word in words[:MOST_WORDS]
    )
    return events.filter(RawSQL("search @@ %s::tsquery", [query], BooleanField()))
