"""The GM's hand on a foe's sheet. Players hear only of changes that they could see."""

from dataclasses import replace
from typing import Any, Literal

from blackletter.rules.dice.rollers import Face
from blackletter.rules.lifedice.card import (
    LEAST_SCORE,
    MOST_ENTRIES,
    MOST_GOLD,
    MOST_SCORE,
    Condition,
    Quality,
)
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.foes import MOST_FOE_DICE, MOST_TRICKS, Effect, Foe, Trick, roll_life_dice
from blackletter.rules.lifedice.items import LONGEST_PROSE, Item
from blackletter.rules.members import added, find, swapped, without
from blackletter.rules.outcome import GM, PUBLIC, Refusal, fact, in_range
from campaigns.fields import Line, Name, edited
from campaigns.library.entries import copy_of, shelve
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from characters.lifedice.fields import Passage

NUMBERS = {
    "life": ("Life Dice when whole", 1, MOST_FOE_DICE),
    "skill": ("Score", LEAST_SCORE, MOST_SCORE),
    "armour": ("Armour", 0, 2),
    "gold": ("Gold", 0, MOST_GOLD),
}
SWITCHES = {
    "parries": ("it does not parry", "it parries"),
    "dice_hidden": ("its Life Dice are in plain view", "its Life Dice are out of sight"),
    "nature_hidden": ("its Score, armour and tricks are known", "its Score, armour and tricks are secret"),
}


def _rule(play: Play, foe: Foe, change: str, *, secret: bool, **fields: Any) -> None:
    play.put(replace(foe, **fields))
    play.tell(fact("lifedice/foes.changed", who=foe.ref, change=change).to(GM if secret else PUBLIC))


@action("lifedice.foe.write", gm=True, undo=False)
def write(
    play: Play, foe: Mine[Foe], field: Literal["look", "wants", "returns", "heart"], text: Passage, was: str
) -> None:
    text, most = edited(getattr(foe, field), was, text), 80 if field == "heart" else LONGEST_PROSE
    if len(text) > most:
        raise Refusal("invalid", f"That can have {most} characters at most.")
    change: dict[str, Any] = {field: text}
    play.put(replace(foe, **change))


@action("lifedice.foe.number", gm=True)
def change_number(
    play: Play, foe: Mine[Foe], field: Literal["life", "skill", "armour", "gold"], by: int
) -> None:
    label, least, most = NUMBERS[field]
    value = in_range(label, getattr(foe, field) + by, least, most)
    _rule(play, foe, f"{label} {value}", secret=True, **{str(field): value})


@action("lifedice.foe.switch", gm=True, anytime=True)
def switch(
    play: Play, foe: Mine[Foe], field: Literal["parries", "dice_hidden", "nature_hidden"], on: bool
) -> None:
    if getattr(foe, field) != on:
        play.reveals = field != "parries" and not on
        _rule(play, foe, SWITCHES[field][on], secret=not play.reveals, **{str(field): on})


@action("lifedice.foe.die", gm=True)
def change_die(play: Play, foe: Mine[Foe], die: str = "", face: Face | None = None) -> None:
    """With no `die`, one is added. With no `face`, that die is taken away, or the new one is rolled."""
    if not die:
        face = face or play.roller.roll(1, 6, "The foe's new Life Die").total
        dice = added(foe.dice, Die(face=face), "Life Dice", MOST_FOE_DICE)
        _rule(play, foe, f"a new Life Die, showing {face}", secret=foe.dice_hidden, dice=dice, dead=False)
    elif face:
        dice = swapped(foe.dice, replace(find(foe.dice, die, "die"), face=face))
        _rule(play, foe, f"a Life Die turns to {face}", secret=foe.dice_hidden, dice=dice)
    else:
        dice = without(foe.dice, find(foe.dice, die, "die"))
        _rule(play, foe, "one Life Die fewer", secret=foe.dice_hidden, dice=dice)


@action("lifedice.foe.refresh", gm=True)
def refresh(play: Play, foe: Mine[Foe]) -> None:
    _rule(
        play,
        roll_life_dice(foe, play.roller),
        "all its Life Dice are rolled afresh",
        secret=False,
        dead=False,
    )


@action("lifedice.foe.add_item", gm=True)
def add_item(play: Play, foe: Mine[Foe], entry: str) -> None:
    item = copy_of(play, Item, entry)
    _rule(play, foe, f"gains {item.name}", secret=True, items=added(foe.items, item, "items", MOST_ENTRIES))


@action("lifedice.foe.mend", gm=True)
def mend(play: Play, foe: Mine[Foe], item: str) -> None:
    whole = _as_new(find(foe.items, item, "item"))
    _rule(play, foe, f"{whole.name} is as good as new", secret=True, items=swapped(foe.items, whole))


@action("lifedice.foe.add_quality", gm=True)
def add_quality(play: Play, foe: Mine[Foe], entry: str) -> None:
    quality = copy_of(play, Quality, entry)
    qualities = added(foe.qualities, quality, "Qualities", MOST_ENTRIES)
    _rule(play, foe, f"gains {quality.name}", secret=True, qualities=qualities)


@action("lifedice.foe.add_trick", gm=True)
def add_trick(
    play: Play,
    foe: Mine[Foe],
    name: Name,
    effect: Effect,
    condition: Condition = Condition.SICK,
    text: Line = "",
) -> None:
    trick = Trick(name=name, effect=effect, condition=condition, text=text)
    _rule(play, foe, f"learns {name}", secret=True, tricks=added(foe.tricks, trick, "tricks", MOST_TRICKS))


@action("lifedice.foe.strike", gm=True)
def strike(
    play: Play,
    foe: Mine[Foe],
    field: Literal["items", "qualities", "tricks", "hearts", "wounds", "vendettas"],
    entry: str,
) -> None:
    entries = getattr(foe, field)
    gone = find(entries, entry, "entry")
    if field == "wounds":
        change = f"its {gone.part.label} is healed"
    else:
        change = f"gives up on {gone.against}" if field == "vendettas" else f"loses {gone.name}"
    _rule(play, foe, change, secret=field != "wounds", **{str(field): without(entries, gone)})


@action("lifedice.foe.shelve", gm=True, undo=False)
def save_to_library(play: Play, foe: Mine[Foe]) -> None:
    """As it was before anyone got to it."""
    items = tuple(map(_as_new, foe.items))
    whole = replace(foe, dice=(), wounds=(), lost=(), setback=0, felled_by="", vendettas=(), items=items)
    shelve(play, "foes", replace(whole, dead=False, hidden=False, notes=""))
    play.notice = f"{foe.name} is in the library."


def _as_new(item: Item) -> Item:
    return replace(item, broken=False, scratches=0, dents=0)
