"""Doing violence: the four choices, and the drawer that shows their odds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from django.http import Http404

from blackletter.rules.lifedice import gambits, pain, prospects, tricks, wagers
from blackletter.rules.lifedice.body import Part
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.clash import Clash
from blackletter.rules.lifedice.dice import Die, Pool
from blackletter.rules.lifedice.fighters import Fighter, dice_hidden, nature_hidden
from blackletter.rules.lifedice.foes import Foe, Trick
from blackletter.rules.lifedice.gambits import Aim, Gambit
from blackletter.rules.lifedice.wagers import Stake, Target
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.pipeline.questions import require_free
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.table import Table, once_per_version
from campaigns.state.viewers import Viewer
from combat import scene
from combat.lifedice.fights import clash_of, ground_of, standing


@once_per_version
def own_fighters(table: Table, viewer: Viewer) -> list[Fighter]:
    return [one for one in standing(table) if table.owns(viewer, one)]


def pain_odds(view: View, clash: Clash) -> dict[str, Any]:
    """As far as the viewer can tell: None against hidden dice, and at best if its armour is a secret."""
    theirs = view.controls(clash.target)
    sure = theirs or not nature_hidden(clash.target)
    known = theirs or not dice_hidden(clash.target)
    return {"chance": prospects.chance_of_harm(clash, armoured=sure) if known else None, "sure": sure}


def spare_dice(fighter: Fighter) -> list[tuple[Die, str]]:
    """Each with the Condition that spending it would ease. The Liver's come last, being all alike."""
    if not isinstance(fighter, Card):
        return []
    boxed = {die.id: box.condition.label for box in fighter.boxes for die in box.dice}
    dice = sorted(pain.spendable(fighter), key=lambda die: die in fighter.liver)
    return [(die, boxed.get(die.id, "")) for die in dice]


def _strikes(play: Play, attacker: Figure | None, target: Figure) -> Clash:
    """A player with one character need not name them, so all such players share one drawing of a foe."""
    if attacker is None:
        own = own_fighters(play.table, play.viewer)
        if len(own) != 1:
            raise Refusal("who", "Choose who attacks." if own else "You have nobody standing in this fight.")
        attacker = own[0]
        require_free(play.table, attacker)
    scene.spend_action(play, attacker)
    return clash_of(play.table, attacker, target)


@action("lifedice.pain")
def cause_pain(
    play: Play, target: Seen[Figure], attacker: Mine[Figure] | None = None, extras: tuple[str, ...] = ()
) -> None:
    play.apply(pain.attack(_strikes(play, attacker, target), play.roller, extras))


@action("lifedice.gambit")
def try_gambit(
    play: Play,
    target: Seen[Figure],
    attacker: Mine[Figure],
    aim: Aim,
    part: Part | None = None,
    trick: str = "",
) -> None:
    clash = _strikes(play, attacker, target)
    gambit = replace(_placed(clash.attacker, play.fields), aim=aim, part=part, trick=trick)
    play.apply(gambits.attempt(clash, gambit, play.roller))


def _placed(attacker: Fighter, fields: Mapping[str, str]) -> Gambit:
    """The form names a stake for each die, as `die-<id>`. Whatever it leaves out is as suggested."""
    gambit = replace(gambits.suggest(attacker, Aim.MANEUVER), long_odds=fields.get("long_odds") == "true")
    if pool := fields.get("pool"):
        if pool not in tuple(Pool):
            raise Refusal("invalid", "Violence is rolled under Flesh or Mind.")
        gambit = replace(gambit, pool=Pool(pool))
    placing = {name.removeprefix("die-"): stake for name, stake in fields.items() if name.startswith("die-")}
    if not placing:
        return gambit
    return replace(
        gambit,
        uncertainty=tuple(die for die, stake in placing.items() if stake == Stake.UNCERTAINTY),
        consequence=tuple(die for die, stake in placing.items() if stake == Stake.CONSEQUENCE),
    )


@dataclass(frozen=True, kw_only=True)
class Prospect:
    """One Test as a viewer may weigh it. Against hidden dice, `needs` and `works` are None."""

    aim: Aim
    trick: Trick | None
    needs: Target | None
    works: Fraction | None
    safe: Fraction
    why_not: str


