"""Two ways past the lifepath's choices: let the dice make them all, or copy a paper sheet."""

from collections.abc import Mapping
from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import gear, lifepath, memory, muster, skills
from blackletter.rules.fantasy.items import Kind
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Derived, Override, Sheet, Skill
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.fantasy.tables import Tables
from blackletter.rules.outcome import Outcome, fact

USUAL_WAGERS = 6


def random_character(
    name: str, rules: HouseRules, tables: Tables, roller: Roller
) -> Outcome[tuple[Sheet, *tuple[Npc, ...]]]:
    """A whole lifepath by the same rules. It stops at the first bane, so the character always lives."""
    high = roller.pick(tuple(Stat))
    low = roller.pick([stat for stat in Stat if stat is not high])
    sheet = lifepath.come_of_age(Sheet(name=name, stage=Stage.YOUTH), high, low, roller).state
    while (
        len(sheet.story) < USUAL_WAGERS
        and not lifepath.banes(sheet)
        and not lifepath.must_muster(sheet, rules)
    ):
        sheet = lifepath.wager(sheet, roller.pick(tuple(Stat)), rules, tables, roller).state
        if fates := lifepath.open_fates(sheet):
            sheet = lifepath.settle(sheet, roller.pick(fates), tables, roller).state
    sheet = _outfitted(muster.begin(sheet, tables, roller).state, tables, roller)
    while sheet.memory_free < 0:
        sheet = memory.forget(sheet, (sheet.spells or sheet.learning)[-1].id).state
    return muster.finish(muster.packed(_trained(muster.packed(sheet))), tables, roller)


def _outfitted(sheet: Sheet, tables: Tables, roller: Roller) -> Sheet:
    """Spends their silver on what no one should set out without."""
    for kind in (Kind.WEAPON, Kind.RATIONS, Kind.LIGHT):
        wares = [item for item in tables.common if item.kind is kind and item.price <= sheet.silver]
        if wares and all(item.kind is not kind for item in sheet.items):
            item = roller.pick(wares)
            sheet = gear.buy(sheet, item, item.price).state
    return sheet


def _trained(sheet: Sheet) -> Sheet:
    """Trains them in what they carry and buys some Hit Protection. Any other XP is the player's to spend."""
    for skill, subject in (*skills.wanted_training(sheet), (Skill.COMBAT_VETERAN, "")):
        if not skills.obstacle(sheet, skill) and not sheet.has(skill, subject):
            sheet = skills.buy(sheet, skill, subject).state
    return sheet


def copy_numbers(
    sheet: Sheet, levels: Mapping[Stat, int], wounds: int, silver: int, xp: int, age: int
) -> Sheet:
    """`wounds` is the maximum, CON included, as a paper sheet has it."""
    lifepath.require_stage(sheet, Stage.YOUTH)
    die = wounds - levels[Stat.CON]
    return replace(
        sheet,
        stage=Stage.COPYING,
        highs=tuple(stat for stat in Stat for _ in range(levels[stat])),
        lows=tuple(stat for stat in Stat for _ in range(-levels[stat])),
        wounds_die=max(0, die),
        overrides=() if die >= 0 else (Override(number=Derived.MAX_WOUNDS, value=wounds),),
        wounds=wounds,
        silver=silver,
        xp=xp,
        age=age,
    )


def finish_copying(sheet: Sheet) -> Outcome[Sheet]:
    lifepath.require_stage(sheet, Stage.COPYING)
    return Outcome(replace(sheet, stage=Stage.PLAYING), (fact("fantasy/lifepath.copied", who=sheet.ref),))
