"""Sheets and cards on paper: who may print what, and the pages that lead there."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackletter.rules.things import Figure
from campaigns.access import visit
from campaigns.archive.views import KEEPSAKES
from campaigns.games import GAMES
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.wording import templates
from characters.figures import Role, role
from characters.sheets import FIGURE_MENU

BLANK = "blank"
GROUPS = {"party": Role.CHARACTER, "retainers": Role.FOLLOWER, "foes": Role.NPC}


@dataclass(frozen=True, kw_only=True)
class Press:
    """How a game prints. Its template also gets `rules`, and prints a blank when `blank` is true."""

    template: str
    noun: str  # what a character is written on
    foes: str
    lay_out: Callable[[View, list[Figure]], Mapping[str, Any]]  # takes the viewer's secrets out


PRESSES: dict[str, Press] = {}


def register_press(slug: str, press: Press) -> None:
    PRESSES[slug] = press


def may_print(view: View, figure: Figure) -> bool:
    return view.gm or (view.controls(figure) and role(figure) is not Role.NPC)


def _group(view: View, name: str) -> list[Figure]:
    living = (figure for figure in view.table.all(Figure) if not figure.dead)
    return [figure for figure in living if role(figure) is GROUPS[name] and may_print(view, figure)]


def _printed(request: HttpRequest, slug: str, title: str, **context: Any) -> HttpResponse:
    template = templates().get_template(PRESSES[slug].template)
    plain = request.GET.get("paper") == "plain"
    return HttpResponse(template.render(title=title, plain_paper=plain, **context))


@never_cache
@require_safe
def print_figures(request: HttpRequest, key: str, what: str) -> HttpResponse:
    """`what` is a figure's id, one of the GROUPS, or BLANK for a blank with this table's house rules."""
    found = visit(request, key)
    table, view = found.table, View(found.table, found.viewer, {})
    one = table.get(Figure, what)
    figures = _group(view, what) if what in GROUPS else [one] if one and may_print(view, one) else []
    if not figures and what != BLANK:
        raise Http404
    return _printed(
        request,
        table.slug,
        figures[0].name if len(figures) == 1 else table.name,
        blank=not figures,
        rules=table.one(table.game.house_rules),
        back=f"{table.url}keep/",
        **PRESSES[table.slug].lay_out(view, figures),
    )


@require_safe
def print_blank(request: HttpRequest, slug: str) -> HttpResponse:
    if slug not in PRESSES:
        raise Http404
    game = GAMES[slug]
    return _printed(request, slug, game.name, blank=True, rules=game.house_rules(), back=f"/rules/{slug}/")


@FIGURE_MENU.add(order=40)
def print_entry(view: View, figure: Figure) -> Iterator[Panel]:
    if may_print(view, figure):
        yield Panel(f"print-{figure.id}", "print/entry.html", address=f"{view.table.url}print/{figure.id}")


@KEEPSAKES.add(order=10)
def things_to_print(view: View) -> Iterator[Panel]:
    press = PRESSES[view.table.slug]
    yield Panel(
        "printable",
        "print/choices.html",
        url=view.table.url,
        game=view.table.slug,
        noun=press.noun,
        foes=press.foes,
        groups={name: [figure.ref for figure in _group(view, name)] for name in GROUPS},
    )
