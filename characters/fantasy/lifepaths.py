"""The lifepath as it is lived: the timeline so far, and the choice that comes next."""

from dataclasses import replace

from blackletter.rules.fantasy import lifepath
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.quickstart import USUAL_WAGERS
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Fate, Stage
from blackletter.rules.members import find, swapped
from blackletter.rules.outcome import Refusal
from campaigns.fields import edited
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy.creation import for_keeps
from characters.fantasy.fields import Passage
from characters.fantasy.sheets import part, story, tiles
from characters.fantasy.tables import tables


def unfolding(view: View, sheet: Sheet) -> Panel:
    if sheet.stage is Stage.YOUTH:
        return part("youth", view, sheet)
    life = part("life", view, sheet, high=sheet.highs[:1], low=sheet.lows[:1], silver=sheet.silver)
    return life.holding(story=story(view, sheet), next=[_what_next(view, sheet)])


def _what_next(view: View, sheet: Sheet) -> Panel:
    if sheet.dead:
        return part("life_ended", view, sheet, age=sheet.age, yours=view.controls(sheet))
    if fates := lifepath.open_fates(sheet):
        treasures = [(item.id, item.name) for item in sheet.items if item.uncommon]
        chapter = sheet.story[-1]
        return part(
            "fate", view, sheet, fates=fates, luck=chapter.luck, stat=chapter.stat, treasures=treasures
        )
    rules, banes = view.table.one(HouseRules), lifepath.banes(sheet)
    must_stop = lifepath.must_muster(sheet, rules)
    return part(
        "wager",
        view,
        sheet,
        tiles=tiles(view, sheet),
        usual=USUAL_WAGERS,
        lived=len(sheet.story),
        limit=rules.wager_limit,
        age=sheet.age,
        xp=sheet.xp,
        banes=banes,
        boons=lifepath.boons(sheet),
        odds=lifepath.luck_odds(),
        death=lifepath.death_within(1, banes),
        must_stop=must_stop.reason if must_stop else "",
    )


@action("fantasy.come_of_age")
def come_of_age(play: Play, sheet: Mine[Sheet], high: Stat, low: Stat) -> None:
    for_keeps(play)
    play.apply(lifepath.come_of_age(sheet, high, low, play.roller))


@action("fantasy.wager")
def wager(play: Play, sheet: Mine[Sheet], stat: Stat, lived: int) -> None:
    """`lived` is the number of wagers that the player had seen, so a stale page stakes nothing."""
    if lived != len(sheet.story):
        raise Refusal("stale", "Those years have been lived already.")
    for_keeps(play)
    play.apply(lifepath.wager(sheet, stat, play.table.one(HouseRules), tables(), play.roller))


@action("fantasy.settle_fate")
def settle_fate(
    play: Play, sheet: Mine[Sheet], fate: Fate, stat: Stat | None = None, item: str = "", text: Passage = ""
) -> None:
    for_keeps(play)
    play.apply(lifepath.settle(sheet, fate, tables(), play.roller, stat=stat, item_id=item, text=text))


@action("fantasy.write_chapter", undo=False)
def write_chapter(play: Play, sheet: Mine[Sheet], chapter: str, text: Passage, was: str) -> None:
    old = find(sheet.story, chapter, "chapter")
    play.put(replace(sheet, story=swapped(sheet.story, replace(old, text=edited(old.text, was, text)))))
