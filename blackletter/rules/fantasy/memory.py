"""What a character keeps in Memory: Learning at one slot each, and spells at two."""

from dataclasses import replace

from blackletter.rules.fantasy.items import Spell
from blackletter.rules.fantasy.sheet import MAX_LINES, SPELL_SLOTS, Learning, Sheet
from blackletter.rules.members import added, find, without
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import fresh


def _require_room(sheet: Sheet, slots: int, what: str) -> None:
    if sheet.memory_free < slots:
        free = max(0, sheet.memory_free)
        reason = f"{what} needs {slots} free in Memory, and {sheet.name} has {free}. Forget something first."
        raise Refusal("no_memory", reason)


def require_new(sheet: Sheet, spell: Spell) -> None:
    if any(known.name.casefold() == spell.name.casefold() for known in sheet.spells):
        raise Refusal("known", f"{sheet.name} knows {spell.name} already.")


def learn(sheet: Sheet, learning: Learning) -> Outcome[Sheet]:
    _require_room(sheet, 1, "Learning")
    told = fact("fantasy/skills.learned", who=sheet.ref, what=learning.name, days=learning.days_left)
    return Outcome(
        replace(sheet, learning=added(sheet.learning, learning, "kinds of Learning", MAX_LINES)), (told,)
    )


def memorise(sheet: Sheet, spell: Spell) -> Outcome[Sheet]:
    require_new(sheet, spell)
    _require_room(sheet, SPELL_SLOTS, "A spell")
    told = fact("fantasy/skills.memorised", who=sheet.ref, what=spell.name)
    return Outcome(replace(sheet, spells=added(sheet.spells, fresh(spell), "spells", MAX_LINES)), (told,))


def forget(sheet: Sheet, memory_id: str) -> Outcome[Sheet]:
    memories: tuple[Learning | Spell, ...] = (*sheet.learning, *sheet.spells)
    gone = find(memories, memory_id, "memory")
    after = replace(sheet, learning=without(sheet.learning, gone), spells=without(sheet.spells, gone))
    return Outcome(after, (fact("fantasy/skills.forgot", who=sheet.ref, what=gone.name),))
