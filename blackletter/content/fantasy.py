"""What Blackletter Fantasy ships with. Entries are shared, so put `things.fresh(entry)` on a sheet."""

from dataclasses import dataclass
from functools import cache

from blackletter.content.loading import document, entries
from blackletter.rules.fantasy.items import Item, Kind, Spell
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.things import Thing

Lines = tuple[str, ...]


@dataclass(frozen=True)
class Lore:
    """Suggestions for the lifepath. Enemies and curses are banes; allies and blessings are boons."""

    given_names: Lines
    bynames: Lines
    enemies: Lines
    curses: Lines
    allies: Lines
    blessings: Lines
    trades: Lines
    languages: Lines
    fields: Lines

    @property
    def names(self) -> Lines:
        return _full_names(self.given_names, self.bynames)


@dataclass(frozen=True, kw_only=True)
class _Writing(Thing):
    """A spellbook or scroll as its file gives it, with spells named by key."""

    name: str
    text: str
    price: int
    kind: Kind
    spells: Lines
    bulky: bool = False


@cache
def _full_names(given_names: Lines, bynames: Lines) -> Lines:
    return tuple(f"{given} {byname}" for given in given_names for byname in bynames)


def lore() -> Lore:
    return document("fantasy/lore", Lore)


def life_events(stat: str, outcome: str) -> Lines:
    """`stat` is such as "STR"; `outcome` is disaster, setback, nothing, advance or fortune."""
    return document("fantasy/life_events", dict[str, dict[str, Lines]])[stat][outcome]


def spells() -> tuple[Spell, ...]:
    return entries("fantasy/spells", Spell)


@cache
def common_items() -> tuple[Item, ...]:
    return entries("fantasy/arms", Item) + entries("fantasy/gear", Item)


@cache
def uncommon_items() -> tuple[Item, ...]:
    """Potions and intelligent items are listed apart, so that no boon hands one over unasked."""
    by_key = {spell.id: spell for spell in spells()}
    return entries("fantasy/uncommon", Item) + tuple(
        Item(**{**vars(writing), "spells": tuple(by_key[key] for key in writing.spells)}, uncommon=True)
        for writing in entries("fantasy/writings", _Writing)
    )


def potions() -> tuple[Item, ...]:
    return entries("fantasy/potions", Item)


def intelligent_items() -> tuple[Item, ...]:
    return entries("fantasy/intelligent", Item)


@cache
def items() -> tuple[Item, ...]:
    return common_items() + uncommon_items() + potions() + intelligent_items()


@cache
def weapon_types() -> Lines:
    return tuple(sorted({item.weapon_type for item in items()} - {""}))


@cache
def armour_types() -> Lines:
    return tuple(sorted({item.armour_type for item in items()} - {""}))


def stunts() -> dict[str, Lines]:
    """Suggested stunts, by weapon type."""
    return document("fantasy/stunts", dict[str, Lines])


@cache
def monsters() -> tuple[Npc, ...]:
    """People as well as monsters."""
    return entries("fantasy/people", Npc) + entries("fantasy/monsters", Npc)


def retainers() -> tuple[Npc, ...]:
    return entries("fantasy/retainers", Npc)
