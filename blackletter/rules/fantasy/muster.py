"""Mustering out: a life is packed into a Backpack and a Memory, and the adventure begins."""

from dataclasses import replace

from blackletter.rules.dice.rollers import Roller
from blackletter.rules.fantasy import gear, memory
from blackletter.rules.fantasy.items import Item, Kind, Place, Spell
from blackletter.rules.fantasy.lifepath import require_settled, require_stage, unused
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.sheet import Branch, Learning, Sheet
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Recruit, Stage
from blackletter.rules.fantasy.tables import Tables
from blackletter.rules.members import find, swapped
from blackletter.rules.outcome import Outcome, Refusal, fact
from blackletter.rules.things import fresh, new_id


def begin(sheet: Sheet, tables: Tables, roller: Roller) -> Outcome[Sheet]:
    """Proposes a packing, Learning, spells and retainers, all of which the player may then change."""
    require_settled(sheet)
    for _ in range(sheet.level(Stat.EDU)):
        branch = roller.pick(tuple(Branch))
        name = roller.pick(unused(tables.learning[branch], (known.name for known in sheet.learning)))
        sheet = replace(sheet, learning=(*sheet.learning, Learning(name=name, branch=branch)))
    unknown = list(tables.spells)
    for _ in range(min(sheet.level(Stat.ATT), len(unknown))):
        spell = roller.pick(unknown)
        unknown.remove(spell)
        sheet = replace(sheet, spells=(*sheet.spells, fresh(spell)))
    for _ in range(sheet.level(Stat.CHA)):
        name = roller.pick(unused([npc.name for npc in tables.retainers], (r.name for r in sheet.recruits)))
        sheet = replace(sheet, recruits=(*sheet.recruits, Recruit(name=name, calling=name)))
    told = fact("fantasy/lifepath.mustering", who=sheet.ref, age=sheet.age)
    return Outcome(packed(replace(sheet, stage=Stage.MUSTERING)), (told,))


def packed(sheet: Sheet) -> Sheet:
    """The most useful things first: a weapon in hand, then what fits, and the rest at home."""
    items = _spares_last(sorted(sheet.items, key=_need))
    sheet = replace(sheet, items=tuple(replace(item, place=Place.HOME) for item in items))
    for item in items:
        fits_hand = item.slots <= sheet.hands_free
        first_of_its_kind = all(other.kind is not item.kind for other in sheet.carried)
        if (
            fits_hand
            and first_of_its_kind
            and item.kind in (Kind.WEAPON, Kind.SHIELD)
            and not item.intelligent
        ):
            sheet = gear.placed(sheet, item, Place.HANDS)
        elif item.slots <= sheet.backpack_free:
            wear = item.kind is Kind.ARMOUR and first_of_its_kind and sheet.trained_with(item)
            sheet = gear.placed(sheet, item, Place.WORN if wear else Place.BACKPACK)
        elif fits_hand and not item.intelligent:
            sheet = gear.placed(sheet, item, Place.HANDS)
    return sheet


def _need(item: Item) -> tuple[bool, bool, bool, int]:
    return item.kind is not Kind.WEAPON, not item.uncommon, item.kind is Kind.GEAR, -item.price


def _spares_last(items: list[Item]) -> list[Item]:
    """One weapon for close work and one for far are enough, until the food and the rope are in."""
    weapons = [item for item in items if item.kind is Kind.WEAPON]
    best = {item.ranged: item.id for item in reversed(weapons)}.values()
    spares = {item.id for item in weapons if item.id not in best and not item.uncommon}
    return sorted(items, key=lambda item: item.id in spares)


def swap_spell(sheet: Sheet, spell_id: str, spell: Spell) -> Outcome[Sheet]:
    require_stage(sheet, Stage.MUSTERING)
    if find(sheet.spells, spell_id, "spell").name != spell.name:
        memory.require_new(sheet, spell)
    return Outcome(replace(sheet, spells=swapped(sheet.spells, replace(spell, id=spell_id))))


def swap_recruit(sheet: Sheet, recruit_id: str, calling: str) -> Outcome[Sheet]:
    """A name that the player wrote is kept."""
    old = find(sheet.recruits, recruit_id, "retainer")
    new = replace(old, calling=calling, name=calling if old.name == old.calling else old.name)
    return Outcome(replace(sheet, recruits=swapped(sheet.recruits, new)))


def obstacle(sheet: Sheet) -> Refusal | None:
    if sheet.backpack_free < 0:
        return Refusal(
            "overloaded", f"The Backpack is over by {-sheet.backpack_free}. Leave something at home."
        )
    if sheet.memory_free < 0:
        return Refusal("no_memory", f"Memory is over by {-sheet.memory_free}. Choose what is forgotten.")
    return None


def finish(sheet: Sheet, tables: Tables, roller: Roller) -> Outcome[tuple[Sheet, *tuple[Npc, ...]]]:
    """Rolls Wounds. The state is the sheet, followed by its retainers."""
    require_stage(sheet, Stage.MUSTERING)
    if refusal := obstacle(sheet):
        raise refusal
    retainers = tuple(_retainer(recruit, sheet, tables) for recruit in sheet.recruits)
    roll = roller.roll(1, 6, "Starting Wounds", by=sheet.id)
    sheet = replace(sheet, stage=Stage.PLAYING, recruits=(), wounds_die=roll.total)
    sheet = replace(sheet, wounds=sheet.max_wounds, hp=sheet.max_hp)
    told = fact(
        "fantasy/lifepath.set_out",
        who=sheet.ref,
        age=sheet.age,
        roll=roll,
        con=sheet.level(Stat.CON),
        wounds=sheet.wounds,
        retainers=[retainer.name for retainer in retainers],
    )
    return Outcome((sheet, *retainers), (told,))


def _retainer(recruit: Recruit, employer: Sheet, tables: Tables) -> Npc:
    sort = next((npc for npc in tables.retainers if npc.name == recruit.calling), Npc(name=recruit.calling))
    return replace(
        sort,
        id=new_id(),
        arms=new_id(),
        name=recruit.name,
        employer=employer.id,
        hidden=employer.hidden,
        traits=tuple(replace(trait, hidden=False) for trait in sort.traits),
    )
