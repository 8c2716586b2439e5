"""A character, and every number that follows from what is written on their sheet."""

from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Annotated, Self

from annotated_types import Interval, MaxLen

from blackletter.rules.fantasy.items import Item, Kind, Name, Place, Prose, Silver, Spell, Word
from blackletter.rules.fantasy.stats import Part, Reckoning, Stat
from blackletter.rules.fantasy.story import Age, Chapter, Connection, Recruit, Stage
from blackletter.rules.members import swapped, with_id, without
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure, Thing

HANDS = 2
BASE_SLOTS = 6
SPELL_SLOTS = 2
MARK_DAYS = 7
MAX_COUNT = 9999
MAX_ITEMS = 300
MAX_LINES = 300

Count = Annotated[int, Interval(ge=0, le=MAX_COUNT)]


class Skill(StrEnum):
    WEAPON_TRAINING = "weapon-training"
    ARMOUR_TRAINING = "armour-training"
    COMBAT_VETERAN = "combat-veteran"
    CAUTIOUS_CASTING = "cautious-casting"
    RECKLESS_CASTING = "reckless-casting"
    ARCANE_SHIELD = "arcane-shield"
    EDUCATION = "education"
    PREPARATION = "preparation"

    @property
    def label(self) -> str:
        return self.replace("-", " ").title()


class Condition(StrEnum):
    STANDING = "standing"
    DOWNED = "downed"
    STABLE = "stable"


class Branch(StrEnum):
    TRADE = "trade"
    LANGUAGE = "language"
    FIELD = "field"


class Derived(StrEnum):
    """The numbers, besides stat levels, that are worked out and so need an override to change."""

    ARMOUR = "armour"
    DAMAGE = "damage"
    BACKPACK = "backpack"
    MEMORY = "memory"
    MAX_WOUNDS = "max-wounds"
    MAX_HP = "max-hp"


@dataclass(frozen=True, kw_only=True)
class Training(Thing):
    """One purchase of a skill. `subject` is the weapon or armour type, where it has one."""

    skill: Skill
    subject: Word = ""


@dataclass(frozen=True, kw_only=True)
class Learning(Thing):
    name: Name
    branch: Branch = Branch.FIELD
    days_left: Count = 0  # of study; the Memory slot is set aside meanwhile


@dataclass(frozen=True, kw_only=True)
class Mark(Thing):
    stat: Stat
    age: Annotated[int, Interval(ge=0, lt=MARK_DAYS)] = 0  # in days

    @property
    def days_left(self) -> int:
        return MARK_DAYS - self.age


@dataclass(frozen=True, kw_only=True)
class Idea(Thing):
    """An urge planted by an intelligent item."""

    text: Prose
    item_id: str = ""
    item_name: str = ""


@dataclass(frozen=True, kw_only=True)
class Goal(Thing):
    """A lasting goal or flaw that the player has accepted."""

    text: Prose


@dataclass(frozen=True, kw_only=True)
class Override(Thing):
    number: Stat | Derived
    value: Annotated[int, Interval(ge=-99, le=999)]


@dataclass(frozen=True)
class Want:
    """Days in a row without food, or without rest, and whether they have made the character Deprived."""

    days: Count = 0
    deprived: bool = False


