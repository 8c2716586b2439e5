"""The three ways to a character: the lifepath, the dice alone, or a paper sheet."""

from collections.abc import Iterator
from typing import Annotated

from annotated_types import Interval, Len

from blackletter.content.fantasy import lore
from blackletter.rules.fantasy import lifepath, quickstart
from blackletter.rules.fantasy.items import Silver
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Count, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.things import Figure
from campaigns.fields import Name
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy.tables import tables_at
from characters.sheets import CREATION, open_sheet

Level = Annotated[int, Interval(ge=-30, le=30)]


@CREATION.add()
def ways(view: View) -> Iterator[Panel]:
    yield Panel("ways", "characters/fantasy/ways.html", stats=tuple(Stat))


def for_keeps(play: Play) -> None:
    """With no GM to answer to, undo would be a way to roll a life again."""
    play.undoable = not play.table.private


def _fresh_name(play: Play) -> str:
    return play.roller.pick(lifepath.unused(lore().names, (f.name for f in play.table.all(Figure))))


@action("fantasy.begin_life")
def begin_life(play: Play) -> None:
    sheet = Sheet(name=_fresh_name(play), stage=Stage.YOUTH)
    for_keeps(play)
    play.put(sheet, owner=play.seat)
    play.tell(lifepath.born(sheet))
    open_sheet(play, sheet)


@action("fantasy.random_character")
def random_character(play: Play) -> None:
    play.roller.automatic = True
    life = quickstart.random_character(
        _fresh_name(play), play.table.one(HouseRules), tables_at(play.table), play.roller
    )
    open_sheet(play, play.apply(life, owner=play.seat)[0])


@action("fantasy.copy_paper")
def copy_paper(
    play: Play,
    name: Name,
    level: Annotated[tuple[Level, ...], Len(6, 6)],
    wounds: Annotated[int, Interval(ge=0, le=999)],
    silver: Silver = 0,
    xp: Count = 0,
    age: Count = 18,
) -> None:
    levels = dict(zip(Stat, level, strict=True))
    sheet = quickstart.copy_numbers(Sheet(name=name, stage=Stage.YOUTH), levels, wounds, silver, xp, age)
    play.put(sheet, owner=play.seat)
    play.tell(lifepath.born(sheet))
    open_sheet(play, sheet)


@action("fantasy.finish_copying")
def finish_copying(play: Play, sheet: Mine[Sheet]) -> None:
    play.apply(quickstart.finish_copying(sheet))
