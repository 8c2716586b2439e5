"""A session summed up from its own entries, as Markdown that anyone at the table may read."""

import re

from campaigns.chronicle.search import saying
from campaigns.state.entries import STRUCK, entries, events_reaching
from campaigns.state.table import Table
from campaigns.state.viewers import ANY_PLAYER
from campaigns.wording import NOTEWORTHY, NOTEWORTHY_WORD, plain, worded

MOST_LINES = 200
_MARKUP = re.compile(r"([\\`*_\[\]<>#|~&!@]|^[-+]|(?<=^\d)[.)])")


def _as_text(words: str) -> str:
    return _MARKUP.sub(r"\\\1", " ".join(words.split()))


def recap(table: Table, session: int) -> str:
    standing = events_reaching(table.id, ANY_PLAYER).filter(session=session).exclude(standing__in=STRUCK)
    company = standing.exclude(actor="").order_by("actor").values_list("actor", flat=True).distinct()
    notable = standing.filter(saying(table.id, ANY_PLAYER, [NOTEWORTHY_WORD], indexed=True))
    lines = [
        f"- {_as_text(plain(worded(told)))}"
        for entry in entries(notable.order_by("number")[:MOST_LINES])
        for told in entry.facts_for(ANY_PLAYER)
        if told["kind"] in NOTEWORTHY
    ]
    title = f"session {session}" if session else "before the first session"
    present = [f"At the table: {', '.join(map(_as_text, company))}."] if company else []
    story = "\n".join(lines) or "Nothing happened that anyone will sing of."
    return "\n\n".join([f"## {_as_text(table.name)}, {title}", *present, story])
