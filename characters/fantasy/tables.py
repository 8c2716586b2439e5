"""The shipped content, in the shape that a lifepath draws from."""

from dataclasses import replace
from functools import cache

from blackletter.content import fantasy
from blackletter.rules.fantasy.sheet import Branch
from blackletter.rules.fantasy.story import Tie
from blackletter.rules.fantasy.tables import Tables
from blackletter.rules.things import Figure
from campaigns.state.table import Table


@cache
def tables() -> Tables:
    lore = fantasy.lore()
    return Tables(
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


def tables_at(table: Table) -> Tables:
    """Without the retainers who already follow someone here, while any others remain."""
    taken = {figure.name for figure in table.all(Figure)}
    free = tuple(npc for npc in tables().retainers if npc.name not in taken)
    return replace(tables(), retainers=free) if free else tables()
