"""Making a character: at random in one click, or a step at a time."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import permutations
from random import sample
from typing import Annotated, TypeVar

from pydantic import StringConstraints

from blackletter.content import lifedice as content
from blackletter.rules.lifedice import creation
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.creation import Choices, Stock
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Thing
from campaigns.fields import Name, Words
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.sheets import CREATION, open_sheet

Entry = TypeVar("Entry", bound=Thing)
Digits = Annotated[str, StringConstraints(pattern=r"^[0-9]{3}$")]


@cache
def _stock() -> Stock:
    items = [item for item in content.items() if not item.rare]
    return Stock(names=content.names(), boasts=content.boasts(), qualities=content.qualities(), items=items)


@CREATION.add()
def ways(view: View) -> Iterator[Panel]:
    yield Panel("lifedice-ways", "characters/lifedice/ways.html")


@page("lifedice.create", "A new character")
def guide(view: View) -> Panel:
    stock = creation.unlike(_stock(), [card for card in view.table.all(Card) if view.shows(card)])
    return Panel(
        "guide",
        "characters/lifedice/create.html",
        names=sample(stock.names, min(3, len(stock.names))),
        boasts=sample(stock.boasts, min(4, len(stock.boasts))),
        spreads=sorted(permutations(creation.SCORES), reverse=True),
        qualities=stock.qualities,
        items=stock.items,
    )


@action("lifedice.random")
def create_at_random(play: Play) -> None:
    play.roller.automatic = True
    _create(play, creation.draw(creation.unlike(_stock(), play.table.all(Card)), play.roller))


@action("lifedice.create")
def create(
    play: Play,
    name: Name,
    scores: Digits,
    boast: Words,
    qualities: tuple[str, ...],
    weapon: str,
    items: tuple[str, ...],
) -> None:
    """`scores` is Flesh, Mind and Soul, as in "534"."""
    play.roller.behind_screen = True  # the card has no player yet, so its maker rolls
    choices = Choices(
        name=name,
        scores=tuple(map(int, scores)),
        boast=boast,
        qualities=_chosen(_stock().qualities, qualities),
        items=_chosen(_stock().items, (weapon, *items)),
    )
    _create(play, choices)


def _chosen(offered: Sequence[Entry], ids: Sequence[str]) -> tuple[Entry, ...]:
    by_id = {entry.id: entry for entry in offered}
    if not by_id.keys() >= set(ids):
        raise Refusal("invalid", "Choose from the Qualities and items offered.")
    return tuple(by_id[entry_id] for entry_id in ids)


def _create(play: Play, choices: Choices) -> None:
    card = play.apply(creation.create(choices, play.table.one(HouseRules), play.roller), owner=play.seat)
    open_sheet(play, card)
