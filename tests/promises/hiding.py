"""What the GM hid reaches no player, in words or as a hint.

Every text and id is a marker. `known_to` says, apart from the app's own filters, what a viewer may
know. No page may hold another marker, and each must be the same when drawn from that alone."""

import re
from contextlib import contextmanager
from dataclasses import fields, is_dataclass, replace

from django.http import Http404

from blackletter.rules.encounter import Encounter
from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.plans import Plan
from blackletter.rules.things import Figure, Question, Thing
from campaigns.models import LibraryEntry, Standing
from campaigns.pipeline.real_dice import RealDice
from campaigns.pipeline.undo import stack
from campaigns.recent import Recent
from campaigns.screens.pages import PAGES, fragment, whole_page
from campaigns.state.table import once_per_version
from campaigns.state.viewers import SCREEN
from tests.promises.bot import Promise
from tests.promises.controls import marked
from tests.promises.world import page_name, trial

_MARKER = re.compile(r"zq\d+z|1d[0-9a-f]{8}d1")
SHUFFLED = {"lifedice.create"}  # pages that suggest something else each time
WRITTEN = {
    "name",
    "text",
    "notes",
    "description",
    "tactics",
    "look",
    "wants",
    "returns",
    "omen",
    "personality",
}


def markers_in(text):
    return set(_MARKER.findall(text))


def planted(value, name=""):
    """The same thing, with a marker after everything in it that a person could have written."""
    if is_dataclass(value):
        return replace(value, **{f.name: planted(getattr(value, f.name), f.name) for f in fields(value)})
    if isinstance(value, tuple):
        return tuple(planted(part, "text" if name in ("ideas", "goals") else name) for part in value)
    return f"{value} {marked()}".strip() if name in WRITTEN and type(value) is str else value


def _npc(npc, owned):
    traits = tuple(trait for trait in npc.traits if not trait.hidden)
    if npc.standing_traits and traits and all(trait.struck for trait in traits):
        traits += (Trait(id="other", name="Other", hidden=True),)  # anyone can see that it still stands
    seen = replace(npc, tactics="", traits=traits, fallen=npc.defeated and not npc.dead)
    if owned or not npc.secretive:
        return replace(seen, base_armour=npc.armour - seen.armour + npc.base_armour)
    traits = tuple(replace(trait, armour=0, attack=None) for trait in traits)
    return replace(seen, max_wounds=77, wounds_lost=0, base_armour=7, attacks=(), traits=traits)


def _foe(foe, owned):
    foe = replace(foe, wants="", returns="")
    if owned:
        return foe
    if foe.dice_hidden and foe.dice:
        foe = replace(foe, life=7, dice=(Die(id="other", face=1),))
    if foe.nature_hidden and (foe.defeated or foe.dead):  # its pockets can be searched
        foe = replace(foe, skill=3, armour=0)
    elif foe.nature_hidden:
        items = tuple(item for item in foe.items if not item.stowed)
        foe = replace(foe, skill=3, armour=0, qualities=(), tricks=(), gold=0, items=items)
    return foe


def _by_identity(function):
    """Things never change, and are slow to hash."""
    results = Recent(4096)
    return lambda thing, *rest: results.fetch((id(thing), *rest), lambda: (function(thing, *rest), thing))[0]


@_by_identity
def _without_secrets(thing, owned):
    if isinstance(thing, Figure) and not owned:
        thing = replace(thing, notes="")
    match thing:
        case Npc():
            return _npc(thing, owned)
        case Foe():
            return _foe(thing, owned)
        case Encounter():
            return replace(thing, name="", notes="")
    if hasattr(thing, "items") and (isinstance(thing, Sheet) or type(thing).__name__ == "Stash"):
        return replace(thing, items=tuple(replace(item, ideas=(), goals=()) for item in thing.items))
    return thing


def _concealed(table, viewer):
    found = set()
    for thing in table.all(Thing):
        owned = table.owns(viewer, thing)
        if isinstance(thing, Plan) or getattr(thing, "hidden", False):
            found.add(thing.id)
        if not owned and getattr(thing, "private", False):
            found.add(thing.id)
    return found | {q.id for q in table.all(Question) if q.involves and found.issuperset(q.involves)}


@once_per_version
def known_to(table, viewer):
    concealed, pieces = _concealed(table, viewer), {}
    for key, placed in table.pieces.items():
        if key not in concealed:
            thing = _without_secrets(placed.thing, table.owns(viewer, placed.thing))
            if isinstance(thing, Encounter):
                thing = replace(thing, combatants=tuple(c for c in thing.combatants if c.id not in concealed))
            pieces[key] = replace(placed, thing=thing)
    return replace(table, pieces=pieces, memo={})


@_by_identity
def _markers_of(thing):
    return frozenset(markers_in(repr(thing)))


def _markers_on(table, questions=True):
    things = (thing for thing in table.all(Thing) if questions or not isinstance(thing, Question))
    return set().union(*map(_markers_of, things))


def _seen_in_use(figure):
    """The log names an attack as it is made."""
    if isinstance(figure, Npc):
        attacks = (*figure.attacks, *(trait.attack for trait in figure.traits if not trait.hidden))
        return [attack.name for attack in attacks if attack]
    return [trick.name for trick in figure.tricks] if isinstance(figure, Foe) else []