@dataclass(frozen=True, kw_only=True)
class Sheet(Figure):
    npc: bool = False  # fielded by the GM, and no member of the party
    stage: Stage = Stage.PLAYING
    age: Age = 18
    story: Annotated[tuple[Chapter, ...], MaxLen(MAX_LINES)] = ()
    connections: Annotated[tuple[Connection, ...], MaxLen(MAX_LINES)] = ()
    recruits: Annotated[tuple[Recruit, ...], MaxLen(MAX_LINES)] = ()

    highs: Annotated[tuple[Stat, ...], MaxLen(999)] = ()
    lows: Annotated[tuple[Stat, ...], MaxLen(999)] = ()
    xp: Count = 0
    skills: Annotated[tuple[Training, ...], MaxLen(MAX_LINES)] = ()
    overrides: Annotated[tuple[Override, ...], MaxLen(12)] = ()

    wounds_die: Count = 0  # the d6 rolled at mustering out; the maximum adds CON to it
    wounds: Count = 0
    hp: Count = 0
    marks: Annotated[tuple[Mark, ...], MaxLen(6)] = ()
    condition: Condition = Condition.STANDING
    last_turn: bool = False  # Downed since before this round, so the end of their turn kills them
    hunger: Want = Want()
    fatigue: Want = Want()

    silver: Silver = 0
    items: Annotated[tuple[Item, ...], MaxLen(MAX_ITEMS)] = ()

    learning: Annotated[tuple[Learning, ...], MaxLen(MAX_LINES)] = ()
    spells: Annotated[tuple[Spell, ...], MaxLen(MAX_LINES)] = ()  # those in Memory
    foreground: Annotated[tuple[Spell, ...], MaxLen(2)] = ()
    potions_today: Count = 0
    ideas: Annotated[tuple[Idea, ...], MaxLen(MAX_LINES)] = ()
    goals: Annotated[tuple[Goal, ...], MaxLen(MAX_LINES)] = ()

    @property
    def in_play(self) -> bool:
        """Whether they take part in days, fights and sessions."""
        return self.stage is Stage.PLAYING and not (self.dead or self.absent or self.npc)

    @cached_property
    def _reckoned(self) -> dict[Stat | Derived, Reckoning]:
        return {}

    def reckon(self, number: Stat | Derived) -> Reckoning:
        if number not in self._reckoned:
            self._reckoned[number] = self._reckon(number)
        return self._reckoned[number]

    def _reckon(self, number: Stat | Derived) -> Reckoning:
        ruled = next((override.value for override in self.overrides if override.number == number), None)
        signed = isinstance(number, Stat) or number in (Derived.ARMOUR, Derived.DAMAGE)
        return Reckoning(
            tuple(part for part in self._parts(number) if part.amount), None if signed else 0, ruled
        )

    def _parts(self, number: Stat | Derived) -> tuple[Part, ...]:
        match number:
            case Stat():
                return Part("Highs", self.highs.count(number)), Part("Lows", -self.lows.count(number))
            case Derived.ARMOUR:
                guards = {item.kind: item for item in self.items if item.protection}  # two shields are one
                return *(Part(item.name, item.protection) for item in guards.values()), self._part(Stat.DEX)
            case Derived.DAMAGE:
                return (self._part(Stat.STR),)
            case Derived.BACKPACK:
                return Part("Base", BASE_SLOTS), self._part(Stat.STR)
            case Derived.MEMORY:
                return Part("Base", BASE_SLOTS), self._part(Stat.EDU)
            case Derived.MAX_WOUNDS:
                return Part("Rolled", self.wounds_die), self._part(Stat.CON)
            case Derived.MAX_HP:
                return (Part(Skill.COMBAT_VETERAN.label, 2 * self.ranks(Skill.COMBAT_VETERAN)),)

    def _part(self, stat: Stat) -> Part:
        return Part(stat.value, self.level(stat))

    def level(self, stat: Stat) -> int:
        return self.reckon(stat).value

    @property
    def armour(self) -> int:
        """It can be below 0; the house rules say what that does to a hit."""
        return self.reckon(Derived.ARMOUR).value

    @property
    def damage_bonus(self) -> int:
        return self.reckon(Derived.DAMAGE).value

    @property
    def max_wounds(self) -> int:
        return self.reckon(Derived.MAX_WOUNDS).value

    @property
    def max_hp(self) -> int:
        return self.reckon(Derived.MAX_HP).value

    @property
    def backpack_slots(self) -> int:
        return self.reckon(Derived.BACKPACK).value

    @property
    def memory_slots(self) -> int:
        return self.reckon(Derived.MEMORY).value

    @property
    def memory_free(self) -> int:
        return self.memory_slots - len(self.learning) - SPELL_SLOTS * len(self.spells)

    def marked(self, stat: Stat) -> bool:
        return any(mark.stat == stat for mark in self.marks)

    def ranks(self, skill: Skill) -> int:
        return sum(training.skill == skill for training in self.skills)

    def has(self, skill: Skill, subject: str = "") -> bool:
        return any(t.skill == skill and t.subject.casefold() == subject.casefold() for t in self.skills)

    def trained_with(self, item: Item) -> bool:
        """A weapon of no type is improvised, so no one is trained in it. Shields need no training."""
        if item.kind is Kind.ARMOUR:
            return self.has(Skill.ARMOUR_TRAINING, item.armour_type)
        return item.kind is Kind.SHIELD or self.has(Skill.WEAPON_TRAINING, item.weapon_type)

    def at(self, *places: Place) -> tuple[Item, ...]:
        return tuple(item for item in self.items if item.place in places)

    @property
    def held(self) -> tuple[Item, ...]:
        return self.at(Place.HANDS)

    @property
    def packed(self) -> tuple[Item, ...]:
        return self.at(Place.WORN, Place.BACKPACK)

    @property
    def carried(self) -> tuple[Item, ...]:
        return self.at(Place.HANDS, Place.WORN, Place.BACKPACK)

    @property
    def untrained_armour(self) -> tuple[Item, ...]:
        return tuple(item for item in self.at(Place.WORN) if not self.trained_with(item))

    @property
    def hands_free(self) -> int:
        return HANDS - sum(item.slots for item in self.held)

    @property
    def backpack_free(self) -> int:
        return self.backpack_slots - sum(item.slots for item in self.packed)

    @property
    def deprivations(self) -> tuple[str, ...]:
        """Why they are Deprived, if they are: "overloaded", "starving", "exhausted"."""
        causes = (
            ("overloaded", self.backpack_free < 0),
            ("starving", self.hunger.deprived),
            ("exhausted", self.fatigue.deprived),
        )
        return tuple(cause for cause, holds in causes if holds)

    @property
    def deprived(self) -> bool:
        return bool(self.deprivations)

    def item(self, item_id: str) -> Item:
        if item := with_id(self.items, item_id):
            return item
        raise Refusal("no_such_item", f"{self.name} no longer has that.")

    def with_item(self, item: Item) -> Self:
        """The sheet with this item in place of the one that has its id."""
        return replace(self, items=swapped(self.items, item))

    def without_item(self, item_id: str) -> Self:
        return replace(self, items=without(self.items, self.item(item_id)))
