"""The register of a campaign's pages, and drawing one for a viewer."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qsl

from django.http import Http404

from campaigns.games import belongs
from campaigns.recent import Recent
from campaigns.screens.panels import Drawn, Panel, draw
from campaigns.screens.patches import shown_pages
from campaigns.screens.regions import ALERTS, MENU, View
from campaigns.screens.reuse import Built, built, reused
from campaigns.state.table import Table, once_per_version
from campaigns.state.viewers import SCREEN, Viewer

Builder = Callable[[View], Panel]
HOME, SCREEN_PAGE = "table", "screen"
LONGEST_QUERY = 4000
SECTIONS = ("Play", "The story", "The campaign")  # of the menu: places under 30, under 60, and the rest
OPEN_PAGES_IN_MEMORY = 2500
_last_built: Recent[Built] = Recent(OPEN_PAGES_IN_MEMORY)


@dataclass(frozen=True)
class Page:
    name: str
    build: Builder
    title: str
    gm: bool
    menu: int | None
    icon: str

    def admits(self, table: Table, viewer: Viewer) -> bool:
        return (
            belongs(self.build, table.game)
            and (viewer.gm or not self.gm)
            and (viewer is SCREEN) == (self.name == SCREEN_PAGE)
        )


PAGES: dict[str, Page] = {}


def page(
    name: str, title: str, *, gm: bool = False, menu: int | None = None, icon: str = ""
) -> Callable[[Builder], Builder]:
    """It is live at `/t/<key>/<name>/`, and a fragment at `show/<name>`. `menu` is its place in the menu."""

    def register(build: Builder) -> Builder:
        if name in PAGES:
            raise ValueError(f"Two pages are named {name}.")
        PAGES[name] = Page(name, build, title, gm, menu, icon)
        return build

    return register


@once_per_version
def _drawn_pages(table: Table) -> Recent[Drawn]:
    return Recent(64)


def _opened(table: Table, viewer: Viewer, name: str, query: str) -> tuple[Page, View]:
    if len(query) > LONGEST_QUERY:
        raise Http404
    params = {key: value.replace("\0", "") for key, value in parse_qsl(query)}
    if viewer.gm and (seat := table.seat(params.get("as"))):
        viewer = Viewer.over_the_shoulder_of(seat)
    found = PAGES.get(name)
    if found is None or not found.admits(table, viewer):
        raise Http404
    return found, View(table, viewer, params)


def fragment(table: Table, viewer: Viewer, name: str, query: str) -> Drawn:
    found, view = _opened(table, viewer, name, query)
    return draw(found.build(view), table.id)


def whole_page(table: Table, viewer: Viewer, name: str, query: str) -> Drawn:
    def drawn() -> Drawn:
        found, view = _opened(table, viewer, name, query)
        key, borrowed = (table.id, viewer, name, query), view.viewer is not viewer
        frame = _last_built.put(key, built(_frame, view, (found, borrowed), _last_built.get(key)))
        whole = draw(frame.result, table.id)
        return shown_pages.put(whole.digest, whole)

    return _drawn_pages(table).fetch((viewer, name, query), drawn)


def _frame(view: View, current: Page, borrowed: bool) -> Panel:
    return Panel("live", "campaigns/frame.html").holding(
        bar=[_bar(view, current, borrowed)], alerts=[_alerts(view)], content=[current.build(view)]
    )


@reused
def _alerts(view: View) -> Panel:
    return Panel("alerts", "campaigns/alerts.html").holding(alerts=ALERTS.fill(view))


@reused
def _links(view: View, current: Page) -> dict[str, list[tuple[str, str, str, bool]]]:
    table = view.table
    links: dict[str, list[tuple[str, str, str, bool]]] = {section: [] for section in SECTIONS}
    for place, name in sorted((each.menu, each.name) for each in PAGES.values() if each.menu is not None):
        if (listed := PAGES[name]).admits(table, view.viewer):
            address = table.url if name == HOME else f"{table.url}{name}/"
            section = SECTIONS[min(place // 30, 2)]
            links[section].append((listed.title, listed.icon, address, listed is current))
    return links


def _bar(view: View, current: Page, borrowed: bool) -> Panel:
    table, seat = view.table, view.seat
    return Panel(
        "bar",
        "campaigns/bar.html",
        name=table.name,
        game=table.slug,
        home=table.url if seat else None,
        links=_links(view, current),
        borrowed=seat.name if seat and borrowed else None,
    ).holding(controls=MENU.fill(view) if seat and not borrowed else [])