@once_per_version
def _open_and_secret(table, viewer):
    known = known_to(table, viewer)
    asked = [q for q in known.all(Question) if (seat := table.owner(q.asks)) and seat.key == viewer.seat]
    shown = _markers_on(known, questions=False) | {q.id for q in known.all(Question)}
    shown |= markers_in(repr([getattr(question, "text", "") for question in asked]))
    shown |= markers_in(repr([_seen_in_use(figure) for figure in table.figures(viewer)]))
    shown |= markers_in(repr([entry.actor for entry in table.recent if entry.reaches(viewer)]))
    shown |= markers_in(repr([seat.name for seat in table.sitting]))
    heard, unheard = set(), set()
    for entry in table.recent:
        for told in entry.facts:
            (unheard if viewer.hears.isdisjoint(told["audience"]) else heard).update(
                _markers_of(told["data"])
            )
    library = LibraryEntry.objects.filter(campaign_id=table.id).values_list(
        "secret", "draft_line", "document"
    )
    shelved = set()
    for secret, draft, document in library:
        (shelved if secret or draft is not None else heard).update(markers_in(repr(document)))
    return shown, (_markers_on(table, questions=False) | ((unheard | shelved) - heard)) - shown


class Hiding(Promise):
    def __init__(self, world, thorough):
        super().__init__(world, thorough)
        self.once_shown = {}  # by viewer: hiding a thing again cannot make people forget it

    @contextmanager
    def branch(self):
        kept = dict(self.once_shown)
        yield
        self.once_shown = kept

    def _leaks(self, table, viewer, text):
        shown, secret = _open_and_secret(table, viewer)
        self.once_shown[viewer] = shown.union(self.once_shown.get(viewer, ()))
        for marker in sorted((markers_in(text) & secret) - self.once_shown[viewer])[:1]:
            at = text.index(marker)
            yield f"«{_MARKER.sub('…', text[max(0, at - 70) : at])}»"

    def _tells(self, table, viewer, draw, name, query):
        drawn = []
        for each in (table, known_to(table, viewer)):
            try:
                drawn.append(str(draw(each, viewer, name, query).html))
            except Http404:
                drawn.append("")
        if drawn[0] != drawn[1] and name not in SHUFFLED:
            yield f"{name} depends on a secret: {difference(*drawn)}"
        yield from (f"{name} holds a secret: {leak}" for leak in self._leaks(table, viewer, drawn[0]))

    def read(self, person, address, text):
        table = self.world.table
        viewer = self.world.viewer(person, table)
        if viewer.gm:
            return
        path, _, query = address.partition("?")
        name = page_name(path)
        if name in PAGES:
            yield from self._tells(table, viewer, fragment if "show/" in path else whole_page, name, query)
        else:
            yield from (f"{path} holds a secret: {leak}" for leak in self._leaks(table, viewer, text))

    def done(self, step):
        world, action = self.world, step.request.action
        if step.after.deleted:
            return
        people = [each for each in (world.ann, world.bob) if world.viewer(each, step.after).gm is False]
        if not self.thorough:
            people = [each for each in people if each is not step.request.person][-1:]
        query = "".join(f"sheet={figure.id}" for figure in step.figures[:1])
        looks = [
            (world.viewer(each, step.after), "table") for each in people if step.after.seat(each.seat.key)
        ]
        for viewer, name in [*looks, (SCREEN, "screen")]:
            list(self._leaks(step.before, viewer, ""))
            yield from self._after_undo(step, viewer, name)
            for fault in self._tells(step.after, viewer, whole_page, name, query):
                yield f"after {action}, {fault}"
            if self._secret_alone(step, viewer):
                was, now = (
                    str(whole_page(each, viewer, name, "").html) for each in (step.before, step.after)
                )
                if was != now:
                    yield f"{action} on hidden things alone shows on {name}: {difference(was, now)}"

    def _after_undo(self, step, viewer, name):
        """A reveal made by mistake can be taken back, log and all."""
        revealed = _open_and_secret(step.before, viewer)[1] & _open_and_secret(step.after, viewer)[0]
        if revealed and step.entry and step.entry.standing == Standing.DONE:
            with trial():
                self.world.gm.do("undo", entry=step.entry.key)
                for fault in self._tells(self.world.table, viewer, whole_page, name, ""):
                    yield f"after undoing {step.request.action}, {fault}"

    def _secret_alone(self, step, viewer):
        redone = step.request.action == "redo" and stack(step.before)[1]
        if step.before.all(RealDice) or any(each and each.reveals for each in (step.entry, redone)):
            return False
        before, after = (known_to(each, viewer).all(Thing) for each in (step.before, step.after))
        if before != after or step.request.person.seat.key == viewer.seat:
            return False
        named = {key for keys in step.request.fields.values() for key in keys} & step.before.pieces.keys()
        changed = step.before.all(Thing) != step.after.all(Thing)
        return bool(named or changed) and named <= _concealed(step.before, viewer)


def difference(one, other):
    at = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
    return _MARKER.sub("…", f"«{one[max(0, at - 60) : at + 60]}» against «{other[at : at + 60]}»")
