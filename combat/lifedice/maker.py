"""A foe made up on the spot."""

from typing import Annotated

from annotated_types import Interval

from blackletter.content import lifedice as content
from blackletter.rules.lifedice.card import Score
from blackletter.rules.lifedice.foes import MOST_FOE_DICE, Foe
from blackletter.rules.lifedice.items import Item, ItemKind
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import fresh
from campaigns.fields import Caption, Line, Name
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from combat import scene
from combat.foes import Count, bring_on, introduce
from combat.games import combat_of
from combat.pane import openings


@page("make-foe", "Make up a foe", gm=True)
def maker(view: View) -> Panel:
    fighting = scene.current(view.table) is not None
    return Panel(
        "make-foe",
        "combat/lifedice/maker.html",
        fighting=fighting,
        recurring="recurring" in view.params,
        **openings(combat_of(view.table)),
    )


@action("lifedice.make_foe", gm=True)
def make_foe(
    play: Play,
    name: Name,
    life: Annotated[int, Interval(ge=1, le=MOST_FOE_DICE)] = 2,
    score: Score = 3,
    armour: Annotated[int, Interval(ge=0, le=2)] = 0,
    look: Line = "",
    weapon: Caption = "",
    parries: bool = False,
    monster: bool = False,
    count: Count = 1,
    hidden: bool = False,
    fight: bool = True,
    opening: str = "",
    chaos: bool = False,
) -> None:
    """Each is dealt a Quality, since whoever kills it must gain one."""
    if parries and not weapon:
        raise Refusal("unarmed", "A foe needs a weapon to parry with.")
    foes = [
        Foe(
            name=name,
            look=look,
            life=life,
            skill=score,
            armour=armour,
            parries=parries,
            items=(Item(name=weapon, kind=ItemKind.WEAPON),) if weapon else (),
            qualities=(fresh(play.roller.pick(content.qualities())),),
            heart=f"{name[:70]}'s heart" if monster else "",
            hidden=hidden,
        )
        for _ in range(count)
    ]
    if fight:
        bring_on(play, foes, opening=opening, chaos=chaos)
    else:
        introduce(play, foes)
