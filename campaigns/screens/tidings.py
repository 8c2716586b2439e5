"""Whispers and handouts, brought to someone who is not looking at the log."""

from collections.abc import Iterator

from campaigns.screens.log import latest_entries
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ALERTS, View

HERALDED = {"talk.whispered": "A whisper", "journal.revealed": "A handout"}


@ALERTS.add(order=99)
def tidings(view: View) -> Iterator[Panel]:
    """The newest of them, unseen in the page. The browser shows it if it arrives while the page is open."""
    if (seat := view.seat) is None:
        return
    for entry in latest_entries(view.table, view.viewer):
        if entry.facts and entry.facts[0]["kind"] in HERALDED and entry.seat_id != seat.id:
            if not entry.struck:
                for told in entry.facts_for(view.viewer)[:1]:
                    what = HERALDED[told["kind"]]
                    yield Panel(
                        f"tidings-{entry.key}",
                        "campaigns/tidings.html",
                        told=told,
                        what=what,
                        actor=entry.actor,
                    )
            return
