"""A campaign, the seats at it and the pieces on it."""

import secrets

from django.conf import settings
from django.db import models
from django.db.models.functions import Now

from blackletter.rules.things import new_id


def new_token() -> str:
    return secrets.token_urlsafe(16)


class Campaign(models.Model):
    class Purpose(models.TextChoices):
        GROUP = "group"
        SAMPLE = "sample"
        PRIVATE = "private"  # holds characters that are at no table yet

    key = models.CharField(max_length=32, unique=True, default=new_token)
    name = models.CharField(max_length=80)
    game = models.CharField(max_length=32)
    purpose = models.CharField(max_length=8, choices=Purpose, default=Purpose.GROUP)
    invite = models.CharField(max_length=32, unique=True, default=new_token)
    screen = models.CharField(max_length=32, unique=True, null=True, blank=True)
    # Random, so that no cache can mistake a restored or rolled-back state for one it has seen.
    version = models.CharField(max_length=32, default=new_token)
    changes = models.BigIntegerField(default=0)
    created_at = models.DateTimeField(db_default=Now())
    active_at = models.DateTimeField(db_default=Now())
    deleted_at = models.DateTimeField(null=True)

    def get_absolute_url(self) -> str:
        return f"/t/{self.key}/"


class Seat(models.Model):
    """A place at one table. Characters and log entries belong to it, and it outlasts its user."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=32, default=new_id)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="seats")
    name = models.CharField(max_length=80)
    gm = models.BooleanField(default=False)
    real_dice = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    return_token = models.CharField(max_length=32, unique=True, null=True, blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "key"], name="seat_key_is_unique"),
            models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_for_each_user"),
        ]


class Piece(models.Model):
    """One stored thing: a sheet, a foe, an encounter, an open question."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pieces", db_index=False)
    key = models.CharField(max_length=64)
    kind = models.CharField(max_length=64)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="pieces")
    position = models.BigIntegerField()
    format = models.PositiveSmallIntegerField()
    document = models.JSONField()
    revision = models.CharField(max_length=32, default=new_token)
    deleted_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="piece_key_is_unique")]
