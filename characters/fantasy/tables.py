"""The shipped content, in the shape that a lifepath draws from."""

from functools import cache

from blackletter.content import fantasy
from blackletter.rules.fantasy.sheet import Branch
from blackletter.rules.fantasy.story import Tie
from blackletter.rules.fantasy.tables import Tables


@cache
def tables() -> Tables:
    lore = fantasy.lore()
    return Tables(
        names=lore.names,
        events=fantasy.life_events,
        connections={
            Tie.ALLY: lore.allies,
            Tie.ENEMY: lore.enemies,
            Tie.BLESSING: lore.blessings,
            Tie.CURSE: lore.curses,
        },
        learning={Branch.TRADE: lore.trades, Branch.LANGUAGE: lore.languages, Branch.FIELD: lore.fields},
        common=fantasy.common_items(),
        uncommon=fantasy.uncommon_items(),
        spells=fantasy.spells(),
        retainers=fantasy.retainers(),
    )
