"""The log, and the record of which submissions have been dealt with."""

from django.contrib.postgres.fields import ArrayField
from django.contrib.postgres.indexes import GinIndex
from django.contrib.postgres.search import SearchVectorField
from django.db import models
from django.db.models.functions import Now

from blackletter.rules.things import new_id
from campaigns.models.tables import Campaign, Seat


class Standing(models.TextChoices):
    FIXED = "fixed"  # outside undo
    DONE = "done"
    UNDONE = "undone"  # redo can bring it back
    DROPPED = "dropped"  # undone for good


class Event(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="events", db_index=False)
    # Never sent to a browser: a gap in the numbers would betray a secret.
    number = models.BigIntegerField()
    key = models.CharField(max_length=32, default=new_id)
    seat = models.ForeignKey(Seat, models.SET_NULL, null=True, related_name="events")
    actor = models.CharField(max_length=80, default="")
    session = models.PositiveIntegerField(default=0)
    facts = models.JSONField()
    audience = ArrayField(models.TextField())
    search = SearchVectorField(default="")
    standing = models.CharField(max_length=8, choices=Standing, default=Standing.FIXED)
    undone_by = models.CharField(max_length=80, default="")
    changes = models.JSONField(default=list)
    touched = ArrayField(models.TextField(), default=list)
    rolled = models.BooleanField(default=False)
    real_dice = models.BooleanField(default=False)
    reveals = models.BooleanField(default=False)
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="events_have_one_order"),
            models.UniqueConstraint(fields=["campaign", "key"], name="event_key_is_unique"),
        ]
        indexes = [
            GinIndex(fields=["search"], name="event_search"),
            models.Index(fields=["campaign", "session", "number"], name="event_session"),
            models.Index(
                fields=["campaign", "standing", "number"],
                condition=models.Q(standing__in=["done", "undone"]),
                name="event_undo_stack",
            ),
        ]


class Submission(models.Model):
    """A browser keeps this token across retries, so an action that arrives twice is done once."""

    pk = models.CompositePrimaryKey("campaign", "token")
    campaign = models.ForeignKey(Campaign, models.CASCADE, db_index=False)
    token = models.CharField(max_length=64)
    created_at = models.DateTimeField(db_default=Now())
