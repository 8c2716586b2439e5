"""The GM's hand: damage that is no attack, and healing."""

from collections.abc import Iterator
from typing import Annotated

from annotated_types import Interval

from blackletter.rules.fantasy import harm
from blackletter.rules.fantasy.fighters import Fighter, fallen, require_unfallen, secretive
from blackletter.rules.fantasy.npcs import MOST_WOUNDS
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.outcome import GM, Refusal, fact
from blackletter.rules.things import Figure
from campaigns.fields import Line
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.figures import picture
from combat.fantasy.attack_tray import within_reach
from combat.fantasy.game import fighter
from combat.games import GM_TOOLS, tool
from combat.turns import chosen

Amount = Annotated[int, Interval(ge=0, le=MOST_WOUNDS)]
DiceCount = Annotated[int, Interval(ge=0, le=20)]


def _measure(play: Play, who: list[Fighter], kind: str, dice: int, amount: int, cause: str) -> int:
    if not dice + amount:
        raise Refusal("nothing", "Give some dice, or a number above 0.")
    for one in who:
        require_unfallen(one)
    roll = play.roller.roll(dice, 6, "Damage" if kind == "dealt" else "Healing")
    total = roll.total + amount
    names = [one.name for one in who if not one.hidden]
    told = fact(
        f"fantasy/harm.{kind}",
        roll=roll if dice else None,
        flat=amount,
        names=names,
        total=total,
        cause=cause,
    )
    private = not names or (kind == "restored" and all(map(secretive, who)))
    play.tell(told.to(GM) if private else told)
    return total


@action("fantasy.damage", gm=True)
def deal_damage(
    play: Play,
    who: tuple[Mine[Figure], ...],
    dice: DiceCount = 0,
    amount: Amount = 0,
    armoured: bool = False,
    cause: Line = "",
) -> None:
    victims = [fighter(one) for one in chosen(who)]
    damage = _measure(play, victims, "dealt", dice, amount, cause)
    for victim in victims:
        play.apply(harm.hurt(victim, damage, play.table.one(HouseRules), play.roller, armoured=armoured))


@action("fantasy.heal", gm=True)
def heal(
    play: Play, who: tuple[Mine[Figure], ...], dice: DiceCount = 0, amount: Amount = 0, cause: Line = ""
) -> None:
    patients = [fighter(one) for one in chosen(who)]
    wounds = _measure(play, patients, "restored", dice, amount, cause)
    for patient in patients:
        play.apply(harm.heal(patient, wounds))


@GM_TOOLS.add()
def harm_button(view: View) -> Iterator[Panel]:
    if within_reach(view.table):
        yield tool("harm", "Harm or heal", "drop", key="h")


@page("harm", "Harm or heal", gm=True)
def harm_tray(view: View) -> Panel:
    first = [fighter(view.seen(Figure, "who"))] if "who" in view.params else []
    nearby = first + [one for one in within_reach(view.table) if one not in first]
    return Panel(
        "harm-tray",
        "combat/fantasy/harm_tray.html",
        who=[(one.ref, picture(one), one in first) for one in nearby if not fallen(one)],
        sheet=next((one.ref for one in first if isinstance(one, Sheet)), None),
    )
