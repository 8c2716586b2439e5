"""Random magic, legal or not, never breaks what the rules promise."""

import pytest
from pydantic import TypeAdapter

from blackletter.content import fantasy
from blackletter.rules.dice.rollers import RandomRoller
from blackletter.rules.fantasy import attacks, intelligent, magic, memory, misfires, potions
from blackletter.rules.fantasy.fighters import standing
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet, Skill
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import fresh
from tests.rules.fantasy.casters import names, skilled

RULES = HouseRules()
CODEC = TypeAdapter(Sheet)


def new_caster(dice):
    writings = [item for item in fantasy.uncommon_items() if item.spells]
    shelves = (writings, writings, fantasy.potions(), fantasy.potions(), fantasy.intelligent_items())
    skill = dice.pick([Skill.CAUTIOUS_CASTING, Skill.RECKLESS_CASTING, Skill.ARCANE_SHIELD])
    return skilled(skill, items=tuple(fresh(dice.pick(shelf)) for shelf in shelves))


def random_move(sheet, dice):
    def any_of(things):
        return dice.pick([thing.id for thing in things] or ["gone"])

    item = dice.pick(sheet.items)
    page, danger = any_of(item.spells), dice.pick([True, False])
    return dice.pick(
        [
            lambda: memory.memorise(sheet, dice.pick(fantasy.spells())),
            lambda: memory.forget(sheet, any_of(sheet.spells)),
            lambda: magic.recall(sheet, any_of(sheet.spells)),
            lambda: magic.study(sheet, item.id, page, danger),
            lambda: magic.read(sheet, item.id, page, danger, 0, (), RULES, dice),
            lambda: magic.unleash(sheet, any_of(sheet.foreground)),
            lambda: magic.let_go(sheet, any_of(sheet.foreground)),
            lambda: attacks.land(sheet, 1, RULES, dice),
            lambda: potions.drink(sheet, item.id, 0, RULES, dice),
            lambda: intelligent.wield(sheet, sheet.items[-1].id, 0, RULES, dice),
            lambda: intelligent.reject(sheet, any_of(sheet.ideas), 0, RULES, dice),
        ]
    )()


@pytest.mark.soak
def test_random_magic_keeps_every_invariant(soak):
    dice = RandomRoller(9)
    sheet, seen = new_caster(dice), set()
    for _ in range(100_000 if soak else 3000):
        try:
            outcome = random_move(sheet, dice)
        except Refusal as refusal:
            assert refusal.reason
            continue
        sheet = outcome.state
        seen |= {fact.kind.rpartition(".")[2] for fact in outcome.facts}
        for question in outcome.questions:
            if isinstance(question, misfires.Explosion):
                (sheet,) = misfires.explode([sheet], 2, 6, RULES, dice).state
        assert len(set(names(sheet.foreground))) == len(sheet.foreground) <= magic.capacity(sheet)
        assert len(set(names(sheet.spells))) == len(sheet.spells)
        assert sheet.memory_free >= 0
        assert 0 <= sheet.wounds <= sheet.max_wounds
        assert sheet.goals == ()  # nobody here ever consents
        assert CODEC.validate_json(CODEC.dump_json(sheet)) == sheet
        if not standing(sheet):
            sheet = new_caster(dice)
    assert {"strayed", "overdosed", "scroll_spent", "planted", "freed", "gripped"} <= seen
