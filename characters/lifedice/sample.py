"""The party of the sample campaign, some way into a bad week."""

from dataclasses import replace

from blackletter.content import lifedice as content
from blackletter.rules.lifedice import conditions, gear
from blackletter.rules.lifedice.body import Part, Wound
from blackletter.rules.lifedice.card import (
    Addiction,
    Boast,
    Card,
    Condition,
    Heart,
    HeartKind,
    Mark,
    Need,
    Purse,
    Today,
)
from blackletter.rules.lifedice.dice import Die, DieKind, Pool
from blackletter.rules.lifedice.items import ItemKind
from blackletter.rules.things import fresh


def party() -> tuple[Card, ...]:
    """Between them they show a purse, a Need, Love, Spite, a wound and two Conditions."""
    brannoch = replace(
        _wretch(0, "Brannoch Twice-Hanged", (5, 3, 4), ((4, 2), (3,), (5, 3, 4)), ItemKind.ARMOUR),
        boasts=(Boast(text="I will eat an ogre's heart with a spoon.", told=True),),
        liver=_spite(2),
        marks=(Mark(pool=Pool.FLESH, text="Two rope burns. The second is the neater."),),
    )
    wen = replace(
        _wretch(1, "Little Wen", (3, 5, 4), ((5, 3), (2, 6), (4, 2)), ItemKind.HELMET),
        boasts=(
            Boast(text="I will steal the bishop's other shoe.", completed=True, told=True),
            Boast(text="I will learn what my mother's letter says.", told=True),
        ),
        love=Die(kind=DieKind.LOVE),
    )
    gin = Addiction(name="turnip gin")
    odile = replace(
        _wretch(2, "Sister Odile", (4, 3, 5), ((6,), (4,), (3, 5, 2)), ItemKind.SHIELD),
        boasts=(Boast(text="I will make God answer one question.", told=True),),
        addictions=(gin,),
        needs=(Need(addiction=gin.id),),
        liver=_spite(4),
    )
    mott = replace(
        _wretch(3, "Mott the Unasked", (4, 5, 3), ((3,), (5,), (2, 4)), ItemKind.GEAR),
        boasts=(Boast(text="I will be invited somewhere.", told=True),),
        purse=Purse(coins=5),
        purse_plan=5,
        wounds=(Wound(part=Part.LEFT_LEG, days_left=4),),
        liver=_spite(1),
    )
    return (
        replace(brannoch, hearts=(*brannoch.hearts, Heart(name="A wolf's, in a jar"))),
        replace(wen, hearts=(*wen.hearts, Heart(name="Maud the ferrywoman", kind=HeartKind.LOVE))),
        conditions.gain(odile, Condition.EXHAUSTED).state,
        conditions.possess(mott, Condition.ISOLATED).state,
    )


def _spite(count: int) -> tuple[Die, ...]:
    return tuple(Die(kind=DieKind.SPITE) for _ in range(count))


def _wretch(
    place: int, name: str, scores: tuple[int, int, int], faces: tuple[tuple[int, ...], ...], kit: ItemKind
) -> Card:
    """`faces` run as the Line does. `place` deals each of them different Qualities and items."""
    good = [quality for quality in content.qualities() if not quality.negative]
    bad = [quality for quality in content.qualities() if quality.negative]
    card = Card(
        name=name,
        arms=name,
        flesh=scores[0],
        mind=scores[1],
        soul=scores[2],
        dice=tuple(Die(pool=pool, face=face) for pool, row in zip(Pool, faces, strict=True) for face in row),
        hearts=(Heart(name=name, kind=HeartKind.OWN),),
        qualities=tuple(map(fresh, (good[place], good[place + 4], bad[place]))),
        gold=3 + 2 * place,
        today=Today(meals=len(faces[-1]), ate=True),
    )
    for kind, nth in ((ItemKind.WEAPON, place + 4), (kit, 0), (ItemKind.GEAR, place + 1)):
        card = gear.pack(card, fresh([item for item in content.items() if item.kind is kind][nth]))
    return card
