"""Keeping a sheet's numbers by hand: tallies, Marks, connections and the GM's overrides."""

from dataclasses import replace
from enum import StrEnum
from typing import Any

from blackletter.rules.fantasy.items import MAX_SILVER
from blackletter.rules.fantasy.sheet import MAX_COUNT, MAX_LINES, Derived, Mark, Override, Sheet, Want
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Connection, Tie
from blackletter.rules.members import added, find, without
from blackletter.rules.outcome import Outcome, Refusal, fact


class Tally(StrEnum):
    """The numbers that are written down, each named as its field."""

    WOUNDS = "wounds"
    HP = "hp"
    SILVER = "silver"
    XP = "xp"
    AGE = "age"
    POTIONS = "potions_today"

    @property
    def label(self) -> str:
        return {"wounds": "Wounds", "hp": "HP", "xp": "XP", "potions_today": "potions today"}.get(
            self, self.value
        )

    def limit(self, sheet: Sheet) -> int:
        return {"wounds": sheet.max_wounds, "hp": sheet.max_hp, "silver": MAX_SILVER}.get(self, MAX_COUNT)


def bounded(sheet: Sheet, tally: Tally, value: int) -> Sheet:
    """The sheet with that number written in, if it can be."""
    if value < 0:
        have = getattr(sheet, tally)
        raise Refusal("too_few", f"{sheet.name} has {have} {tally.label}, and cannot go below 0.")
    if value > tally.limit(sheet):
        raise Refusal("too_many", f"{sheet.name} can have at most {tally.limit(sheet):,} {tally.label}.")
    change: dict[str, Any] = {tally.value: value}
    return replace(sheet, **change)


def write(sheet: Sheet, tally: Tally, value: int) -> Outcome[Sheet]:
    was = getattr(sheet, tally)
    told = fact("fantasy/ledger.written", who=sheet.ref, what=tally.label, was=was, now=value)
    return Outcome(bounded(sheet, tally, value), (told,) if value != was else ())


def adjust(sheet: Sheet, tally: Tally, by: int) -> Outcome[Sheet]:
    if tally is Tally.WOUNDS and by > 0 and sheet.deprived:
        raise Refusal("deprived", f"{sheet.name} is Deprived, so no Wounds heal. The GM can overrule this.")
    return write(sheet, tally, getattr(sheet, tally) + by)


def capped(sheet: Sheet) -> Sheet:
    """After a maximum has dropped."""
    return replace(sheet, wounds=min(sheet.wounds, sheet.max_wounds), hp=min(sheet.hp, sheet.max_hp))


def overrule(sheet: Sheet, number: Stat | Derived, value: int | None) -> Outcome[Sheet]:
    """None hands the number back to the rules."""
    if value is not None and value < 0 and sheet.reckon(number).floor is not None:
        raise Refusal("too_few", f"{number_name(number)} cannot go below 0.")
    others = tuple(override for override in sheet.overrides if override.number != number)
    ruling = () if value is None else (Override(number=number, value=value),)
    ruled = capped(replace(sheet, overrides=others + ruling))
    told = fact(
        "fantasy/ledger.overruled",
        who=sheet.ref,
        what=number_name(number),
        now=ruled.reckon(number).value,
        lifted=value is None,
    )
    return Outcome(ruled, (told,))


def number_name(number: Stat | Derived) -> str:
    return number.value if isinstance(number, Stat) else _NAMES[number]


_NAMES = {
    Derived.ARMOUR: "Armour",
    Derived.DAMAGE: "Damage bonus",
    Derived.BACKPACK: "Backpack slots",
    Derived.MEMORY: "Memory slots",
    Derived.MAX_WOUNDS: "Most Wounds",
    Derived.MAX_HP: "Most HP",
}


def set_mark(sheet: Sheet, stat: Stat, marked: bool) -> Outcome[Sheet]:
    if sheet.marked(stat) == marked:
        return Outcome(sheet)
    marks = (*sheet.marks, Mark(stat=stat)) if marked else tuple(m for m in sheet.marks if m.stat != stat)
    told = fact("fantasy/ledger.marked", who=sheet.ref, stat=stat, now=marked)
    return Outcome(replace(sheet, marks=marks), (told,))


def relieve(sheet: Sheet) -> Outcome[Sheet]:
    """A meal and a sleep that the calendar did not see."""
    return Outcome(
        replace(sheet, hunger=Want(), fatigue=Want()), (fact("fantasy/ledger.relieved", who=sheet.ref),)
    )


def connect(sheet: Sheet, tie: Tie, text: str) -> Outcome[Sheet]:
    connections = added(sheet.connections, Connection(tie=tie, text=text), "connections", MAX_LINES)
    told = fact("fantasy/ledger.connected", who=sheet.ref, tie=tie, text=text)
    return Outcome(replace(sheet, connections=connections), (told,))


def sever(sheet: Sheet, connection_id: str) -> Outcome[Sheet]:
    gone = find(sheet.connections, connection_id, "connection")
    told = fact("fantasy/ledger.severed", who=sheet.ref, tie=gone.tie, text=gone.text)
    return Outcome(replace(sheet, connections=without(sheet.connections, gone)), (told,))
