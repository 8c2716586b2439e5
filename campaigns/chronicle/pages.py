"""The chronicle's page, and a session's recap."""

from datetime import datetime
from itertools import groupby

from campaigns.chronicle.recaps import recap
from campaigns.chronicle.search import newest
from campaigns.models import Event
from campaigns.screens.log import entry_panel
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.entries import Entry, events_reaching
from campaigns.state.sessions import Sessions
from campaigns.wording import search_words

PAGE_SIZE = 40


def _session(view: View) -> int | None:
    known = {str(number): number for number in range(view.table.one(Sessions).number + 1)}
    return known.get(view.params.get("session", ""))


@page("chronicle", "Chronicle", menu=40, icon="scroll")
def chronicle(view: View) -> Panel:
    table, params = view.table, view.params
    figures = [figure.ref for figure in table.figures(view.viewer)]
    who = next((ref.id for ref in figures if ref.id == params.get("who")), "")
    words, session = search_words(params.get("q", "")), _session(view)
    events, top = events_reaching(table.id, view.viewer), table.recent[-1].number if table.recent else 0
    if session is not None:
        events = events.filter(session=session)
    if "before" in params:
        last_seen = Event.objects.filter(campaign_id=table.id, key=params["before"])
        top = last_seen.values_list("number", flat=True).first() or 0
        events = events.filter(number__lt=top)
    found = newest(table.id, view.viewer, events, [f"@{who}", *words] if who else words, top, PAGE_SIZE + 1)
    filters = {"q": params.get("q", ""), "who": who, "session": "" if session is None else session}
    chapters = [list(each) for _, each in groupby(found[:PAGE_SIZE], lambda entry: entry.session)]
    openings = Event.objects.filter(campaign_id=table.id, key__in=[shown[-1].key for shown in chapters])
    dates = dict(openings.values_list("key", "created_at"))
    results = Panel(
        "chapters",
        "chronicle/chapters.html",
        filters=filters,
        paged="before" in params,
        older=found[PAGE_SIZE - 1].key if len(found) > PAGE_SIZE else None,
    ).holding(chapters=(_chapter(view, shown, dates[shown[-1].key]) for shown in chapters))
    sessions = table.one(Sessions).number
    return Panel(
        "chronicle", "chronicle/chronicle.html", figures=figures, sessions=sessions, **filters
    ).holding(results=[results])


def _chapter(view: View, shown: list[Entry], began: datetime) -> Panel:
    return Panel(
        f"chapter-{shown[-1].key}", "chronicle/chapter.html", session=shown[-1].session, began=began
    ).holding(entries=(entry_panel(entry, view.viewer) for entry in shown))


@page("recap", "Recap")
def recap_page(view: View) -> Panel:
    return Panel("recap", "chronicle/recap.html", text=recap(view.table, _session(view) or 0))
