"""How a prepared encounter would go against the party as it stands."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from math import sqrt
from threading import BoundedSemaphore
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from blackletter.forecaster import forecast_apart
from blackletter.rules.encounter import MOST_COMBATANTS
from blackletter.rules.forecast import MOST_ROUNDS, Setup
from blackletter.rules.outcome import Refusal
from blackletter.rules.plans import Plan
from campaigns.access import visit
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.table import Table
from characters.figures import picture
from combat import scene
from combat.games import PLAN, combat_of
from combat.plans import foes_of

MOST_COLUMNS = 10
_at_once = BoundedSemaphore(2)


@PLAN.add()
def forecast_button(view: View, plan: Plan) -> Iterator[Panel]:
    if plan.lines:
        address = f"{view.table.url}forecast/{plan.id}"
        yield Panel(f"forecast-{plan.id}", "combat/forecast_button.html", address=address)


def setup_of(table: Table, plan: Plan, opening: str) -> Setup[Any]:
    combat, party = combat_of(table), scene.party(table)
    fresh, recurring = foes_of(table, plan)
    foes = [*fresh, *(npc for npc in recurring if not combat.fallen(npc))]
    if not party:
        raise Refusal("no_party", "There is no party to fight it yet.")
    if not foes:
        raise Refusal("no_foes", "Nobody in this encounter can still fight.")
    if len(party) + len(foes) > MOST_COMBATANTS:
        raise Refusal("crowded", f"An encounter holds {MOST_COMBATANTS} at most, the party included.")
    return Setup(
        combat.rehearsal,
        tuple(replace(figure, hidden=False) for figure in party),
        tuple(replace(figure, hidden=False) for figure in foes),
        table.one(table.game.house_rules),
        opening,
    )


def _lengths(rounds: list[int]) -> list[tuple[str, float]]:
    """The share of fights that took each number of rounds. The last column takes in the longer ones."""
    last = rounds[0] + MOST_COLUMNS - 1
    counts = Counter(min(length, last) for length in rounds)
    return [
        (f"{length}{'+' * (length == last < rounds[-1])}", counts[length] / len(rounds))
        for length in range(rounds[0], max(counts) + 1)
    ]


def _played(setup: Setup[Any]) -> dict[str, Any]:
    if not _at_once.acquire(blocking=False):
        raise Refusal("busy", "Other forecasts are being played. Try again in a moment.")
    try:
        result = forecast_apart(setup)
    finally:
        _at_once.release()
    rounds, risks = sorted(result.rounds), setup.rehearsal.risks
    return {
        "fights": result.fights,
        "won": result.won / result.fights,
        "undecided": result.undecided / result.fights,
        "most_rounds": MOST_ROUNDS,
        "margin": min(1, 1 / sqrt(result.fights)),  # two standard errors, at worst
        "rounds": [rounds[len(rounds) * tenths // 10] for tenths in (1, 5, 9)],
        "lengths": _lengths(rounds),
        "risks": [
            (
                figure.name,
                picture(figure),
                [(risk, result.befell[figure.id, risk] / result.fights) for risk in risks],
            )
            for figure in setup.party
        ],
        "tactics": setup.rehearsal.tactics,
    }


@require_safe
def show_forecast(request: HttpRequest, key: str, plan_id: str) -> HttpResponse:
    table = visit(request, key, gm=True).table
    plan, openings = table.get(Plan, plan_id), dict(combat_of(table).openings)
    if plan is None:
        raise Http404
    asked = request.GET.get("opening", "")
    opening = asked if asked in openings else next(iter(openings))
    context = {
        "name": plan.name,
        "address": request.path,
        "openings": openings,
        "opening": opening,
        "refusal": "",
    }
    try:
        context |= _played(setup_of(table, plan, opening))
    except Refusal as refusal:
        context["refusal"] = refusal.reason
    return render(request, "combat/forecast.html", context)
