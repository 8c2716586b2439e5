"""What Life Dice adds to the encounter pane, and under a character's card."""

from collections.abc import Iterator

from blackletter.rules.encounter import Encounter, Side
from blackletter.rules.lifedice.card import Card
from blackletter.rules.lifedice.foes import Foe
from blackletter.rules.lifedice.ground import why_no_recovery
from blackletter.rules.lifedice.options import HouseRules
from blackletter.rules.things import Figure, Ref
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.table import Table, once_per_version
from characters.lifedice.foe_sheet import glance
from characters.lifedice.sheet import UNDER_THE_CARD, cardboard_of
from characters.sheets import FIGURE_MENU
from combat import scene
from combat.games import FIELD, FOE_CARD, FOE_MENU, TURN
from combat.lifedice.attacks import own_fighters, pain_odds
from combat.lifedice.fights import clash_of, fighter, fighters, ground_of, standing

MENU_ENTRY = "combat/lifedice/menu_entry.html"


@FIELD.add()
def steps_given(view: View, encounter: Encounter | None) -> Iterator[Panel]:
    ground = ground_of(view.table)
    if ground.party or ground.foes or (view.gm and encounter):
        yield Panel("steps", "combat/lifedice/steps.html", party=ground.party, foes=ground.foes, gm=view.gm)


@FIELD.add(order=10)
def own_lines(view: View, encounter: Encounter | None) -> Iterator[Panel]:
    """On a phone the card is a tab away from the fight."""
    for card in fighters(view.table) if encounter and not view.gm else ():
        if isinstance(card, Card) and view.owns(card) and not card.dead:
            yield Panel(
                f"own-line-{card.id}",
                "combat/lifedice/own_line.html",
                card=cardboard_of(card),
                holes=view.table.one(HouseRules).holes,
            )


@once_per_version
def _sides(table: Table) -> dict[str, Side]:
    side_of = ground_of(table).side_of
    return {one.id: side_of(one) for one in fighters(table)}


@once_per_version
def _enemies(table: Table, side: Side) -> list[Ref]:
    return [one.ref for one in standing(table) if _sides(table)[one.id] is not side]


@once_per_version
def _may_act(table: Table, who: str) -> bool:
    place = scene.required(table).place_of(who)
    return place is not None and not place.acted and who in scene.waiting(table)


@FOE_CARD.add()
def foe_card(view: View, foe: Figure) -> Iterator[Panel]:
    assert isinstance(foe, Foe)
    yield glance(view, foe)
    table, side = view.table, _sides(view.table).get(foe.id)
    mine, own = view.controls(foe), own_fighters(table, view.viewer)
    if not (mine or own) or side is None:
        return
    enemies = _enemies(table, side) if mine else []
    fallen = foe.defeated or foe.dead
    opposed = len(own) == 1 and scene.running(table) is not None and _sides(table)[own[0].id] is not side
    yield Panel(
        f"strike-{foe.id}",
        "combat/lifedice/foe_buttons.html",
        foe=foe.ref,
        fallen=fallen,
        dead=foe.dead,
        mine=mine,
        gm=view.gm,
        enemies=enemies,
        tricks=[trick.name for trick in foe.tricks] if mine else [],
        spent=opposed and not _may_act(table, own[0].id),
        at_once=opposed and not (mine or fallen) and pain_odds(view, clash_of(table, own[0], foe)),
    )


@FOE_MENU.add()
def foe_menu(view: View, foe: Figure) -> Iterator[Panel]:
    assert isinstance(foe, Foe)
    who, it = {"who": foe.id}, {"foe": foe.id}

    def entry(name: str, label: str, **control: object) -> Panel:
        return Panel(f"{name}-{foe.id}", MENU_ENTRY, label=label, **control)

    if not why_no_recovery(foe, ground_of(view.table)):
        yield entry("recover", "Recover a degree", action="lifedice.recover", args=who)
    if not foe.defeated:
        yield entry("hurt", "Take damage…", page="hurt", args=who)
    if not view.gm:
        return
    if foe.defeated:
        yield entry("refresh", "Back on its feet", action="lifedice.foe.refresh", args=it)
    else:
        yield entry("degree", "Set back", action="lifedice.degree", value=foe.setback, args=who)
    for field, secret in (("dice_hidden", "its dice"), ("nature_hidden", "Score, armour and tricks")):
        hidden = getattr(foe, field)
        label, args = f"{'Reveal' if hidden else 'Hide'} {secret}", {**it, "field": field, "on": not hidden}
        yield entry(field, label, action="lifedice.foe.switch", args=args)


@FIGURE_MENU.add()
def shelve_entry(view: View, foe: Figure) -> Iterator[Panel]:
    if view.gm and isinstance(foe, Foe):
        label, args = "Save to the library", {"foe": foe.id}
        yield Panel(f"shelve-{foe.id}", MENU_ENTRY, label=label, action="lifedice.foe.shelve", args=args)


@TURN.add()
def turn_buttons(view: View, figure: Figure) -> Iterator[Panel]:
    who = fighter(figure)
    yield Panel(
        f"moves-{who.id}",
        "combat/lifedice/turn.html",
        who=who.id,
        gm=view.gm,
        fallen=who.defeated or who.dead,
        setback=who.setback,
        no_recovery=why_no_recovery(who, ground_of(view.table)),
    )


@UNDER_THE_CARD.add()
def under_the_card(view: View, card: Card) -> Iterator[Panel]:
    if view.controls(card) and not card.absent:
        yield Panel(
            f"harm-{card.id}",
            "combat/lifedice/under_card.html",
            who=card.id,
            gm=view.gm,
            fallen=card.defeated or card.dead,
            recovers=not why_no_recovery(card, ground_of(view.table)),
        )
