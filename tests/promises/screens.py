"""What a page shows after its patch is what a fresh load shows, and it is sound HTML."""

import re
from collections import Counter
from contextlib import ExitStack, contextmanager
from unittest.mock import patch as patched

from django.http import Http404

from campaigns.recent import Recent
from campaigns.screens import pages, panels
from campaigns.screens.pages import PAGES, whole_page
from campaigns.screens.patches import patch
from campaigns.state import loading
from campaigns.state.viewers import SCREEN
from tests.promises.bot import Promise
from tests.promises.controls import parsed
from tests.promises.hiding import difference
from tests.promises.patching import applied
from tests.promises.world import live_page

_UNSAFE = "//xss | //@xss | //@style | //script[not(@src)] | //style | //@onclick | //@onchange"
_UNWORDED = ("=None", "Undefined", "{&#39;", "&amp;lt;", "&amp;#3")


@contextmanager
def caches_emptied():
    with ExitStack() as stack:
        for module, name in ((panels, "_shells"), (pages, "_last_built"), (loading, "_tables")):
            stack.enter_context(patched.object(module, name, Recent(10_000)))
        yield


def unsound(text):
    tree = parsed(text)
    for found in tree.xpath(_UNSAFE)[:1]:
        parent = found.getparent()
        yield f"markup that is not ours, or that the CSP forbids, in <{parent.tag} {parent.get('class')}>"
    for key, times in Counter(tree.xpath("//@id")).items():
        if times > 1:
            yield f"two elements with the id {re.sub('1d[0-9a-f]{8}d1', '…', key)}"
    for at in (text.index(sign) for sign in _UNWORDED if sign in text):
        yield f"something unworded or escaped twice: {text[max(0, at - 60) : at + 10]}"


class Screens(Promise):
    def read(self, person, address, text):
        return (f"{address.partition('?')[0] or 'table'} has {fault}" for fault in unsound(text))

    def done(self, step):
        world, request = self.world, step.request
        query = "".join(f"sheet={figure.id}" for figure in step.figures[:1])
        own = (request.person, *live_page(request.page))
        watched = [own, (world.gm, "table", query), (world.ann, "table", query), (None, "screen", "")]
        if self.thorough:
            listed = [name for name, page in PAGES.items() if page.menu]
            name = listed[step.after.changes % len(listed)]
            watched += [(world.gm, name, ""), (world.bob, name, "")]
        else:
            watched = [own if own[1] != "table" else watched[len(request.action) % len(watched)]]
        looks = []
        for person, name, query in watched:
            viewers = [world.viewer(person, each) if person else SCREEN for each in (step.before, step.after)]
            if step.after.deleted or (person and not step.after.seat(person.seat.key)):
                continue
            try:
                was = whole_page(step.before, viewers[0], name, query)
                now = whole_page(step.after, viewers[1], name, query)
            except Http404:
                continue
            looks.append((applied(str(was.html), patch(was, now)["steps"]), viewers[1], name, query))
        with caches_emptied():
            table = loading.load(step.after.id)
            for shown, viewer, name, query in looks:
                fresh = str(whole_page(table, viewer, name, query).html)
                if shown != applied(fresh, []):
                    yield f"after {request.action}, {name} is stale: {difference(shown, applied(fresh, []))}"
                yield from (f"after {request.action}, {name} has {fault}" for fault in unsound(fresh))
