"""A player who knows nothing of the games, and does only what the pages offer."""

from collections import Counter, defaultdict, deque
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from traceback import extract_tb

from blackletter.rules.things import Figure, Question
from campaigns.pipeline.actions import ACTIONS
from campaigns.pipeline.parameters import Right
from tests.promises.controls import Control, addresses_in, controls_in, parsed, picker_of
from tests.promises.world import accepted, get, page_name, text_of, trial

# After these the bot would be someone else, or nowhere, so it tries them and takes them back.
UPHEAVALS = {"seat.leave", "seat.remove", "seat.co_gm", "campaign.hand_over", "campaign.delete"}
THE_HEART_OF_PLAY = {
    *("attack", "violence", "encounter.end_turn", "encounter.add", "twist.apply"),
    *("fantasy.attack", "fantasy.wager", "fantasy.unleash", "lifedice.pain", "lifedice.gambit"),
}


@dataclass(frozen=True)
class Step:
    request: object
    before: object
    after: object
    answer: dict
    dice: list

    @property
    def entry(self):
        known = {entry.key for entry in self.before.recent}
        return next((entry for entry in self.after.recent[-1:] if entry.key not in known), None)

    @property
    def figures(self):
        """Those that it named or changed, and that are still there."""
        named = {value for values in self.request.fields.values() for value in values}
        changed = (each for each in self.after.all(Figure) if self.before.get(Figure, each.id) != each)
        return list(dict.fromkeys([*(f for f in self.after.all(Figure) if f.id in named), *changed]))


class Promise:
    """Each method yields what it finds wrong."""

    def __init__(self, world, thorough):
        self.world, self.thorough = world, thorough

    def read(self, person, address, text):
        return ()

    def offered(self, request, dice):
        """The request is about to be made, and with these dice it will succeed."""
        return ()

    def done(self, step):
        return ()

    @contextmanager
    def branch(self):
        yield


