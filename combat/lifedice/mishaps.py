"""Damage with no attacker: falls, fires and lost Consequences."""

from collections.abc import Iterator
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.lifedice import wounds
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.fighters import armour_of
from blackletter.rules.lifedice.spoils import purse_of
from blackletter.rules.things import Figure
from campaigns.fields import Line
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from combat.games import SEVERAL
from combat.lifedice.fights import fighter
from combat.turns import chosen

Damage = Annotated[int, Interval(ge=1, le=99)]


@action("lifedice.hurt")
def hurt(
    play: Play,
    who: tuple[Mine[Figure], ...],
    damage: Damage | None = None,
    part: Part | None = None,
    armoured: bool = False,
    cause: Line = "",
) -> None:
    for figure in chosen(who):
        play.apply(wounds.mishap(fighter(figure), damage, part, armoured, cause, play.roller))


@page("hurt", "Damage")
def hurt_form(view: View) -> Panel:
    who = fighter(view.mine(Figure, "who"))
    return Panel(
        "hurt",
        "combat/lifedice/hurt.html",
        who=who.ref,
        least=wounds.thresholds(who),
        purse=purse_of(who),
        armour=armour_of(who),
    )


@SEVERAL.add()
def hurt_several(view: View) -> Iterator[Panel]:
    yield Panel("hurt-several", "combat/lifedice/hurt_several.html")
