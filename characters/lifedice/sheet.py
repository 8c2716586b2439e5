"""The card on the screen: whole beside the table, and at a glance in the party list."""

from collections.abc import Iterator
from dataclasses import replace
from zlib import crc32

from blackletter.content import lifedice as content
from blackletter.rules.lifedice import fighters, lifeline, wounds
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.card import Card, Mark
from blackletter.rules.lifedice.dice import Pool
from blackletter.rules.lifedice.items import ItemKind
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.things import Ref
from campaigns.screens.panels import Panel
from campaigns.screens.regions import ALERTS, Region, View
from campaigns.screens.reuse import reused
from campaigns.state.table import Table, once_per_version
from campaigns.state.viewers import Viewer
from characters.figures import Presenter, Role, picture, register_figure

UNDER_THE_CARD: Region[[Card]] = Region()


def mark_prompt(mark: Mark) -> str:
    """The same question every time that this mark is shown."""
    prompts = content.mark_prompts(mark.pool)
    return prompts[crc32(mark.id.encode()) % len(prompts)]


def cardboard_of(card: Card) -> Card:
    """Less what is written beside the card, so that a change to that does not draw its dice again."""
    lists = dict.fromkeys(("boasts", "hearts", "qualities", "marks", "vendettas", "addictions", "items"), ())
    return replace(card, notes="", gold=0, purse_plan=0, **lists)  # type: ignore[arg-type]


@reused
def glance(view: View, card: Card) -> Panel:
    return Panel(
        f"glance-{card.id}",
        "characters/lifedice/glance.html",
        card=cardboard_of(card),
        picture=picture(card),
        holes=view.table.one(HouseRules).holes,
    )


@once_per_version
def _living(table: Table, viewer: Viewer) -> list[Ref]:
    return [card.ref for card in table.all(Card) if table.shows(viewer, card) and not card.dead]


def sheet(view: View, card: Card) -> Panel:
    rules = view.table.one(HouseRules)
    mine = view.controls(card) and not card.dead
    shared = {"who": card.id, "mine": mine, "gm": view.gm}
    others = [other for other in _living(view.table, view.viewer) if other.id != card.id]
    cardboard = Panel(
        f"cardboard-{card.id}",
        "characters/lifedice/cardboard.html",
        card=cardboard_of(card),
        holes=rules.holes,
        pools=[(pool, lifeline.earned(card, pool), lifeline.in_boxes(card, pool)) for pool in Pool],
        parts=tuple(Part),
        least=wounds.thresholds(card),
        armour=fighters.armour_of(card),
        **shared,
    )
    day = Panel(
        f"today-{card.id}",
        "characters/lifedice/today.html",
        today=card.today,
        addictions=card.addictions,
        needs=card.needs,
        purse=card.purse,
        purse_plan=card.purse_plan,
        others=others,
        **shared,
    ).holding(gold=[Panel(f"gold-{card.id}", "characters/lifedice/gold.html", gold=card.gold, **shared)])
    story = Panel(
        f"story-{card.id}",
        "characters/lifedice/story.html",
        boasts=card.boasts,
        current=card.current_boast,
        hearts=card.hearts,
        qualities=card.qualities,
        marks=[(mark, mark_prompt(mark)) for mark in card.marks],
        vendettas=card.vendettas,
        grafts=card.grafts,
        others=others,
        **shared,
    )
    items = Panel(
        f"items-{card.id}",
        "characters/lifedice/items.html",
        items=card.items,
        useless=_useless(card),
        others=others,
        **shared,
    )
    return Panel(f"sheet-{card.id}", "campaigns/stack.html").holding(
        panels=[cardboard, *UNDER_THE_CARD.fill(view, card), day, story, items]
    )


def _useless(card: Card) -> dict[ItemKind, str]:
    """The kinds of item that their wounds stop them using, and why."""
    hindered = {
        ItemKind.WEAPON: (fighters.wielded(card) is None, "No arm fit to wield it"),
        ItemKind.SHIELD: (fighters.shield_of(card) is None, "No hand to hold it"),
        ItemKind.ARMOUR: (fighters.savaged(card, Part.TORSO), "No use on a savaged torso"),
    }
    return {kind: why for kind, (so, why) in hindered.items() if so}


def epitaph(card: Card) -> str:
    kept = [boast.text for boast in card.boasts if boast.completed]
    if kept:
        return f"Said “{kept[-1]}” And did."
    return f"Said “{card.current_boast.text}”" if card.current_boast else ""


register_figure(
    Card,
    "lifedice.card",
    Presenter(role=lambda card: Role.CHARACTER, card=glance, sheet=sheet, epitaph=epitaph),
)


@ALERTS.add(order=70)
def unwritten_marks(view: View) -> Iterator[Panel]:
    """One at a time, and folded, since they come in the middle of a fight."""
    for card in view.table.all(Card):
        mark = next((mark for mark in card.marks if not mark.text), None)
        if mark and view.owns(card) and not card.dead:
            template = "characters/lifedice/unwritten.html"
            yield Panel(f"unwritten-{mark.id}", template, who=card.ref, mark=mark, prompt=mark_prompt(mark))
