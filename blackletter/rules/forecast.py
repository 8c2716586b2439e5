"""Playing a fight out many times by the game's own rules, to see how it tends to go."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, TypeVar

from blackletter.rules import encounter as order
from blackletter.rules.dice.rollers import RandomRoller, Roller
from blackletter.rules.encounter import Combatant, Encounter, Footing
from blackletter.rules.outcome import Outcome
from blackletter.rules.things import Figure, Question

F = TypeVar("F", bound=Figure)
MOST_ROUNDS = 30


@dataclass(frozen=True)
class Setup(Generic[F]):
    rehearsal: type["Rehearsal[F]"]
    party: tuple[F, ...]
    foes: tuple[F, ...]
    house_rules: Any
    opening: str


class Rehearsal(ABC, Generic[F]):
    """One playing of a fight. A game supplies its rules, and the choices that people would make."""

    tactics: ClassVar[str]
    risks: ClassVar[tuple[str, str]]  # what may befall a character, the lesser first

    def __init__(self, setup: Setup[F], roller: Roller) -> None:
        self.setup, self.roller = setup, roller
        self.figures: dict[str, F] = {figure.id: figure for figure in (*setup.party, *setup.foes)}
        self.party = [figure.id for figure in setup.party]
        self.foes = [figure.id for figure in setup.foes]
        self.befell: set[tuple[str, str]] = set()

    @abstractmethod
    def line_up(self) -> Iterable[Combatant]:
        """The party's places."""

    @abstractmethod
    def footing(self, figure: F) -> Footing: ...

    @abstractmethod
    def standing(self, figure: F) -> bool: ...

    @abstractmethod
    def take_turn(self, figure: F) -> None: ...

    @abstractmethod
    def answer(self, question: Question) -> Outcome[Any] | None: ...

    @abstractmethod
    def harms(self, figure: F) -> tuple[bool, bool]:
        """Whether each of `risks` holds of them now."""

    def begin_round(self) -> None:
        return

    def unfinished(self) -> bool:
        """Whether turns must go on though one side is beaten."""
        return False

    def apply(self, outcome: Outcome[Any]) -> None:
        for thing in outcome.state if isinstance(outcome.state, tuple) else (outcome.state,):
            if thing.id in self.figures:
                self.figures[thing.id] = thing
            if thing.id in self.party:
                risks = zip(self.risks, self.harms(thing), strict=True)
                self.befell.update((thing.id, risk) for risk, holds in risks if holds)
        for question in outcome.questions:
            if answered := self.answer(question):
                self.apply(answered)

    def upright(self, side: Sequence[str]) -> list[F]:
        return [self.figures[who] for who in side if self.standing(self.figures[who])]

    def target_of(self, figure: F) -> F | None:
        """The party gangs up on one foe at a time; foes strike at random."""
        if figure.id in self.party:
            return next((self.figures[who] for who in self.foes if self.standing(self.figures[who])), None)
        targets = self.upright(self.party)
        return self.roller.pick(targets) if targets else None

    def play(self) -> int:
        """The rounds that it took for one side to fall."""
        encounter = order.join(Encounter(), [*self.line_up(), *(Combatant(id=who) for who in self.foes)])
        rounds = 0
        for _ in range(MOST_ROUNDS):
            if self.upright(self.party) and self.upright(self.foes):
                rounds += 1
            elif not self.unfinished():
                break
            self.begin_round()
            footings = {who: self.footing(figure) for who, figure in self.figures.items()}
            for place in sorted(encounter.combatants, key=lambda one: order.group_of(one, footings)):
                if footings[place.id] is not Footing.OUT:
                    self.take_turn(self.figures[place.id])
        return rounds


@dataclass
class Forecast:
    fights: int = 0
    won: int = 0
    undecided: int = 0
    rounds: list[int] = field(default_factory=list)
    befell: Counter[tuple[str, str]] = field(default_factory=Counter)  # by figure id and risk


def forecast(setup: Setup[Any], enough: Callable[[int], bool]) -> Forecast:
    """Seeded, so that a change to the encounter, and not luck, is what moves the figures."""
    result, roller = Forecast(), RandomRoller(seed=1)
    while not result.fights or not enough(result.fights):
        fight = setup.rehearsal(setup, roller)
        result.rounds.append(fight.play())
        party, foes = bool(fight.upright(fight.party)), bool(fight.upright(fight.foes))
        result.fights += 1
        result.won += party and not foes
        result.undecided += party and foes
        result.befell.update(fight.befell)
    return result