def _prospect(view: View, clash: Clash, gambit: Gambit, trick: Trick | None = None) -> Prospect:
    laid = gambits.lay(clash, gambit)
    odds = wagers.odds(laid).stakes
    known = gambit.aim is Aim.MANEUVER or view.controls(clash.target) or not dice_hidden(clash.target)
    futile = tricks.why_futile(trick, clash.target) if trick and isinstance(clash.target, Card) else ""
    return Prospect(
        aim=gambit.aim,
        trick=trick,
        needs=laid[0].target if known else None,
        works=odds[Stake.UNCERTAINTY] if known else None,
        safe=odds[Stake.CONSEQUENCE],
        why_not=futile or gambits.why_hopeless(clash, gambit),
    )


def _odds_panel(view: View, clash: Clash) -> Panel:
    attacker, target = clash.attacker, clash.target
    known = attacker.tricks if isinstance(attacker, Foe) and isinstance(target, Card) else ()
    try:
        gambit, stale = _placed(attacker, view.params), ""
        weighed = [_prospect(view, clash, gambit, trick) for trick in known]
        weighed += [_prospect(view, clash, replace(gambit, aim=aim)) for aim in Aim]
    except Refusal as refusal:
        weighed, stale = [], refusal.reason
    return Panel(
        "gambit-odds",
        "combat/lifedice/odds.html",
        pair={"attacker": attacker.id, "target": target.id},
        prospects=weighed,
        stale=stale,
        on_card=isinstance(target, Card),
        parts=[(part.value, part.label) for part in Part],
    )


@page("violence-odds", "Odds")
def violence_odds(view: View) -> Panel:
    return _odds_panel(view, clash_of(view.table, view.mine(Figure, "attacker"), view.seen(Figure, "target")))


def _first(options: list[Fighter], wanted: str | None) -> Fighter | None:
    return next((one for one in options if one.id == wanted), options[0] if options else None)


def choose_pair(view: View, targets: list[Fighter]) -> tuple[Clash | None, dict[str, Any]]:
    """The pair that the address names, or else the likeliest; and what the macro `pairing` needs."""
    table, side_of = view.table, ground_of(view.table).side_of
    if view.seat is None:
        raise Http404
    attackers = [one for one in standing(table) if view.controls(one)]
    named = next((one for one in targets if one.id == view.params.get("target")), None)
    if named:
        attackers = [one for one in attackers if one is not named]
        victor, waiting = named.defeated and named.felled_by, scene.waiting(table)
        attackers.sort(
            key=lambda one: (one.id != victor, side_of(one) is side_of(named), one.id not in waiting)
        )
    attacker = _first(attackers, view.params.get("attacker"))
    if attacker is None:
        return None, {}
    targets = sorted(
        (one for one in targets if one is not attacker), key=lambda one: side_of(one) is side_of(attacker)
    )
    target = _first(targets, view.params.get("target"))
    if target is None:
        return None, {}
    return clash_of(table, attacker, target), {
        "pair": {"attacker": attacker.id, "target": target.id},
        "attackers": [one.ref for one in attackers],
        "targets": [one.ref for one in targets],
    }


@page("violence", "Violence")
def violence(view: View) -> Panel:
    clash, pairing = choose_pair(view, standing(view.table))
    if clash is None:
        return Panel("violence", "combat/lifedice/nobody.html", text="It takes two who are still standing.")
    attacker, usual = clash.attacker, gambits.suggest(clash.attacker, Aim.MANEUVER)
    stake_of = dict.fromkeys(usual.uncertainty, Stake.UNCERTAINTY) | dict.fromkeys(
        usual.consequence, Stake.CONSEQUENCE
    )
    extras = spare_dice(attacker)
    on_card = isinstance(clash.target, Card)
    return Panel(
        "violence",
        "combat/lifedice/violence.html",
        **pairing,
        **pain_odds(view, clash),
        target=clash.target.ref,
        on_card=on_card,
        fresh=not ("attacker" in view.params and "target" in view.params),  # or else a name was just changed
        fighting=attacker.fighting_dice,
        extras=() if on_card else extras,
        bonus=pain.blow_of(clash, 1).force - 1,
        hand=[(die, "", stake_of.get(die.id, "out")) for die in attacker.fighting_dice]
        + [(die, box, "out") for die, box in extras],
        scores=[(pool.value, f"{pool.label} {attacker.score(pool)}") for pool in (Pool.FLESH, Pool.MIND)]
        if isinstance(attacker, Card)
        else [],
        pool=usual.pool.value,
        setback=attacker.setback,
    ).holding(odds=[_odds_panel(view, clash)])
