"""One fighter against another: the things that an attack reads, and what it has done to them so far."""

from dataclasses import dataclass, replace
from typing import Any

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.lifedice import ground as positions
from blackletter.rules.lifedice.fighters import Fighter, dice_hidden, veiled
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.ground import Ground, Price
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.members import swapped
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact
from blackletter.rules.things import Question, Thing

Changed = Outcome[tuple[Thing, ...]]


@dataclass(frozen=True, kw_only=True)
class Moment(Question):
    """A choice within an attack. To go on, build a `Clash` from these two as they now stand."""

    attacker: str
    target: str
    chain: int = 0  # how many Counters led to this attack


@dataclass(frozen=True)
class Clash:
    attacker: Fighter
    target: Fighter
    ground: Ground
    rules: HouseRules
    made: tuple[Thing, ...] = ()
    facts: tuple[Fact, ...] = ()
    questions: tuple[Question, ...] = ()

    @property
    def outcome(self) -> Changed:
        return Outcome((self.attacker, self.target, self.ground, *self.made), self.facts, self.questions)

    @property
    def turned_round(self) -> "Clash":
        return replace(self, attacker=self.target, target=self.attacker)

    def told(self, *facts: Fact) -> "Clash":
        return self._with(facts, ())

    def after(self, outcome: Outcome[Thing | tuple[Thing, ...]]) -> "Clash":
        """Take in what a rule did to either fighter or to the ground. Anything else is newly made."""
        things = outcome.state if isinstance(outcome.state, tuple) else (outcome.state,)
        changed: dict[str, Any] = {thing.id: thing for thing in things}
        attacker, target, ground = (
            changed.pop(thing.id, thing) for thing in (self.attacker, self.target, self.ground)
        )
        made = (*self.made, *changed.values())
        facts, questions = self.facts + outcome.facts, self.questions + outcome.questions
        return Clash(attacker, target, ground, self.rules, made, facts, questions)

    def ask(self, kind: type[Moment], who: Fighter, **details: Any) -> "Clash":
        """Both fighters wait for the answer."""
        pair = (self.attacker.id, self.target.id)
        question = kind(asks=who.id, involves=pair, attacker=pair[0], target=pair[1], **details)
        return self._with((), (question,))

    def _with(self, facts: tuple[Fact, ...], questions: tuple[Question, ...]) -> "Clash":
        # Not `replace`, which is several times slower: a forecast comes here many thousands of times.
        facts, questions = self.facts + facts, self.questions + questions
        return Clash(self.attacker, self.target, self.ground, self.rules, self.made, facts, questions)


def require_present(one: Fighter, other: Fighter) -> None:
    if one.id == other.id:
        raise Refusal("self", f"{one.name} cannot do that to themselves.")
    for fighter in (one, other):
        if fighter.hidden:
            raise Refusal("hidden", f"{fighter.name} is hidden from the players. Reveal them first.")
        if fighter.absent:
            raise Refusal("absent", f"{fighter.name} is not here.")


def require_standing(fighter: Fighter) -> None:
    if fighter.dead:
        raise Refusal("dead", f"{fighter.name} is dead.")
    if fighter.defeated:
        raise Refusal("defeated", f"{fighter.name} is Defeated, and out of the fight.")


def require_fit(clash: Clash) -> None:
    require_present(clash.attacker, clash.target)
    require_standing(clash.attacker)
    require_standing(clash.target)


def parried(clash: Clash, price: Price) -> Clash:
    return clash.after(positions.parry(clash.target, clash.ground, price))


def credited(clash: Clash) -> Clash:
    """If the target has fallen, it is at the attacker's mercy before anyone else's."""
    if not clash.target.defeated:
        return clash
    return clash.after(Outcome(replace(clash.target, felled_by=clash.attacker.id)))


def lunge(clash: Clash, roller: Roller) -> Clash:
    """A foe re-rolls its rightmost die whenever it attacks, so none can shelter behind a 6 for ever."""
    foe = clash.attacker
    if not isinstance(foe, Foe) or foe.defeated:
        return clash
    die = replace(foe.dice[-1], face=roller.roll(1, 6, "The foe's rightmost die", by=foe.id).total)
    lunged = veiled(fact("lifedice/violence.lunged", who=foe.ref, die=die), dice_hidden(foe), die=None)
    return clash.after(Outcome(replace(foe, dice=swapped(foe.dice, die)), lunged))
