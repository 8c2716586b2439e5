"""The GM's drawer for changing any number on a card."""

from blackletter.rules.lifedice import overrides, spite
from blackletter.rules.lifedice.body import Part, Severity, wound_on
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.items import Craft
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.lifedice.overrides import BOUNDS, Number
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View


@page("lifedice.adjust", "Change any number", gm=True)
def adjust_form(view: View) -> Panel:
    card = view.mine(Card, "card")
    return Panel(
        "adjust",
        "characters/lifedice/adjust.html",
        card=card,
        numbers=[(number, overrides.value_of(card, number), *BOUNDS[number]) for number in Number],
        parts=[(part, wound_on(card.wounds, part)) for part in reversed(Part)],
        pools=tuple(Pool),
    )


@action("lifedice.set_number", gm=True)
def set_number(play: Play, card: Mine[Card], number: Number, value: int) -> None:
    play.apply(overrides.set_number(card, number, value))


@action("lifedice.set_face", gm=True)
def set_face(play: Play, card: Mine[Card], die: str, face: int) -> None:
    play.apply(overrides.set_face(card, die, face))


@action("lifedice.add_die", gm=True)
def add_die(play: Play, card: Mine[Card], pool: Pool) -> None:
    face = play.roller.roll(1, 6, "A new Life Die").total
    play.apply(overrides.add_die(card, pool, face, play.table.one(HouseRules)))


@action("lifedice.add_spite", gm=True)
def add_spite(play: Play, card: Mine[Card]) -> None:
    play.apply(spite.gain(card, spite.Cause.GM))


@action("lifedice.remove_piece", gm=True)
def remove_piece(play: Play, card: Mine[Card], piece: str) -> None:
    play.apply(overrides.remove_piece(card, piece))


@action("lifedice.set_wound", gm=True)
def set_wound(
    play: Play, card: Mine[Card], part: Part, severity: Severity | None = None, days: int | None = None
) -> None:
    play.apply(overrides.set_wound(card, part, severity, days))


@action("lifedice.set_item", gm=True)
def set_item(
    play: Play,
    card: Mine[Card],
    item: str,
    wear: int = 0,
    craft: Craft = Craft.COMMON,
    armour: int = 0,
    broken: bool = False,
) -> None:
    play.apply(overrides.set_item(card, item, wear, craft, armour, broken))


@action("lifedice.restore_sense", gm=True)
def restore_sense(play: Play, card: Mine[Card], sense: str) -> None:
    play.apply(overrides.restore_sense(card, sense))


@action("lifedice.set_dead", gm=True)
def set_dead(play: Play, card: Mine[Card], dead: bool) -> None:
    play.apply(overrides.set_dead(card, dead))
