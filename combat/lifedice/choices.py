"""The choices that come in the middle of an attack, and the shout."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from blackletter.rules.lifedice import gambits, pain, prospects, wounds
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.clash import Clash, Moment
from blackletter.rules.lifedice.dice import Die
from blackletter.rules.lifedice.fighters import Fighter, armour_of, dice_hidden, nature_hidden, shield_of
from blackletter.rules.lifedice.gambits import Guard
from blackletter.rules.lifedice.ground import Price, why_no_parry
from blackletter.rules.lifedice.items import ItemKind, in_use
from blackletter.rules.lifedice.pain import Block, Counter, Defence, Pick
from blackletter.rules.lifedice.wagers import Stake, odds
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Answer
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.prompts import prompt
from campaigns.screens.regions import ALERTS, View
from combat.lifedice.attacks import pain_odds, spare_dice
from combat.lifedice.fights import resumed


def _name(view: View, fighter: Fighter) -> str:
    return fighter.name if view.shows(fighter) else "Something unseen"


def _between(view: View, asked: Moment) -> tuple[Clash, dict[str, Any]]:
    clash = resumed(view.table, asked)
    return clash, {"attacker": _name(view, clash.attacker), "target": _name(view, clash.target)}


def _parries(clash: Clash) -> dict[str, Any]:
    target, ground = clash.target, clash.ground
    given = {Price.STEP: ground.steps(ground.side_of(target)), Price.DEGREE: target.setback}
    return {
        "no_parry": why_no_parry(target, ground),
        "parries": [
            (price.value, given[price] + 1) for price in Price if not why_no_parry(target, ground, price)
        ],
    }


def _fate(fighter: Fighter, damage: int) -> str:
    """What this damage would do to them, for the macro `fate_words`."""
    harm = wounds.harm_to(fighter, damage).value
    return "purse" if harm == "die_lost" and isinstance(fighter, Card) and fighter.purse else harm


@prompt(Defence, "lifedice.defence", "combat/lifedice/defence.html", waiting="to parry or take the blow")
def describe_defence(view: View, asked: Defence) -> dict[str, Any]:
    clash, names = _between(view, asked)
    on_card = isinstance(clash.target, Card) and not clash.target.defeated
    return {
        **names,
        **_parries(clash),
        "chance": prospects.chance_of_harm(clash) if on_card else None,
        "purse": isinstance(clash.target, Card) and clash.target.purse is not None,
        "least": wounds.thresholds(clash.target) if on_card else None,
        "armour": armour_of(clash.target) if on_card else 0,
        "count": len(clash.target.fighting_dice),
        "extras": spare_dice(clash.target),
    }


@action("lifedice.defend")
def defend(
    play: Play, question: Answer[Defence], parry: Price | None = None, extras: tuple[str, ...] = ()
) -> None:
    play.apply(pain.defend(question, resumed(play.table, question), play.roller, parry, extras))


@dataclass(frozen=True, kw_only=True)
class Option:
    """What picking a die would do, as far as the picker can tell."""

    die: Die
    damage: int
    critical: bool
    helmeted: bool  # it would be critical, but for a helmet
    fate: str  # empty if the target's dice are hidden


@prompt(Pick, "lifedice.pick", "combat/lifedice/pick.html", waiting="to pick a die")
def describe_pick(view: View, asked: Pick) -> dict[str, Any]:
    clash, names = _between(view, asked)
    target = clash.target
    unseen = not view.shows(target)
    knows_armour = view.controls(target) or not (unseen or nature_hidden(target))
    knows_dice = view.controls(target) or not (unseen or dice_hidden(target))
    helmet = asked.part is Part.HEAD and in_use(target.items, ItemKind.HELMET) is not None

    def option(die: Die) -> Option:
        blow = pain.blow_of(clash, die.face)
        damage = blow.damage if knows_armour else blow.force
        matched = asked.part is not None and die.face == asked.part.face
        return Option(
            die=die,
            damage=damage,
            critical=matched and not helmet,
            helmeted=matched and helmet,
            fate=_fate(target, damage) if knows_dice else "",
        )

    # Dice that show the same face are the same choice.
    distinct = {die.face: die for die in reversed(asked.dice)}
    return {
        **names,
        "options": [option(distinct[face]) for face in sorted(distinct, reverse=asked.part is not None)],
        "part": asked.part,
        "ground": pain.blow_of(clash, 1).force - 1,
        "armour": armour_of(target) if knows_armour else None,
    }


@action("lifedice.pick")
def pick(play: Play, question: Answer[Pick], die: str) -> None:
    play.apply(pain.pick(question, resumed(play.table, question), play.roller, die))


@prompt(Block, "lifedice.block", "combat/lifedice/block.html", waiting="to decide about a shield")
def describe_block(view: View, asked: Block) -> dict[str, Any]:
    clash, names = _between(view, asked)
    shield, damage = shield_of(clash.target), asked.blow.damage
    return {
        **names,
        "damage": damage,
        "part": asked.part.label,
        "fate": _fate(clash.target, damage),
        "shield": shield.name if shield else "",
    }


@action("lifedice.block")
def block(play: Play, question: Answer[Block], shatter: bool) -> None:
    play.apply(pain.block(question, resumed(play.table, question), play.roller, shatter))


@prompt(Counter, "lifedice.counter", "combat/lifedice/counter.html", waiting="to Counter")
def describe_counter(view: View, asked: Counter) -> dict[str, Any]:
    clash, names = _between(view, asked)
    weighable = view.shows(clash.attacker) and not clash.attacker.defeated
    return {
        **names,
        "odds": pain_odds(view, clash.turned_round) if weighable else None,
        "extras": () if isinstance(clash.attacker, Card) else spare_dice(clash.target),
    }


@action("lifedice.counter")
def counter(play: Play, question: Answer[Counter], strike: bool = True, extras: tuple[str, ...] = ()) -> None:
    play.apply(pain.counter(question, resumed(play.table, question), play.roller, strike, extras))


@ALERTS.add(order=90)
def shout(view: View) -> Iterator[Panel]:
    """Each Counter has a panel of its own, so each in a chain is shouted afresh."""
    for asked in view.table.all(Counter):
        _, names = _between(view, asked)
        yield Panel(f"shout-{asked.id}", "combat/lifedice/shout.html", chain=asked.chain, **names)


@prompt(Guard, "lifedice.guard", "combat/lifedice/guard.html", waiting="to guard or stand")
def describe_guard(view: View, asked: Guard) -> dict[str, Any]:
    clash, names = _between(view, asked)
    shield, attacker = shield_of(clash.target), clash.attacker
    known = view.controls(attacker) or not (
        nature_hidden(attacker) or dice_hidden(attacker) or attacker.hidden
    )
    return {
        **names,
        **_parries(clash),
        "aim": asked.gambit.aim,
        "part": asked.gambit.part.label if asked.gambit.part else "",
        "shield": shield.name if shield else "",
        "chance": _chance(clash, asked) if known else None,
    }


def _chance(clash: Clash, asked: Guard) -> float | None:
    """None if its dice have left the attacker since, as they do at dawn."""
    held = {die.id for die in clash.attacker.fighting_dice + pain.spendable(clash.attacker)}
    if not held.issuperset(asked.gambit.uncertainty + asked.gambit.consequence):
        return None
    return float(odds(gambits.lay(clash, asked.gambit)).stakes[Stake.UNCERTAINTY])


@action("lifedice.guard")
def guard(play: Play, question: Answer[Guard], parry: Price | None = None, shatter: bool = False) -> None:
    play.apply(gambits.guard(question, resumed(play.table, question), play.roller, parry, shatter))
