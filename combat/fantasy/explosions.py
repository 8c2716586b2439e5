"""What a Misfire asks of the GM: how large the explosion is, and who is caught in it."""

from typing import Annotated, Any

from annotated_types import Interval

from blackletter.rules.fantasy import misfires
from blackletter.rules.fantasy.fighters import Fighter, fallen
from blackletter.rules.fantasy.misfires import Explosion
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer, Mine
from campaigns.pipeline.play import Play
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import View
from combat.fantasy.game import around

Dice = Annotated[int, Interval(ge=1, le=20)]
Sides = Annotated[int, Interval(ge=2, le=20)]


@action("fantasy.misfire", gm=True)
def call_for_misfire(play: Play, sheet: Mine[Sheet]) -> None:
    """For a shock that the app does not count as a hit, such as a fall."""
    play.apply(misfires.jolt(sheet, around(play.table), play.roller))


@prompt(Explosion, "fantasy.explosion", "combat/fantasy/explosion.html", waiting="to roll an explosion")
def describe(view: View, explosion: Explosion) -> dict[str, Any]:
    caster = view.table.get(Sheet, explosion.caster)
    near = {figure.id: figure for figure in (caster, *around(view.table)) if figure and not fallen(figure)}
    return {
        "caster": caster.ref if caster else None,
        "usual": misfires.USUAL_BLAST,
        "near": [(figure.ref, misfires.shielded(figure), figure.hidden) for figure in near.values()],
    }


@action("fantasy.explode")
def explode(
    play: Play,
    question: Answer[Explosion],
    dice: Dice = misfires.USUAL_BLAST[0],
    sides: Sides = misfires.USUAL_BLAST[1],
    caught: tuple[Mine[Fighter], ...] = (),
) -> None:
    play.apply(misfires.explode(caught, dice, sides, play.table.one(HouseRules), play.roller))
