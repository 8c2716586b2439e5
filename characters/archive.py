"""A character as a file: with its followers and portraits, and none of the GM's secrets."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from blackletter.rules.outcome import Refusal, fact
from blackletter.rules.things import Figure, new_id
from campaigns.access import visit
from campaigns.archive.reading import damaged, opened
from campaigns.archive.records import Manifest, ThingRecord
from campaigns.archive.views import KEEPSAKES
from campaigns.archive.writing import download
from campaigns.games import GAMES
from campaigns.journal.images import images_in, keep_image
from campaigns.models import Image
from campaigns.pipeline.actions import action
from campaigns.pipeline.play import Play
from campaigns.screens.panels import Panel
from campaigns.screens.regions import View
from campaigns.state.kinds import FORMAT, kind_of
from characters.figures import Role, picture, retinue, role
from characters.sheets import CREATION, open_sheet

MOST_FIGURES = 50


@never_cache
@require_safe
def export_character(request: HttpRequest, key: str, figure_id: str) -> HttpResponseBase:
    found = visit(request, key)
    table, figure = found.table, found.table.get(Figure, figure_id)
    if figure is None or not table.controls(found.viewer, figure) or role(figure) is not Role.CHARACTER:
        raise Http404
    figures = retinue(table, found.viewer, figure)
    return download(
        Manifest(format=FORMAT, holds="character", game=table.slug, name=figure.name),
        Image.objects.filter(campaign_id=table.id, key__in=images_in(figures)),
        things=[
            ThingRecord(kind=(kind := kind_of(type(each))).name, document=kind.dump(each)) for each in figures
        ],
    )


@action("figure.import")
def import_character(play: Play) -> None:
    with opened(play.files.get("file"), "character") as archive:
        if archive.manifest.game != play.table.slug:
            other = GAMES[archive.manifest.game].name
            raise Refusal("other_game", f"That character is from {other}, and this table plays another game.")
        figures = [thing for _, thing in archive.things(MOST_FIGURES) if isinstance(thing, Figure)]
        if not figures or [role(each) for each in figures] != [Role.CHARACTER] + [Role.FOLLOWER] * len(
            figures[1:]
        ):
            raise damaged("it is not one character and their followers")
        # New ids, so that the same file can be brought in twice.
        renamed = {key: new_id() for figure in figures for key in (figure.id, *_possessions(figure))}
        portraits = images_in(figures)
        renamed |= {key: keep_image(play, data) for key, data in archive.images() if key in portraits}
        arrivals = [_renamed(figure, renamed) for figure in figures]
    play.put(*arrivals, owner=play.seat)
    play.tell(fact("figures.imported", who=arrivals[0].ref))
    open_sheet(play, arrivals[0])


def _possessions(figure: Figure) -> list[str]:
    """The ids of what could change hands, and so meet its own twin."""
    return [each.id for each in getattr(figure, "items", ())]


def _renamed(figure: Figure, renamed: dict[str, str]) -> Figure:
    def within(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: within(part) for name, part in value.items()}
        if isinstance(value, list):
            return [within(part) for part in value]
        return renamed.get(value, value) if isinstance(value, str) else value

    kind = kind_of(type(figure))
    copy = kind.load(within(kind.dump(figure)))
    assert isinstance(copy, Figure)
    return replace(copy, hidden=False, portrait=renamed.get(figure.portrait, ""))


@CREATION.add(order=90)
def from_a_file(view: View) -> Iterator[Panel]:
    yield Panel("from-a-file", "archive/character_upload.html")


@KEEPSAKES.add(order=60)
def character_files(view: View) -> Iterator[Panel]:
    mine = [each for each in view.table.all(Figure) if view.controls(each) and role(each) is Role.CHARACTER]
    if mine:
        yield Panel(
            "character-files",
            "archive/characters.html",
            figures=[(f.ref, picture(f)) for f in mine],
            url=view.table.url,
        )
