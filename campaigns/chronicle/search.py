"""Finding log entries by the words that a viewer can read in them."""

from collections.abc import Sequence

from django.db.models import BooleanField, F, QuerySet
from django.db.models.expressions import RawSQL

from campaigns.models import Event
from campaigns.state.entries import Entry, entries
from campaigns.state.viewers import Viewer
from campaigns.wording import quoted, search_term

MOST_WORDS = 12
READ_THROUGH = 1500


def saying(campaign_id: int, viewer: Viewer, words: Sequence[str], *, indexed: bool = False) -> RawSQL:
    """That an entry has a word that begins with each of these. Unless `indexed`, each entry is read."""
    query = " & ".join(
        "("
        + " | ".join(quoted(search_term(campaign_id, tag, word)) + ":*" for tag in sorted(viewer.hears))
        + ")"
        for word in words[:MOST_WORDS]
    )
    test = "search @@ %s::tsquery"
    return RawSQL(test if indexed else f"coalesce({test}, false)", [query], BooleanField())


def newest(
    campaign_id: int, viewer: Viewer, events: QuerySet[Event], words: Sequence[str], top: int, count: int
) -> list[Entry]:
    """The latest of these events that hold the words. None is numbered above `top`.

    PostgreSQL cannot tell how common a word is. So the latest are read through, which soon finds a common
    one, and the index is asked for the rest, which is quick for a rare one."""
    if not words:
        return entries(events.order_by("-number")[:count])
    edge = top - READ_THROUGH
    lately = events.filter(saying(campaign_id, viewer, words), number__gt=edge)
    found = entries(lately.order_by("-number")[:count])
    if len(found) < count:
        earlier = events.filter(saying(campaign_id, viewer, words, indexed=True)).alias(place=F("number") + 0)
        found += entries(earlier.filter(place__lte=edge).order_by("-place")[: count - len(found)])
    return found
