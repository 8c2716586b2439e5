"""How everyone fights in a forecast of Blackletter Fantasy."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from blackletter.rules.encounter import Combatant, Encounter, Footing
from blackletter.rules.fantasy import attacks, dying, fighters, initiative, traits
from blackletter.rules.fantasy.attacks import HpOffer
from blackletter.rules.fantasy.damage import counted_armour, toll
from blackletter.rules.fantasy.fighters import Fighter
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Condition, Sheet
from blackletter.rules.fantasy.traits import WhichTrait
from blackletter.rules.forecast import Rehearsal
from blackletter.rules.outcome import Outcome
from blackletter.rules.things import Question


class FantasyRehearsal(Rehearsal[Fighter]):
    tactics = (
        "Everyone attacks with the best weapon in hand: the party against one foe at a time, foes at random. "
        "Hit Protection is kept for Critical Damage, Traits that give Armour or an attack are struck first, "
        "and allies stop to stabilise the Downed. Nobody casts, drinks, stunts or flees, "
        "and the Chaos Die is quiet."
    )
    risks = ("Down", "Dead")

    def line_up(self) -> Iterable[Combatant]:
        setup = self.setup
        self._blows: dict[str, attacks.Blow] = {}
        for who, figure in self.figures.items():
            if isinstance(figure, Sheet) and figure.foreground:
                self.figures[who] = replace(figure, foreground=())
        opening = initiative.Opening(setup.opening)
        return initiative.line_up(Encounter(), setup.party, opening, setup.house_rules, self.roller).state

    def footing(self, figure: Fighter) -> Footing:
        return fighters.footing(figure)

    def standing(self, figure: Fighter) -> bool:
        return fighters.standing(figure)

    def harms(self, figure: Fighter) -> tuple[bool, bool]:
        down = figure.defeated if isinstance(figure, Npc) else figure.condition is not Condition.STANDING
        return down or figure.dead, figure.dead

    def begin_round(self) -> None:
        for sheet in self._downed(self.figures):
            self.apply(dying.round_begins(sheet))

    def unfinished(self) -> bool:
        return bool(self._downed(self.party))

    def _downed(self, side: Iterable[str]) -> list[Sheet]:
        figures = (self.figures[who] for who in side)
        return [figure for figure in figures if isinstance(figure, Sheet) and fighters.downed(figure)]

    def take_turn(self, figure: Fighter) -> None:
        rules = self.setup.house_rules
        if not self.standing(figure):
            if isinstance(figure, Sheet):
                self.apply(dying.turn_ends(figure))
        elif isinstance(figure, Sheet) and figure.id in self.party and (fallen := self._downed(self.party)):
            self.apply(dying.stabilise(figure, fallen[0], 0, rules, self.roller))
        elif target := self.target_of(figure):
            # An NPC's attacks go with its Traits; nothing here changes what a character holds.
            if isinstance(figure, Npc) or figure.id not in self._blows:
                self._blows[figure.id] = attacks.declare(figure)
            self.apply(attacks.attack(figure, self._blows[figure.id], target, rules, self.roller))

    def answer(self, question: Question) -> Outcome[Any] | None:
        rules = self.setup.house_rules
        if isinstance(question, HpOffer) and isinstance(sheet := self.figures[question.target], Sheet):
            grave = toll(question.damage, counted_armour(sheet.armour, rules), sheet.wounds, rules).critical
            return attacks.answer_offer(question, grave, sheet, rules, self.roller)
        if isinstance(question, WhichTrait) and isinstance(npc := self.figures[question.npc], Npc):
            best = max(traits.choices(question, npc), key=lambda trait: (trait.armour, bool(trait.attack)))
            return traits.choose(question, best.id, npc)
        return None
