"""What a lifepath draws from. The game has no lists, so the caller supplies them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from blackletter.rules.fantasy.items import Item, Spell
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Branch
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Luck, Tie


@dataclass(frozen=True, kw_only=True)
class Tables:
    events: Callable[[Stat, Luck], tuple[str, ...]]
    connections: Mapping[Tie, tuple[str, ...]]
    learning: Mapping[Branch, tuple[str, ...]]
    common: tuple[Item, ...]
    uncommon: tuple[Item, ...]
    spells: tuple[Spell, ...]
    retainers: tuple[Npc, ...]
