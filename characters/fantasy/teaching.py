"""Spells put straight into Memory: by the GM, or by someone copying in a paper character."""

from collections.abc import Iterator

from blackletter.rules.fantasy import memory
from blackletter.rules.fantasy.items import Spell
from blackletter.rules.fantasy.sheet import SPELL_SLOTS, Sheet
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.outcome import Refusal
from campaigns.fields import Name
from campaigns.library.entries import copy_of
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy.fields import Passage
from characters.fantasy.sheets import SHEET_MAGIC


def _may_teach(gm: bool, sheet: Sheet) -> bool:
    return gm or sheet.stage is Stage.COPYING


def _teach(play: Play, sheet: Sheet, spell: Spell) -> None:
    if not _may_teach(play.seat.gm, sheet):
        raise Refusal("gm_only", "New spells come from a spellbook, a scroll or the GM.")
    play.apply(memory.memorise(sheet, spell))


@action("fantasy.add_spell")
def add_spell(play: Play, sheet: Mine[Sheet], entry: str) -> None:
    _teach(play, sheet, copy_of(play, Spell, entry))


@action("fantasy.write_spell")
def write_spell(play: Play, sheet: Mine[Sheet], name: Name, text: Passage = "") -> None:
    _teach(play, sheet, Spell(name=name, text=text))


@SHEET_MAGIC.add(order=10)
def teaching(view: View, sheet: Sheet) -> Iterator[Panel]:
    has_room = sheet.memory_free >= SPELL_SLOTS and not sheet.dead
    if has_room and view.controls(sheet) and _may_teach(view.gm, sheet):
        copying = sheet.stage is Stage.COPYING
        yield Panel(f"teach-{sheet.id}", "characters/fantasy/teaching.html", sheet=sheet.id, copying=copying)
