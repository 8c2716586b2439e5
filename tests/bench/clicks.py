"""From a click on one player's page until another's shows it, in a real browser."""

from playwright.sync_api import sync_playwright

from tests.bench.delivery import summary
from tests.bench.seeding import session_of
from tests.browsers import launched

TIMES, UNTIMED = 100, 10
NOW = "performance.timeOrigin + performance.now()"
WATCH = f"""(selector) => {{
  window.seen = [];
  new MutationObserver((changes) => {{
    const added = changes.flatMap((each) => [...each.addedNodes]);
    if (added.some((node) => node.matches?.(selector))) seen.push({NOW});
  }}).observe(document.body, {{ childList: true, subtree: true }});
}}"""
CONTROLS = {  # by game
    "blackletter": {"roll": "[hx-post^='do/fantasy.test?']"},
    "life-dice": {"sheet change": "[hx-post^='do/lifedice.gold?'][hx-post$='by=1']"},
}


def ours(url, party, control):
    pages = [{"path": party.url, "cookies": {"sessionid": session_of(each)}} for each in party.players[:2]]
    return url, {
        "pages": pages,
        "ready": "document.body.dataset.connection === 'live'",
        "click": f'document.querySelector("{control}").click()',
        "shows": ".entry",
    }


def _opened(browser, url, described, page):
    context = browser.new_context(viewport={"width": 1280, "height": 800}, reduced_motion="reduce")
    context.add_cookies(
        [{"name": name, "value": value, "url": url} for name, value in page["cookies"].items()]
    )
    context.route(lambda address: not address.startswith(url), lambda route: route.abort())
    for pattern, file in described.get("stand_ins", {}).items():
        context.route(pattern, lambda route, _, file=file: route.fulfill(path=file))
    tab = context.new_page()
    tab.goto(url + page["path"])
    while not tab.evaluate(described["ready"]):
        tab.wait_for_timeout(100)
    context.unroute_all()  # or each request would wait on this process
    return tab


def _timed(browser, url, described):
    actor, watcher = (_opened(browser, url, described, page) for page in described["pages"])
    watcher.evaluate(WATCH, described["shows"])
    clicked = []
    for _ in range(UNTIMED + TIMES):
        watcher.wait_for_timeout(150)
        clicked.append(actor.evaluate(f"() => {{ const now = {NOW}; {described['click']}; return now; }}"))
    watcher.wait_for_timeout(500)
    delays = [seen - began for began, seen in zip(clicked, watcher.evaluate("seen"), strict=True)]
    for tab in (actor, watcher):
        tab.context.close()
    return summary(delays[UNTIMED:])


def timed(subjects):
    with sync_playwright() as playwright, launched(playwright) as browser:
        return {name: _timed(browser, *each) for name, each in subjects.items()}
