"""Who goes first: those who pass a DEX Test, then the NPCs, then those who fail."""

from collections.abc import Iterable
from enum import StrEnum

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.encounter import AFTER, BEFORE, Combatant, Encounter, Side
from blackletter.rules.fantasy import trials
from blackletter.rules.fantasy.fighters import Fighter, standing
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.outcome import Outcome

QUICK, SLOW = BEFORE, AFTER


class Opening(StrEnum):
    UNCLEAR = "unclear"
    PARTY_FIRST = "party-first"
    FOES_FIRST = "foes-first"


def line_up(
    encounter: Encounter, party: Iterable[Fighter], opening: Opening, rules: HouseRules, roller: Roller
) -> Outcome[tuple[Combatant, ...]]:
    """Places for these characters and retainers, at the start or as latecomers."""
    party = tuple(party)
    groups = {one.id: one.group for one in encounter.combatants}
    facts = []
    for sheet in (one for one in party if isinstance(one, Sheet)):
        quick = opening is Opening.PARTY_FIRST
        if opening is Opening.UNCLEAR and standing(sheet):
            trial = trials.roll(sheet, Stat.DEX, 0, rules, roller)
            facts.append(trials.told(sheet, trial, "to act first"))
            quick = trial.passed
        groups[sheet.id] = QUICK if quick else SLOW

    def group(one: Fighter) -> int:
        leader = one.employer if isinstance(one, Npc) else one.id
        return groups.get(leader or "", QUICK if opening is Opening.PARTY_FIRST else SLOW)

    return Outcome(
        tuple(Combatant(id=one.id, side=Side.PARTY, group=group(one)) for one in party), tuple(facts)
    )
