"""Whatever play leaves behind can be exported and imported, and an imported log is only ever text."""

from copy import deepcopy

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.archive.importing import import_campaign
from campaigns.state.loading import load
from campaigns.wording import plain, worded
from tests.promises.bot import Promise
from tests.promises.controls import MARKUP
from tests.promises.screens import unsound
from tests.promises.world import trial


def round_trip(world):
    """What differs after an export and an import."""
    table = world.table
    export = world.gm.client.get(f"{world.url}export/campaign").getvalue()
    with trial():
        copy = load(import_campaign(world.gm.seat.user, SimpleUploadedFile("export.zip", export)).id)
    if [each.thing for each in copy.pieces.values()] != [each.thing for each in table.pieces.values()]:
        yield "the things differ after an import"
    gm = world.viewer(world.gm, table)
    logs = [[told for entry in each.recent for told in entry.facts_for(gm)][-20:] for each in (table, copy)]
    if logs[0] != logs[1]:
        yield "the log differs after an import"


def _places(value, path=()):
    if path:
        yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(min(len(value), 2)):
            yield from _places(value[key], (*path, key))


def forged(told, value):
    """The fact, with each part of its data in turn replaced, as a file from anywhere could have it."""
    for *path, last in _places(told["data"]):
        copy = deepcopy(told)
        holder = copy["data"]
        for key in path:
            holder = holder[key]
        holder[last] = value
        yield ".".join(map(str, (*path, last))), copy


class Archives(Promise):
    def __init__(self, world, thorough):
        super().__init__(world, thorough)
        self._kinds, self._steps = set(), 0

    def done(self, step):
        self._steps += 1
        still_gm = not step.after.deleted and self.world.viewer(self.world.gm, step.after).gm
        if still_gm and (self.thorough or self._steps % 25 == 0):
            yield from round_trip(self.world)
        for told in step.entry.facts if step.entry else ():
            if told["kind"] not in self._kinds:
                self._kinds.add(told["kind"])
                yield from self._stays_text(told)

    def _stays_text(self, told):
        for value in (MARKUP, 20_000):
            for place, copy in forged(told, value):
                try:
                    words = worded(copy)
                except Exception:  # so the import is refused
                    continue
                if len(plain(words)) > 10_000 or len(words) > 20_000:
                    yield f"{told['kind']} grows with the number in {place}"
                elif "xss" in words:
                    yield from (
                        f"{told['kind']} with a forged {place} has {fault}" for fault in unsound(str(words))
                    )
