"""How everyone fights in a forecast of Life Dice."""

from collections.abc import Iterable
from typing import Any

from blackletter.rules.encounter import AFTER, BEFORE, Combatant, Footing, Side
from blackletter.rules.forecast import Rehearsal
from blackletter.rules.lifedice import fighters, pain, wounds
from blackletter.rules.lifedice.clash import Clash, Moment
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.fighters import Fighter
from blackletter.rules.lifedice.foes import Foe, roll_life_dice
from blackletter.rules.lifedice.ground import Ground
from blackletter.rules.lifedice.pain import Block, Counter, Defence, Pick
from blackletter.rules.outcome import Outcome
from blackletter.rules.things import Question

CRITICAL_WORTH = 3.5  # one more die, on average
LONGEST_CHAIN = 20


class LifeDiceRehearsal(Rehearsal[Fighter]):
    tactics = (
        "Everyone causes Pain: the party to one foe at a time, foes at random. Attackers pick the die that "
        "promises most and defenders the lowest. Shields are shattered to stop a wound, and every Counter is "
        "taken. Nobody parries, maims, kills, spends Spite or Love, uses a trick or flees."
    )
    risks = ("Wounded", "Defeated")

    def line_up(self) -> Iterable[Combatant]:
        self._ground = Ground(allies=tuple(self.party))
        self._wounds_before = {who: self.figures[who].wounds for who in self.party}
        for who in self.foes:
            if isinstance(foe := self.figures[who], Foe) and not foe.dice:
                self.figures[who] = roll_life_dice(foe, self.roller)
        group = AFTER if self.setup.opening == "foes" else BEFORE
        return [Combatant(id=who, side=Side.PARTY, group=group) for who in self.party]

    def footing(self, figure: Fighter) -> Footing:
        return fighters.footing(figure)

    def standing(self, figure: Fighter) -> bool:
        return not (figure.defeated or figure.dead)

    def harms(self, figure: Fighter) -> tuple[bool, bool]:
        return figure.wounds != self._wounds_before[figure.id], figure.defeated

    def _clash(self, attacker: str, target: str) -> Clash:
        return Clash(self.figures[attacker], self.figures[target], self._ground, self.setup.house_rules)

    def take_turn(self, figure: Fighter) -> None:
        if self.standing(figure) and (target := self.target_of(figure)):
            self.apply(pain.attack(self._clash(figure.id, target.id), self.roller))

    def answer(self, question: Question) -> Outcome[Any] | None:
        """Spite that overflows is let go, which changes nothing."""
        if not isinstance(question, Moment):
            return None
        clash = self._clash(question.attacker, question.target)
        match question:
            case Defence():
                return pain.defend(question, clash, self.roller)
            case Pick():
                return pain.pick(question, clash, self.roller, _best(question).id)
            case Block():
                wounding = wounds.harm_to(clash.target, question.blow.damage).severity is not None
                return pain.block(question, clash, self.roller, wounding)
            case Counter():
                return pain.counter(question, clash, self.roller, question.chain < LONGEST_CHAIN)
        return None


def _best(asked: Pick) -> Die:
    part = asked.part
    if part is None:
        return min(asked.dice, key=lambda die: die.face)
    return max(asked.dice, key=lambda die: die.face + CRITICAL_WORTH * (die.face == part.face))
