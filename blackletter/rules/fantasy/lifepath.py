"""The years before adventure: a stat is named, the dice fall, and a life takes shape."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache

from blackletter.rules.dice.odds import distribution
from blackletter.rules.dice.rollers import Roll, Roller
from blackletter.rules.fantasy import gear
from blackletter.rules.fantasy.options import MAX_WAGERS, HouseRules
from blackletter.rules.fantasy.sheet import MAX_COUNT, MAX_LINES, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Chapter, Connection, Fate, Luck, Stage, Tie
from blackletter.rules.fantasy.tables import Tables
from blackletter.rules.members import added
from blackletter.rules.outcome import Fact, Outcome, Refusal, fact
from blackletter.rules.things import fresh

FATAL_BANES = 2
FINAL_BOONS = 2
FATES = {
    Luck.DISASTER: (Fate.LOW, Fate.LOSS, Fate.ENEMY, Fate.CURSE),
    Luck.FORTUNE: (Fate.HIGH, Fate.TREASURE, Fate.ALLY, Fate.BLESSING),
}


def banes(sheet: Sheet) -> int:
    return sum(chapter.luck is Luck.DISASTER for chapter in sheet.story)


def boons(sheet: Sheet) -> int:
    return sum(chapter.luck is Luck.FORTUNE for chapter in sheet.story)


def require_stage(sheet: Sheet, stage: Stage) -> None:
    if sheet.dead:
        raise Refusal("dead", f"{sheet.name} is dead.")
    if sheet.stage is not stage:
        raise Refusal("wrong_stage", f"{sheet.name} is not at that point in life.")


def unused(options: Sequence[str], taken: Iterable[str]) -> Sequence[str]:
    """A life repeats itself only when the list runs out."""
    seen = set(taken)
    return [option for option in options if option not in seen] or options


def born(sheet: Sheet) -> Fact:
    return fact("fantasy/lifepath.born", who=sheet.ref)


def come_of_age(sheet: Sheet, high: Stat, low: Stat, roller: Roller) -> Outcome[Sheet]:
    require_stage(sheet, Stage.YOUTH)
    if high == low:
        raise Refusal("same_stat", "The High and the Low go on different stats.")
    purse = roller.roll(3, 6, "Starting silver", by=sheet.id)
    grown = replace(sheet, stage=Stage.WAGERS, highs=(high,), lows=(low,), silver=purse.total)
    return Outcome(grown, (fact("fantasy/lifepath.began", who=sheet.ref, high=high, low=low, roll=purse),))


def open_fates(sheet: Sheet) -> tuple[Fate, ...]:
    """The banes or boons to choose from, if the last wager brought one that is not yet settled."""
    if sheet.dead or not sheet.story or sheet.story[-1].fate:
        return ()
    can_lose = any(item.uncommon for item in sheet.items)
    return tuple(fate for fate in FATES.get(sheet.story[-1].luck, ()) if fate is not Fate.LOSS or can_lose)


def require_settled(sheet: Sheet) -> None:
    require_stage(sheet, Stage.WAGERS)
    if open_fates(sheet):
        raise Refusal("unsettled", "Settle the bane or boon first.")


def must_muster(sheet: Sheet, rules: HouseRules) -> Refusal | None:
    limit = rules.wager_limit or MAX_WAGERS
    if boons(sheet) >= FINAL_BOONS:
        return Refusal("second_boon", "After a second boon, the road calls: it is time to muster out.")
    if len(sheet.story) >= limit:
        return Refusal("limit", f"This table allows {limit} wagers: it is time to muster out.")
    return None


def _luck_dice(roller: Roller, by: str | None = None) -> Roll:
    return roller.roll(3, 6, "What the years bring", by=by)


def wager(sheet: Sheet, stat: Stat, rules: HouseRules, tables: Tables, roller: Roller) -> Outcome[Sheet]:
    require_settled(sheet)
    if refusal := must_muster(sheet, rules):
        raise refusal
    roll = _luck_dice(roller, sheet.id)
    years = roller.roll(1, 6, "Years that pass", by=sheet.id)
    luck, gift = Luck.of(roll.total), ""
    if luck is Luck.NOTHING:
        item = fresh(roller.pick(tables.common))
        sheet, gift = gear.receive(sheet, item), item.name
    else:
        sheet = _shifted(sheet, stat, up=luck in (Luck.ADVANCE, Luck.FORTUNE))
    first, second, third = roll.faces
    chapter = Chapter(
        stat=stat,
        faces=(first, second, third),
        years=years.total,
        age=min(MAX_COUNT, sheet.age + years.total),
        text=roller.pick(unused(tables.events(stat, luck), (past.text for past in sheet.story))),
        gift=gift,
    )
    sheet = replace(sheet, story=(*sheet.story, chapter), age=chapter.age, xp=min(MAX_COUNT, sheet.xp + 1))
    told = fact(
        "fantasy/lifepath.wagered", who=sheet.ref, stat=stat, roll=roll, years=years, luck=luck, gift=gift
    )
    if banes(sheet) < FATAL_BANES:
        return Outcome(sheet, (told,))
    return Outcome(
        replace(sheet, dead=True), (told, fact("fantasy/lifepath.died", who=sheet.ref, age=sheet.age))
    )


def _shifted(sheet: Sheet, stat: Stat, *, up: bool) -> Sheet:
    return replace(sheet, highs=(*sheet.highs, stat)) if up else replace(sheet, lows=(*sheet.lows, stat))


def settle(
    sheet: Sheet,
    fate: Fate,
    tables: Tables,
    roller: Roller,
    *,
    stat: Stat | None = None,
    item_id: str = "",
    text: str = "",
) -> Outcome[Sheet]:
    """Takes a bane or a boon. Whatever the player leaves open is drawn for them."""
    require_stage(sheet, Stage.WAGERS)
    if fate not in open_fates(sheet):
        raise Refusal("no_such_fate", "That bane or boon is not on offer.")
    chapter = sheet.story[-1]
    match fate:
        case Fate.HIGH | Fate.LOW:
            stat = stat or chapter.stat
            sheet, gift = _shifted(sheet, stat, up=fate is Fate.HIGH), stat.value
        case Fate.TREASURE:
            item = replace(fresh(roller.pick(tables.uncommon)), uncommon=True)
            sheet, gift = gear.receive(sheet, item), item.name
        case Fate.LOSS:
            item = sheet.item(item_id) if item_id else roller.pick([i for i in sheet.items if i.uncommon])
            if not item.uncommon:
                raise Refusal("common", f"{item.name} is too common to be missed.")
            sheet, gift = sheet.without_item(item.id), item.name
        case _:
            tie = Tie(fate.value)
            gift = text or roller.pick(unused(tables.connections[tie], (c.text for c in sheet.connections)))
            sheet = replace(
                sheet,
                connections=added(
                    sheet.connections, Connection(tie=tie, text=gift), "connections", MAX_LINES
                ),
            )
    sheet = replace(sheet, story=(*sheet.story[:-1], replace(chapter, fate=fate, gift=gift)))
    return Outcome(sheet, (fact("fantasy/lifepath.settled", who=sheet.ref, fate=fate, gift=gift),))


@cache
def luck_odds() -> dict[Luck, Fraction]:
    chances = distribution(lambda roller: Luck.of(_luck_dice(roller).total))
    return {luck: chances[luck] for luck in Luck}


def death_within(wagers: int, banes: int = 0, boons: int = 0) -> Fraction:
    """The chance that someone who never stops by choice dies within so many more wagers."""
    bane, boon = luck_odds()[Luck.DISASTER], luck_odds()[Luck.FORTUNE]
    lives = {(banes, boons): Fraction(1)}
    for _ in range(wagers):
        before, lives = lives, {}
        for (bad, good), chance in before.items():
            over = bad >= FATAL_BANES or good >= FINAL_BOONS
            steps = ((0, 0, Fraction(1)),) if over else ((1, 0, bane), (0, 1, boon), (0, 0, 1 - bane - boon))
            for worse, better, step in steps:
                lives[bad + worse, good + better] = lives.get((bad + worse, good + better), 0) + chance * step
    return sum((chance for (bad, _), chance in lives.items() if bad >= FATAL_BANES), Fraction(0))
