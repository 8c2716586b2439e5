"""The shared log, and the controls that step through it."""

from collections.abc import Iterator
from itertools import islice

from markupsafe import Markup

from campaigns.pipeline.undo import seeming_last, stack
from campaigns.screens.panels import Panel
from campaigns.screens.regions import MENU, View
from campaigns.state.entries import Entry, Told, entries, events_reaching
from campaigns.state.table import Table, once_per_version
from campaigns.state.viewers import Viewer
from campaigns.wording import ROUTINE, plain, templates, worded

SHOWN_ENTRIES = 20
OPEN_TAGS = frozenset({"public", "table", "players"})


@once_per_version
def latest_entries(table: Table, viewer: Viewer) -> list[Entry]:
    """Newest first. However many secrets lie between them, a viewer gets as many as ever."""
    found = list(islice((entry for entry in reversed(table.recent) if entry.reaches(viewer)), SHOWN_ENTRIES))
    if len(found) < SHOWN_ENTRIES and not table.holds_whole_log:
        older = events_reaching(table.id, viewer).filter(number__lt=table.recent[0].number)
        found += entries(older.order_by("-number")[: SHOWN_ENTRIES - len(found)])
    return found


def entry_panel(entry: Entry, viewer: Viewer) -> Panel:
    """The same one for all who hear the same of it."""
    heard = viewer.hears.intersection(entry.audience)
    if heard not in entry.panels:
        entry.panels[heard] = Panel(
            f"entry-{entry.key}",
            "campaigns/entry.html",
            facts=entry.facts_for(viewer),
            actor=entry.actor,
            struck=entry.struck,
            undone_by=entry.undone_by,
            real_dice=entry.real_dice,
        )
    panel: Panel = entry.panels[heard]
    return panel


def log_panel(view: View) -> Panel:
    shown = latest_entries(view.table, view.viewer)
    return Panel("log", "campaigns/log.html").holding(
        entries=[entry_panel(entry, view.viewer) for entry in shown]
    )


def latest_panel(view: View) -> Panel:
    """What a phone shows above its tabs."""
    news = (
        [told for told in entry.facts_for(view.viewer) if told["kind"] not in ROUTINE]
        for entry in latest_entries(view.table, view.viewer)
        if not entry.struck
    )
    return Panel("latest", "campaigns/latest.html", facts=next(filter(None, news), []))


@MENU.add(order=20)
def undo_controls(view: View) -> Iterator[Panel]:
    seat = view.seat
    assert seat
    back, forward = stack(view.table) if view.gm else (seeming_last(view.table, seat), None)
    yield Panel(
        "undo",
        "campaigns/undo.html",
        gm=view.gm,
        back=back and (back.key, back.facts_for(view.viewer)[:1]),
        forward=forward and (forward.key, forward.facts_for(view.viewer)[:1]),
    )


def _is_secret(told: Told) -> bool:
    return OPEN_TAGS.isdisjoint(told["audience"])


def _gist(facts: list[Told]) -> str:
    return plain(Markup(" ").join(map(worded, facts)))[:120]


templates().filters.update(worded=worded, gist=_gist)
templates().tests.update(secret=_is_secret)
