"""The Downed and the stable: who can help, and what the GM can say."""

from collections.abc import Iterator
from dataclasses import replace

from blackletter.rules.encounter import Encounter
from blackletter.rules.fantasy import dying, trials
from blackletter.rules.fantasy.fighters import downed, standing
from blackletter.rules.fantasy.options import HouseRules
from blackletter.rules.fantasy.sheet import Condition, Sheet
from blackletter.rules.fantasy.story import Stage
from blackletter.rules.outcome import Refusal, fact
from blackletter.rules.things import Figure
from campaigns.pipeline.actions import action
from campaigns.pipeline.parameters import Mine, Seen
from campaigns.pipeline.play import Play
from campaigns.screens.pages import page
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from characters.fantasy.fields import Shift
from characters.fantasy.sheets import SHEET_DANGER
from characters.sheets import FIGURE_MENU
from combat import scene
from combat.games import FIELD

SHIFTS = range(-2, 3)


@action("fantasy.stabilise")
def stabilise(play: Play, helper: Mine[Sheet], patient: Seen[Sheet], shift: Shift = 0) -> None:
    play.apply(dying.stabilise(helper, patient, shift, play.table.one(HouseRules), play.roller))
    scene.spend_action(play, helper)


@action("fantasy.steady", gm=True)
def steady(play: Play, sheet: Mine[Sheet]) -> None:
    play.apply(dying.steady(sheet))


@action("fantasy.wake", gm=True)
def wake(play: Play, sheet: Mine[Sheet]) -> None:
    play.apply(dying.wake(sheet))


@action("fantasy.time_is_up", gm=True)
def time_is_up(play: Play, sheet: Mine[Sheet]) -> None:
    play.apply(dying.time_is_up(sheet))


@action("fantasy.down", gm=True)
def down(play: Play, sheet: Mine[Sheet]) -> None:
    play.apply(dying.down(sheet, "ruled"))


@action("fantasy.kill", gm=True)
def kill(play: Play, sheet: Mine[Sheet]) -> None:
    play.apply(dying.die(sheet, "ruled"))


@action("fantasy.raise", gm=True)
def raise_the_dead(play: Play, sheet: Mine[Sheet]) -> None:
    if not sheet.dead or sheet.stage is not Stage.PLAYING:
        raise Refusal("not_dead", "Only someone who died in play can be brought back.")
    play.put(replace(sheet, dead=False, condition=Condition.STANDING))
    play.tell(fact("fantasy/dying.raised", who=sheet.ref))


def _helpers(view: View) -> list[Sheet]:
    return [sheet for sheet in view.table.all(Sheet) if standing(sheet) and view.controls(sheet)]


def _plight(view: View, sheet: Sheet, place: str) -> Iterator[Panel]:
    if sheet.condition is not Condition.STANDING and view.shows(sheet) and not (sheet.dead or sheet.absent):
        yield Panel(
            f"{place}-down-{sheet.id}",
            "combat/fantasy/down.html",
            ref=sheet.ref,
            gm=view.gm,
            downed=downed(sheet),
            timed=sheet.id in scene.footings(view.table),
            last_turn=sheet.last_turn,
            can_help=bool(_helpers(view)),
        )


@FIELD.add(order=10)
def those_down(view: View, encounter: Encounter | None) -> Iterator[Panel]:
    for sheet in view.table.all(Sheet):
        yield from _plight(view, sheet, "field")


@SHEET_DANGER.add(order=10)
def down_on_the_sheet(view: View, sheet: Sheet) -> Iterator[Panel]:
    return _plight(view, sheet, "sheet")


@page("stabilise", "Stabilise")
def stabilise_tray(view: View) -> Panel:
    patient, rules = view.seen(Sheet, "patient"), view.table.one(HouseRules)
    shift = next((n for n in SHIFTS if str(n) == view.params.get("shift")), 0)
    stat = rules.stabilise_with
    return Panel(
        "stabilise-tray",
        "combat/fantasy/stabilise_tray.html",
        patient=patient.ref,
        stat=stat,
        shift=shift,
        fresh="shift" not in view.params,
        shifts=[(n, f"{n:+}".replace("-", "−") if n else "None") for n in SHIFTS],
        helpers=[
            (one.ref, trials.chance(one, stat, shift, rules), one.marked(stat)) for one in _helpers(view)
        ],
    )


@FIGURE_MENU.add(order=60)
def raising(view: View, figure: Figure) -> Iterator[Panel]:
    if view.gm and isinstance(figure, Sheet) and figure.dead and figure.stage is Stage.PLAYING:
        yield Panel(f"raise-{figure.id}", "combat/fantasy/raise.html", sheet=figure.id)