class Bot:
    def __init__(self, world, promises, thorough=False):
        self.world, self.chance = world, world.chance
        self.promises = [promise(world, thorough) for promise in promises]
        self.people = (world.ann, world.bob, world.gm)
        self.wanted = {name for name, action in ACTIONS.items() if world.has(action.function)}
        self.done, self.tried, self.refusals = Counter(), Counter(), {}
        self.opened, self.pages, self.toured, self.faults = set(), set(), set(), {}

    def _check(self, moment, about, *arguments):
        for promise in self.promises:
            with self._noting(about):
                for fault in getattr(promise, moment)(*arguments):
                    self.faults.setdefault(f"{type(promise).__name__}: {fault}", str(about))

    @contextmanager
    def _noting(self, about):
        """A crash is one more fault, so that a run reports them all."""
        try:
            yield
        except Exception as error:
            place = extract_tb(error.__traceback__)[-1]
            self.faults.setdefault(f"{error!r:.200} in {place.filename}:{place.lineno}", str(about))

    @property
    def missing(self):
        return self.wanted - self.done.keys()

    def report(self):
        return "\n".join(f"{fault}\n    at {where}" for fault, where in sorted(self.faults.items()))

    @contextmanager
    def branch(self):
        with trial(), ExitStack() as stack:
            for promise in self.promises:
                stack.enter_context(promise.branch())
            yield

    def read(self, person, address):
        about, text = f"{person.seat.name} reads {address}", ""
        self.opened.add((person, address))
        with self._noting(about):
            response = get(person.client, self.world.url + address)
            if response.status_code == 404:
                return None
            text = text_of(response)
            self.pages.add(page_name(address))
            self._check("read", about, person, address, text)
        return text

    def look(self, starts, each=2):
        """The controls on these pages, and on up to `each` of every kind that they newly lead to."""
        queue, kinds, controls = deque(dict.fromkeys(starts)), Counter(), defaultdict(list)
        given = len(queue)
        for place in range(10_000):
            if not queue:
                break
            person, address = queue.popleft()
            text = self.read(person, address)
            if text is None:
                if place >= given:
                    self.faults[f"A dead link to {address.partition('?')[0]}"] = (
                        f"{person.seat.name} {address}"
                    )
                continue
            for control in controls_in(person, address, text):
                controls[control.action].append(control)
            for link in addresses_in(self.world.url, address, text, self.chance):
                kind = (person, link.partition("=")[0])
                if (person, link) not in self.opened and kinds[kind] < each and "as=" not in link:
                    kinds[kind] += 1
                    self.opened.add((person, link))
                    queue.append((person, link))
        return controls

    def request_from(self, control):
        if address := picker_of(control.element):
            found = parsed(self.read(control.person, address)).xpath("//button[@name]")
            control = Control(control.person, control.page, control.element, tuple(found))
        return control.filled(self.chance)

    def play(self, request, dice=()):
        """Make the request, and give the step if it was accepted."""
        world, before = self.world, self.world.table
        self.tried[request.action] += 1
        response = None
        with world.dice.playing(dice, self.chance.random()) as fallen, self._noting(request):
            response = world.send(request)
        if response is None:
            return None
        if accepted(response):
            return Step(request, before, world.table, response.json(), fallen)
        if response.status_code != 200:
            self.faults[f"A control for {request.action} got {response.status_code}"] = str(request)
        else:
            self.refusals[request.action] = response.json()["refusal"]
            self._check(
                "read", request, request.person, "a refusal", response.json()["refusal"].replace("<", "")
            )
        return None

    def examine(self, request):
        """Play it for good, with every promise checked before and after."""
        with trial():
            rehearsal = self.play(request)
        if rehearsal is None:
            return None
        self._check("offered", request, request, rehearsal.dice)
        step = self.play(request, rehearsal.dice)
        assert step, f"{request} was accepted once, and then refused"
        self.done[request.action] += 1
        self._check("done", request, step)
        return step

    def next_looks(self, step):
        person, after = step.request.person, step.after
        looks = [(person, step.request.page), *((person, f"?sheet={each.id}") for each in step.figures[:1])]
        if address := step.answer["redirect"].removeprefix(self.world.url):
            looks.append((person, address))
        if step.before.all(Question) != after.all(Question):
            looks += [(each, "") for each in self.people]
        return looks

    def tour(self, starts, each=8, above=frozenset()):
        """From here, do each action not yet done, and in turn whatever that newly offers."""
        controls = self.look(starts, each)
        for action, offers in controls.items():
            self.chance.shuffle(offers)
            offers.sort(key=lambda control: control.person is self.world.gm)
            for attempt in range(4 if above else 12):
                if action in self.toured or action in above or action not in self.wanted:
                    break
                control = offers[0] if attempt == 0 else self.chance.choice(offers)
                with self.branch():
                    request = self.request_from(control)
                    step = self._briefly(request) if action in self.done else self.examine(request)
                    self.toured.update([action] if step else [])
                    if step and not step.after.deleted:
                        self.tour(self.next_looks(step), 2, above | controls.keys())

    def wander(self, steps, examined=lambda action: False):
        """Play on at random, favouring open questions, blows and whatever has been tried least."""
        step, visits = None, Counter()
        for _ in range(steps):
            staying = step and self.chance.random() < 0.5
            person, address = self.chance.choice(self.next_looks(step)) if staying else self._anywhere()
            text = self.read(person, address) or ""
            links = [
                each for each in addresses_in(self.world.url, address, text, self.chance) if "as=" not in each
            ]
            controls = list(controls_in(person, address, text))
            if links and self.chance.random() < 0.6:
                [link] = self._rarest(links, page_name, visits, 1)
                visits[page_name(link)] += 1
                controls = list(controls_in(person, link, self.read(person, link) or "")) or controls
            controls = [control for control in controls if control.action not in UPHEAVALS]
            step = None
            for control in (
                self._rarest(controls, lambda each: each.action, self.tried, 6) if controls else ()
            ):
                request = self.request_from(control)
                if step := self.examine(request) if examined(request.action) else self._briefly(request):
                    yield step
                    break

    def _rarest(self, options, name_of, uses, count):
        alike = Counter(map(name_of, options))
        appeal = {name: _keenness(name) / (1 + uses[name]) / alike[name] for name in alike}
        return self.chance.choices(options, [appeal[name_of(each)] for each in options], k=count)

    def _briefly(self, request):
        if step := self.play(request):
            self.done[request.action] += 1
        return step

    def _anywhere(self):
        table, person = self.world.table, self.chance.choice((*self.people, self.world.gm))
        own = [each for each in table.all(Figure) if table.controls(self.world.viewer(person, table), each)]
        return person, f"?sheet={self.chance.choice(own).id}" if own else ""


def _keenness(name):
    if name in ACTIONS and any(each.right is Right.ANSWER for each in ACTIONS[name].parameters):
        return 100
    return 10 if name in THE_HEART_OF_PLAY else 1
