"""Every field, parameter and upload takes awkward values with no 500."""

from dataclasses import replace
from itertools import cycle
from urllib.parse import parse_qsl, urlencode

from campaigns.pipeline.actions import ACTIONS
from campaigns.screens.pages import whole_page
from tests.promises.bot import Promise
from tests.promises.controls import MARKUP, picture
from tests.promises.screens import unsound
from tests.promises.world import accepted, get, live_page, text_of, trial

AWKWARD = {
    "empty": "",
    "long": "W" * 25_000,
    "vast": "9" * 30,
    "large": "999",
    "negative": "-7",
    "zero": "0",
    "NUL": "a\0b",
    "emoji": "👩‍👩‍👧²٣",
    "right-to-left": "\u202eשלום",
    "markup": MARKUP + "<!--slot:x-->{{7*7}}%s{0}",
}
FILES = {
    "empty": b"",
    "NUL": b"\0" * 5000,
    "cut short": picture()[:40],
    "markup": MARKUP.encode(),
    "not a zip": b"PK\3\4" + bytes(range(256)),
}


class Inputs(Promise):
    def __init__(self, world, thorough):
        super().__init__(world, thorough)
        self._turns, self._shaken = cycle(AWKWARD), set()

    def _values(self, rounds):
        """The long form gives each field every value. The quick form deals them round."""
        return list(AWKWARD) if self.thorough else [next(self._turns) for _ in range(rounds)]

    def offered(self, request, dice):
        names = dict.fromkeys([*request.fields, *(each.name for each in ACTIONS[request.action].parameters)])
        typed = {each.name for each in ACTIONS[request.action].parameters if not each.right}
        tries = [
            (name, kind, request.changed(**{name: AWKWARD[kind]}))
            for name in names
            for kind in self._values(2 if name in typed else 1)
        ]
        self._shown = self._digest(request)
        for name in request.files:
            tries += [(name, kind, replace(request, files={name: data})) for kind, data in FILES.items()]
            tries.append((name, "missing", replace(request, files={})))
        for name, kind, changed in tries:
            for fault in self._faults(lambda changed=changed: self._post(changed)):
                yield f"{request.action} with {name} {kind}: {fault}"

    def _digest(self, request):
        table = self.world.table
        return whole_page(table, self.world.viewer(request.person, table), *live_page(request.page)).digest

    def _post(self, request):
        response = self.world.send(request, shown=self._shown)
        assert response.status_code in (200, 404), response.status_code
        steps = response.json().get("steps", ()) if accepted(response) else ()
        return "".join(step.get("html") or "".join(step["added"].values()) for step in steps)

    def read(self, person, address, text):
        path, _, query = address.partition("?")
        params = dict(parse_qsl(query))
        for name in params:
            if (path, name) in self._shaken:
                continue
            self._shaken.add((path, name))
            for kind in self._values(3):
                changed = f"{self.world.url}{path}?{urlencode(params | {name: AWKWARD[kind][:3000]})}"
                for fault in self._faults(lambda changed=changed: text_of(get(person.client, changed))):
                    yield f"{path} with {name} {kind}: {fault}"

    def _faults(self, attempt):
        with trial():
            try:
                html = attempt()
            except Exception as error:
                return [repr(error)[:120]]
        return unsound(html) if html else ()
