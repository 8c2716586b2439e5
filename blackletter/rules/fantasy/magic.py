"""Spells: kept in Memory or on the page, taken into the foreground, and unleashed."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import memory, misfires, trials
from blackletter.rules.fantasy.fighters import Fighter, require_standing
from blackletter.rules.fantasy.items import Item, Kind, Place, Spell
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet, Skill
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.members import with_id, without
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import Thing, fresh


@dataclass(frozen=True, kw_only=True)
class Danger(Thing):
    """The GM's word on whether readers are in danger. It lapses when a fight starts or stops."""

    said: bool | None = None
    during: str = ""  # the id of the encounter that was running then, if any

    def holds(self, encounter_id: str) -> bool:
        return self.said if self.said is not None and self.during == encounter_id else bool(encounter_id)


def capacity(sheet: Sheet) -> int:
    return 2 if sheet.has(Skill.RECKLESS_CASTING) else 1


def among(spell: Spell, spells: Sequence[Spell]) -> bool:
    """By name, since the copy in a book and the copy in Memory are one spell."""
    return any(other.name.casefold() == spell.name.casefold() for other in spells)


def _find(spells: Sequence[Spell], spell_id: str, missing: str) -> Spell:
    if spell := with_id(spells, spell_id):
        return spell
    raise Refusal("no_such_spell", missing)


def _known(sheet: Sheet, spell_id: str) -> Spell:
    return _find(sheet.spells, spell_id, f"That spell is not in {sheet.name}'s Memory.")


def _held(sheet: Sheet, spell_id: str) -> Spell:
    return _find(sheet.foreground, spell_id, f"{sheet.name} is not holding that spell.")


def _written(sheet: Sheet, item_id: str, spell_id: str) -> tuple[Item, Spell]:
    item = sheet.item(item_id)
    if item.place is Place.HOME:
        raise Refusal("at_home", f"{item.name} was left at home.")
    return item, _find(item.spells, spell_id, f"That spell is not in {item.name}.")


def _once_read(sheet: Sheet, item: Item) -> Outcome[Sheet]:
    if item.kind is not Kind.SCROLL:
        return Outcome(sheet)
    spent = fact("fantasy/magic.scroll_spent", who=sheet.ref, item=item.name)
    return Outcome(sheet.without_item(item.id), (spent,))


def study(sheet: Sheet, item_id: str, spell_id: str, in_danger: bool) -> Outcome[Sheet]:
    """Commit a written spell to Memory. That uses up a scroll, as any reading does."""
    require_standing(sheet)
    item, spell = _written(sheet, item_id, spell_id)
    if in_danger:
        raise Refusal("in_danger", "Nobody can get a spell by heart while in danger.")
    worn = _once_read(sheet, item)
    learned = memory.memorise(worn.state, spell)
    return Outcome(learned.state, (*learned.facts, *worn.facts))


def _require_unheld(sheet: Sheet, spell: Spell) -> None:
    if among(spell, sheet.foreground):
        raise Refusal("spell_held", f"{sheet.name} is already holding {spell.name}.")


def _take_up(sheet: Sheet, spell: Spell, source: str) -> Outcome[Sheet]:
    """With no room, the spell held longest gives way, harmlessly."""
    wanted = (*sheet.foreground, spell)
    room = capacity(sheet)
    told = fact(
        "fantasy/magic.held",
        who=sheet.ref,
        spell=spell.name,
        source=source,
        replaced=tuple(old.name for old in wanted[:-room]),
    )
    return Outcome(replace(sheet, foreground=wanted[-room:]), (told,))


def recall(sheet: Sheet, spell_id: str) -> Outcome[Sheet]:
    require_standing(sheet)
    spell = _known(sheet, spell_id)
    _require_unheld(sheet, spell)
    return _take_up(sheet, spell, "")


def read(
    sheet: Sheet,
    item_id: str,
    spell_id: str,
    in_danger: bool,
    shift: int,
    around: Sequence[Fighter],
    rules: HouseRules,
    roller: Roller,
) -> Outcome[Sheet]:
    """A failed reading Misfires only the spell being read: any other stays held."""
    require_standing(sheet)
    item, spell = _written(sheet, item_id, spell_id)
    _require_unheld(sheet, spell)
    worn = _once_read(sheet, item)
    sheet, spent = worn.state, worn.facts
    taken = _take_up(sheet, fresh(spell), item.name)
    if not in_danger:
        return Outcome(taken.state, (*taken.facts, *spent))
    trial = trials.roll(sheet, Stat.EDU, shift, rules, roller)
    tested = trials.told(sheet, trial, f"to read {spell.name} in danger")
    if trial.passed:
        return Outcome(taken.state, (tested, *taken.facts, *spent))
    slip = misfires.misfire(sheet, (spell,), around, roller)
    end = taken if slip.state is misfires.Misfire.KEPT else Outcome(sheet)
    return Outcome(end.state, (tested, *slip.facts, *end.facts, *spent), slip.questions)


def unleash(sheet: Sheet, spell_id: str, target: Fighter | None = None) -> Outcome[Sheet]:
    """On anyone's turn, and at no cost. A spell from Memory stays there."""
    require_standing(sheet)
    spell = _held(sheet, spell_id)
    told = fact(
        "fantasy/magic.unleashed",
        who=sheet.ref,
        spell=spell.name,
        text=spell.text,
        target=target.ref if target else None,
    )
    return Outcome(replace(sheet, foreground=without(sheet.foreground, spell)), (told,))


def let_go(sheet: Sheet, spell_id: str) -> Outcome[Sheet]:
    spell = _held(sheet, spell_id)
    after = replace(sheet, foreground=without(sheet.foreground, spell))
    return Outcome(after, (fact("fantasy/magic.let_go", who=sheet.ref, spell=spell.name),))
