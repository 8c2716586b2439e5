from dataclasses import replace

from blackletter.rules.encounter import Encounter
from blackletter.rules.lifedice import stakes
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.card import Condition, Mark, Today
from blackletter.rules.lifedice.dawn import Hardship
from blackletter.rules.lifedice.dice import Die, DieKind, Pool
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.gambits import Aim, Guard, suggest
from blackletter.rules.lifedice.items import Item, ItemKind
from blackletter.rules.lifedice.lifeline import Counts, Crowding
from blackletter.rules.lifedice.pain import Block, Blow, Counter, Defence, Pick
from blackletter.rules.lifedice.spite import Overflow
from blackletter.rules.lifedice.stakes import Attempt, Call, Worst
from blackletter.rules.things import Question
from combat.lifedice.aftermath import Aftermath
from tests.promises.scenes import character, clear, everyone, scene

SCRATCHED = {"name": "Bill", "kind": ItemKind.WEAPON, "scratches": 1}


def _foe(world):
    return next(foe for foe in world.table.all(Foe) if not foe.hidden)


@scene
def the_worse_for_wear(world):
    worn = {"items": (Item(**SCRATCHED),), "lost": ("left eye",), "hearts": (), "today": Today()}
    card = world.put(replace(character(world), marks=(Mark(pool=Pool.MIND),), **worn))
    foe = world.put(replace(_foe(world), items=(Item(**SCRATCHED),)))
    return [
        (world.ann, f"?sheet={card.id}"),
        (world.ann, f"show/lifedice.add?card={card.id}&what=heart"),
        (world.gm, f"show/lifedice.adjust?card={card.id}"),
        (world.gm, f"?sheet={foe.id}"),
    ]


@scene
def under_attack(world):
    clear(world, Question)
    card, foe = character(world), _foe(world)
    world.put(replace(card, items=(*card.items, Item(name="Buckler", kind=ItemKind.SHIELD))))
    moment = {"asks": card.id, "attacker": foe.id, "target": card.id}
    world.put(
        Defence(**moment),
        Block(blow=Blow(face=6), part=Part.TORSO, **moment),
        Counter(**moment),
        Pick(asks=card.id, attacker=card.id, target=foe.id, dice=card.fighting_dice),
        Guard(gambit=suggest(foe, next(iter(Aim))), **moment),
    )
    return everyone(world)


@scene
def hard_choices(world):
    card, counts = character(world), Counts(soul=1, mind=1, flesh=1)
    placings = stakes.suggest(card, dict.fromkeys(stakes.USUAL, Pool.MIND))
    world.put(Call(asks=card.id, attempt=Attempt(placings=placings)))
    world.put(
        Overflow(asks=card.id, die=Die(kind=DieKind.SPITE)),
        Hardship(asks=None, card=card.id, condition=Condition.STARVING),
        Worst(asks=None, card=card.id),
        Crowding(
            asks=card.id, due=counts.plus(Pool.FLESH, 1), room=3, offered=counts, pool=Pool.FLESH, count=1
        ),
    )
    return everyone(world)


@scene
def a_monster_at_their_mercy(world):
    clear(world, Question)
    foe = world.put(replace(_foe(world), dice=(), heart="An ogre's Heart"))
    return [(world.ann, f"show/mercy?attacker={character(world).id}&target={foe.id}")]


@scene
def after_the_fight(world):
    clear(world, Question, Encounter)
    foe = world.put(replace(_foe(world), dice=(), dead=True))
    world.put(replace(world.table.one(Aftermath), fallen=(foe.id,)))
    return [(world.gm, "")]
