from dataclasses import replace

from blackletter.content import fantasy as content
from blackletter.rules.fantasy.attacks import HpOffer
from blackletter.rules.fantasy.gear import Stash
from blackletter.rules.fantasy.intelligent import GoalOffer, GoalWanted, IdeasWanted, Voices, Wielding
from blackletter.rules.fantasy.items import Item, Place
from blackletter.rules.fantasy.misfires import Explosion
from blackletter.rules.fantasy.npcs import Npc, Trait
from blackletter.rules.fantasy.sheet import Goal, Idea, Learning, Sheet, Want
from blackletter.rules.fantasy.stats import Stat
from blackletter.rules.fantasy.story import Chapter, Recruit, Stage
from blackletter.rules.fantasy.stunts import StuntRuling
from blackletter.rules.fantasy.traits import WhichTrait
from blackletter.rules.things import Question, fresh
from tests.promises.hiding import planted
from tests.promises.scenes import character, clear, everyone, scene


def _at(world, sheet, *more):
    world.put(sheet, owner=world.ann)
    return [
        (person, address) for person in (world.ann, world.gm) for address in (f"?sheet={sheet.id}", *more)
    ]


@scene
def a_hungry_scholar(world):
    spell, study = fresh(content.spells()[0]), Learning(name="Law", days_left=3)
    sheet = replace(
        character(world), xp=9, hunger=Want(days=2), learning=(study,), spells=(spell,), foreground=(spell,)
    )
    named = f"?sheet={sheet.id}"
    return _at(world, sheet, f"show/amend{named}", f"show/spend-xp{named}")


@scene
def an_item_with_ideas(world):
    sheet = character(world)
    ring = planted(Item(name="Ring", place=Place.HANDS, personality="Sly", ideas=("Run",), goals=("Rule",)))
    about = {"sheet": sheet.id, "item_id": ring.id, "item_name": ring.name}
    idea = Idea(text="Wait", item_id=ring.id, item_name=ring.name)
    world.put(
        Wielding(asks=sheet.id, **about),
        IdeasWanted(asks=None, **about),
        GoalWanted(asks=None, **about),
        GoalOffer(asks=sheet.id, text="Reign", **about),
    )
    sheet = replace(sheet, items=(ring,), ideas=(idea,), goals=(Goal(text="Win"),))
    return _at(world, sheet, f"export/character/{sheet.id}", f"show/item?sheet={sheet.id}&item={ring.id}")


@scene
def items_silenced(world):
    world.put(replace(world.table.one(Voices), silenced=True))
    return [(world.gm, "safety/")]


@scene
def loot_to_share(world):
    world.put(replace(world.table.one(Stash), silver=50))
    return [(world.gm, "")]


@scene
def rulings_awaited(world):
    clear(world, Question)
    sheet, foe = character(world), next(npc for npc in world.table.all(Npc) if not npc.employer)
    world.put(
        replace(foe, traits=(*foe.traits, planted(Trait(name="Venom", hidden=True)))),
        WhichTrait(asks=sheet.id, npc=foe.id),
        StuntRuling(asks=None, target=foe.id, effect="Disarm"),
        HpOffer(asks=sheet.id, target=sheet.id, damage=3),
        Explosion(asks=None, caster=sheet.id),
    )
    return everyone(world)


@scene
def a_disastrous_wager(world):
    chapter = Chapter(stat=Stat.STR, faces=(1, 1, 1), years=2, age=20)
    return _at(world, Sheet(name="Wat", stage=Stage.WAGERS, story=(chapter,)))


@scene
def mustering_out(world):
    recruit = Recruit(name="Hob", calling=content.retainers()[0].name)
    memory = {"learning": (Learning(name="Law"),), "spells": (fresh(content.spells()[0]),)}
    return _at(world, Sheet(name="Wat", stage=Stage.MUSTERING, recruits=(recruit,), **memory))


@scene
def a_sheet_of_the_gms(world):
    return [(world.gm, f"?sheet={world.put(Sheet(name='The Reeve')).id}")]
