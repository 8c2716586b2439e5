"""The two doors into the pipeline: an action from a browser, and a change from other code."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.shortcuts import get_object_or_404

from campaigns.models import Campaign
from campaigns.pipeline.actions import open_to
from campaigns.pipeline.play import Form, Play
from campaigns.pipeline.real_dice import attempt
from campaigns.pipeline.saving import save
from campaigns.state.loading import load
from campaigns.state.table import Table


def perform(play: Play, name: str, form: Form, submission: str) -> Table:
    """Call it in a transaction that holds the campaign's lock. A refusal rolls all of it back."""
    attempt(play, open_to(play, name), form)
    return save(play, submission)


@contextmanager
def changing(campaign_id: int, seat_id: int | None = None) -> Iterator[Play]:
    """For what is not an action, such as joining or filling a sample. It is outside undo unless
    you set `play.undoable`, and rows changed through the ORM inside it reach every screen."""
    with transaction.atomic():
        get_object_or_404(Campaign.objects.select_for_update(no_key=True).only("id"), id=campaign_id)
        table = load(campaign_id)
        play = Play(table, table.seats[seat_id] if seat_id else None)
        play.rows_changed = play.roller.automatic = True
        yield play
        save(play)
