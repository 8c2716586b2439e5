"""Keeping images, and serving them to those who may see them."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, Sum, TextField
from django.db.models.functions import Cast, Length
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from blackletter.housekeeping import daily
from blackletter.rules.outcome import Refusal
from blackletter.rules.things import Figure, Thing
from campaigns.access import admit_screen, visit
from campaigns.bin import oldest_kept
from campaigns.journal.encoding import reencoded
from campaigns.journal.notes import Note
from campaigns.models import Image, Piece
from campaigns.pipeline.play import Play
from campaigns.state.table import Table
from campaigns.state.viewers import SCREEN, Viewer

MOST_BYTES_IN_A_CAMPAIGN = 40 * 2**20
PLATE_SIDE = 1800  # pixels, for the largest pictures that are kept


def keep_upload(play: Play, longest_side: int) -> str:
    """Store the form's `image`, and give its key."""
    upload = play.files.get("image")
    if upload is None:
        raise Refusal("no_image", "Choose a picture first.")
    return keep_image(play, reencoded(upload, upload.size or 0, longest_side))


def keep_image(play: Play, data: bytes) -> str:
    used = Image.objects.filter(campaign_id=play.table.id).aggregate(used=Sum(Length("data"), default=0))
    if used["used"] + len(data) > MOST_BYTES_IN_A_CAMPAIGN:
        raise Refusal("images_full", "This campaign's 40 MB for pictures are used up.")
    return Image.objects.create(campaign_id=play.table.id, data=data).key


def images_in(things: Iterable[Thing]) -> set[str]:
    keys = set()
    for thing in things:
        if isinstance(thing, Figure) and thing.portrait:
            keys.add(thing.portrait)
        elif isinstance(thing, Note):
            keys.update(plate.id for plate in thing.plates)
    return keys


@require_safe
def show_image(request: HttpRequest, key: str, image: str, page: str = "") -> HttpResponse:
    found = visit(request, key)
    return _served(found.table, found.viewer, image)


@require_safe
def show_screen_image(request: HttpRequest, token: str, image: str) -> HttpResponse:
    return _served(admit_screen(token), SCREEN, image)


def _served(table: Table, viewer: Viewer, key: str) -> HttpResponse:
    things = table.all(Figure) if viewer is SCREEN else table.all(Thing)
    if key not in images_in(thing for thing in things if table.shows(viewer, thing)):
        raise Http404
    data = bytes(get_object_or_404(Image, campaign_id=table.id, key=key).data)
    return HttpResponse(data, content_type="image/webp", headers={"Cache-Control": "private, max-age=3600"})


@daily
def clear_unused_images() -> None:
    """Things in the bin still count as using theirs."""
    pieces = Piece.objects.filter(campaign=OuterRef("campaign")).annotate(text=Cast("document", TextField()))
    Image.objects.filter(
        ~Exists(pieces.filter(text__contains=OuterRef("key"))), created_at__lt=oldest_kept()
    ).delete()
