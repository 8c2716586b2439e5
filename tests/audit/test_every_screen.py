"""axe-core, the console, sideways scrolling and the size of touch targets, on every screen."""

import pytest
from django.urls import Resolver404, get_resolver, resolve

from campaigns.games import GAMES, belongs
from campaigns.screens.pages import HOME, PAGES, SCREEN_PAGE
from tests.audit import tours
from tests.audit.auditor import Auditor
from tests.audit.stage import Stage

pytestmark = pytest.mark.soak
# Files, fragments and the targets of forms. Every other route must be on a tour.
NOT_PLAIN_PAGES = ("healthz", "assets/", "manifest", "csrf", "formats/", "password-nudge", "t/", "screen/")
POSTED_TO = ("sign-out/", "account/password/", "account/delete/", "sample/", "alone/", "restore/")


def routes(patterns, prefix=""):
    for each in patterns:
        route = prefix + str(each.pattern)
        yield from routes(each.url_patterns, route) if hasattr(each, "url_patterns") else [route]


def visited(auditor):
    for path in auditor.paths:
        try:
            yield resolve(path)
        except Resolver404:
            continue


def test_plain_pages(browser, server, soak):
    auditor, stages = Auditor(browser, server, soak), [Stage(slug) for slug in GAMES]
    for stage in stages if soak else stages[:1]:
        tours.books(auditor, stage)
    tours.plain_pages(auditor, stages[-1])
    assert not auditor.faults, auditor.report()
    every = routes(get_resolver().url_patterns)
    plain = {r for r in every if not r.startswith(NOT_PLAIN_PAGES + POSTED_TO) and not r.endswith(".svg")}
    assert plain - {match.route for match in visited(auditor)} == set()


@pytest.mark.parametrize("slug", GAMES)
def test_a_campaign(browser, server, soak, slug):
    """The quick form leaves what the games share to the first of them."""
    auditor, stage = Auditor(browser, server, soak), Stage(slug)
    shared_too = soak or slug == next(iter(GAMES))
    if soak:
        tours.bare_campaign(auditor, stage)
    stage.crowd()
    tours.the_table(auditor, stage)
    if shared_too:
        tours.shared_pages(auditor, stage)
    tours.a_pause(auditor, stage)
    assert not auditor.faults, auditor.report()

    def is_due(page):
        games = [name for name, game in GAMES.items() if belongs(page.build, game)]
        return slug in games and (shared_too or games == [slug])

    seen = {match.kwargs.get("name") for match in visited(auditor)} | {HOME, SCREEN_PAGE}
    assert {name for name, page in PAGES.items() if is_due(page)} - seen == set()
