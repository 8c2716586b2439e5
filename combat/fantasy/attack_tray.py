"""Declaring an attack, with its odds against each target, and the buttons that lead there."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.http import Http404

from blackletter.content.fantasy import stunts
from blackletter.rules.encounter import Side
from blackletter.rules.fantasy import attacks, gear, traits
from blackletter.rules.fantasy.attacks import Blow, Odds
from blackletter.rules.fantasy.fighters import Fighter, downed, fallen, secretive, standing
from blackletter.rules.fantasy.items import Place
from blackletter.rules.fantasy.npcs import Npc
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Sheet
from blackletter.rules.things import Figure, Ref
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.table import Table, once_per_version
from campaigns.state.viewers import Viewer
from characters.figures import Picture, Role, picture, role
from combat import scene
from combat.fantasy.game import fighter
from combat.games import SEVERAL, TURN


@dataclass(frozen=True)
class Aim:
    ref: Ref
    picture: Picture
    odds: Odds | None  # None while its Armour and Wounds are secret
    downed: bool


def side_of(table: Table, figure: Figure) -> Side:
    place = scene.place(table, figure.id)
    if role(figure) is not Role.NPC:
        return Side.PARTY
    return place.side if place else Side.FOES


@once_per_version
def within_reach(table: Table) -> list[Fighter]:
    nearby = scene.present(table) if scene.current(table) else scene.party(table) + scene.offstage(table)
    return [one for one in map(fighter, nearby) if not fallen(one)]


@once_per_version
def attackers(table: Table, viewer: Viewer, against: Side) -> list[Fighter]:
    """Those of the viewer's who could attack that side, with whoever has yet to act first."""
    able = [
        one
        for one in within_reach(table)
        if standing(one) and table.controls(viewer, one) and side_of(table, one) is not against
    ]
    encounter = scene.current(table)
    acted = {one.id for one in encounter.combatants if one.acted} if encounter else set()
    waiting = scene.waiting(table)
    return sorted(able, key=lambda one: (one.id not in waiting, one.id in acted, isinstance(one, Npc)))


def _aim(view: View, blow: Blow, target: Fighter) -> Aim:
    known = view.controls(target) or not secretive(target)
    odds = attacks.odds(blow, view.table.one(HouseRules), target.armour, target.wounds) if known else None
    return Aim(target.ref, picture(target), odds, downed(target))


def _stunts(attacker: Fighter, blow: Blow) -> tuple[str, ...]:
    held = attacker.held if isinstance(attacker, Sheet) else ()
    return next((stunts().get(item.weapon_type, ()) for item in held if item.id == blow.means), ())


def _with_each_drawn(attacker: Fighter) -> dict[str, Sheet]:
    """The attacker as they would be with each packed weapon in hand, by its id."""
    if not isinstance(attacker, Sheet):
        return {}
    return {item.id: gear.placed(attacker, item, Place.HANDS) for item in gear.drawable(attacker)}


@page("attack", "Attack")
def attack_tray(view: View) -> Panel:
    """With `at`, the target is fixed and the attacker can be changed; with only `who`, the reverse."""
    table, params = view.table, view.params
    fixed = fighter(view.seen(Figure, "at")) if "at" in params else None
    able = attackers(table, view.viewer, side_of(table, fixed)) if fixed else []
    attacker = fighter(view.mine(Figure, "who")) if "who" in params else next(iter(able), None)
    if attacker is None or not standing(attacker):
        raise Http404
    blows = [blow for blow in attacks.blows(attacker) if view.gm or not blow.secret]
    drawn = _with_each_drawn(attacker)
    blows += [attacks.declare(armed, means) for means, armed in drawn.items()]
    means = next((blow.means for blow in blows if blow.means == params.get("means")), blows[0].means)
    attacker = drawn.get(means, attacker)
    hindered, enhanced = "hindered" in params, "enhanced" in params
    plain = attacks.declare(attacker, means, hindered=hindered, enhanced=enhanced)
    stunt = "stunt" in params and not plain.hindered
    blow = attacks.declare(attacker, means, enhanced=enhanced, stunt="a stunt") if stunt else plain
    others = (
        [fixed]
        if fixed
        else [one for one in within_reach(table) if view.shows(one) and one.id != attacker.id]
    )
    opposed = [one for one in others if fixed or side_of(table, one) is not side_of(table, attacker)]
    return Panel(
        "attack-tray",
        "combat/fantasy/attack_tray.html",
        attacker=attacker.ref,
        able=[(one.id, one.name) for one in able],
        fixed=fixed and fixed.ref,
        blows=blows,
        effects=place.effects if (place := scene.place(table, attacker.id)) else (),
        packed=list(drawn),
        fresh="means" not in params,
        blow=blow,
        unarmoured=attacks.odds(blow, table.one(HouseRules)),
        hindered=hindered,
        enhanced=enhanced,
        stunt=stunt,
        may_stunt=not plain.hindered,
        stunts=_stunts(attacker, blow),
        effect=params.get("effect", ""),
        foes=[_aim(view, blow, one) for one in opposed],
        friends=[_aim(view, blow, one) for one in others if one not in opposed],
        traits=[
            (one.ref, [(trait.id, trait.name) for trait in known])
            for one in (opposed if role(attacker) is not Role.NPC else ())
            if isinstance(one, Npc) and (known := traits.known_traits(one))
        ],
    )


@TURN.add(order=10)
def attack_button(view: View, figure: Figure) -> Iterator[Panel]:
    if standing(attacker := fighter(figure)):
        blow = next(blow for blow in attacks.blows(attacker) if view.gm or not blow.secret)
        yield Panel(
            f"attack-by-{figure.id}",
            "combat/fantasy/attack_button.html",
            ref=figure.ref,
            blow=blow,
            next_up=not view.gm and figure in attackers(view.table, view.viewer, Side.FOES)[:1],
            urged=not view.gm and scene.has_action(view.table, figure),
        )


@SEVERAL.add()
def volley_fields(view: View) -> Iterator[Panel]:
    party = [one for one in within_reach(view.table) if side_of(view.table, one) is Side.PARTY]
    yield Panel("volley", "combat/fantasy/volley.html", targets=[(one.ref, standing(one)) for one in party])
