"""The live sheet and the party card."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from blackletter.rules.fantasy import harm, lifepath, trials
from blackletter.rules.fantasy.fighters import standing
from blackletter.rules.fantasy.items import Kind, Place
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.rest import meals
from blackletter.rules.fantasy.sheet import Condition, Derived, Sheet, Skill
from blackletter.rules.fantasy.skills import SUBJECTS, cost, obstacle, wanted_training
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Stage
from campaigns.screens.panels import Panel
from campaigns.screens.regions import Region, View
from campaigns.screens.reuse import reused
from characters.figures import picture

SHEET_DANGER: Region[[Sheet]] = Region()  # under Wounds: damage, Downed, stabilising
SHEET_MAGIC: Region[[Sheet]] = Region()  # under Memory
SHIFTS = range(-3, 4)


@dataclass(frozen=True)
class Tile:
    """A stat as it is drawn. `odds` has the chance of passing for each shift that is offered."""

    stat: Stat
    level: int
    highs: int
    lows: int
    marked_days: int
    odds: tuple[Fraction, ...]


def tiles(view: View, sheet: Sheet, shifts: range = range(0)) -> tuple[Tile, ...]:
    rules = view.table.one(HouseRules)
    marked = {mark.stat: mark.days_left for mark in sheet.marks}
    return tuple(
        Tile(
            stat,
            level := sheet.level(stat),
            sheet.highs.count(stat),
            sheet.lows.count(stat),
            marked.get(stat, 0),
            tuple(trials.chance_at(level + shift, rules) for shift in shifts),
        )
        for stat in Stat
    )


def part(name: str, view: View, sheet: Sheet, /, **data: object) -> Panel:
    """A piece of the sheet, with the template of that name. Nothing on a dead character's is pressed."""
    mine = view.controls(sheet) and not sheet.dead
    return Panel(f"{name}-{sheet.id}", f"characters/fantasy/{name}.html", sheet=sheet.id, mine=mine, **data)


def full_sheet(view: View, sheet: Sheet) -> Panel:
    bereaved = sheet.dead and view.owns(sheet) and not view.gm
    return part("sheet", view, sheet, copying=sheet.stage is Stage.COPYING, bereaved=bereaved).holding(
        parts=[
            _vitals(view, sheet),
            *SHEET_DANGER.fill(view, sheet),
            part("stats", view, sheet, tiles=tiles(view, sheet, SHIFTS), shifts=SHIFTS, gm=view.gm),
            pack(view, sheet),
            _memory(view, sheet),
            *SHEET_MAGIC.fill(view, sheet),
            skills(view, sheet),
            part("connections", view, sheet, connections=sheet.connections),
            part("past", view, sheet, age=sheet.age, open=sheet.dead).holding(story=story(view, sheet)),
        ]
    )


def _vitals(view: View, sheet: Sheet) -> Panel:
    bequest = sheet.dead and sheet.silver > 0 and view.controls(sheet) and not view.table.private
    return part(
        "vitals",
        view,
        sheet,
        wounds=sheet.wounds,
        hp=sheet.hp,
        downing=harm.downing_chance(sheet) if standing(sheet) and not sheet.wounds else None,
        numbers={number.value: sheet.reckon(number) for number in Derived},
        armour_floored=sheet.armour < 0 and not view.table.one(HouseRules).negative_armour,
        deprivations=sheet.deprivations,
        hunger=0 if sheet.dead else sheet.hunger.days,
        fatigue=0 if sheet.dead else sheet.fatigue.days,
        untrained=[item.name for item in sheet.untrained_armour],
    ).holding(silver=[part("silver", view, sheet, silver=sheet.silver, bequest=bequest)])


def pack(view: View, sheet: Sheet) -> Panel:
    return part(
        "pack",
        view,
        sheet,
        held=sheet.held,
        hands_free=sheet.hands_free,
        packed=sorted(sheet.packed, key=lambda item: item.place is not Place.WORN),
        free=sheet.backpack_free,
        slots=sheet.reckon(Derived.BACKPACK),
        home=sheet.at(Place.HOME),
        trained={item.id for item in sheet.items if sheet.trained_with(item)},
        unarmed=all(item.kind is not Kind.WEAPON for item in sheet.carried),
        unfed=not meals(sheet.carried),
        mustering=sheet.stage is Stage.MUSTERING,
        copying=sheet.stage is Stage.COPYING,
    ).holding(funds=[part("funds", view, sheet, silver=sheet.silver)])


def _memory(view: View, sheet: Sheet) -> Panel:
    return part(
        "memory",
        view,
        sheet,
        learning=sheet.learning,
        spells=sheet.spells,
        free=sheet.memory_free,
        slots=sheet.reckon(Derived.MEMORY),
        writable=view.gm or sheet.stage is Stage.COPYING,
    )


def known_skills(sheet: Sheet) -> list[tuple[Skill, int, list[str]]]:
    """Each with its ranks, and the weapon or armour types that it names."""
    return [
        (skill, sheet.ranks(skill), [t.subject for t in sheet.skills if t.skill is skill and t.subject])
        for skill in Skill
        if sheet.ranks(skill)
    ]


def skills(view: View, sheet: Sheet) -> Panel:
    return part(
        "skills",
        view,
        sheet,
        known=known_skills(sheet),
        wanted=[pair for pair in wanted_training(sheet) if not obstacle(sheet, pair[0])],
        costs={skill: cost(sheet, skill) for skill in SUBJECTS},
        xp=sheet.xp,
        copying=sheet.stage is Stage.COPYING,
        can_prepare=sheet.has(Skill.PREPARATION) and sheet.stage is Stage.PLAYING,
    )


def story(view: View, sheet: Sheet) -> Iterator[Panel]:
    """A panel to a chapter, so that a new one is all that is drawn."""
    for chapter in sheet.story:
        yield Panel(
            f"chapter-{sheet.id}-{chapter.id}",
            "characters/fantasy/chapter.html",
            sheet=sheet.id,
            chapter=chapter,
            mine=view.controls(sheet),
        )


@reused
def party_card(view: View, sheet: Sheet) -> Panel:
    return part(
        "card",
        view,
        sheet,
        ref=sheet.ref,
        picture=picture(sheet),
        stage=sheet.stage,
        age=sheet.age,
        absent=sheet.absent,
        hidden=sheet.hidden,
        condition=None if sheet.condition is Condition.STANDING else sheet.condition,
        deprivations=sheet.deprivations,
        wanting="Unfed" if sheet.hunger.days else "Unrested" if sheet.fatigue.days else "",
        holding=[spell.name for spell in sheet.foreground],
        wounds=sheet.wounds,
        max_wounds=sheet.max_wounds,
        hp=sheet.hp if sheet.max_hp else None,
        armour=sheet.reckon(Derived.ARMOUR),
        tiles=tiles(view, sheet, range(1)),
    )


def epitaph(sheet: Sheet) -> str:
    if lifepath.banes(sheet) >= lifepath.FATAL_BANES:
        return f"Died aged {sheet.age}, before ever setting out. {sheet.story[-1].text}"
    return f"Died on the road, aged {sheet.age}."
