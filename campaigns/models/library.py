"""A campaign's own items, spells, foes and tables, and the list that its GM is bringing in."""

from django.db import models

from blackletter.rules.things import new_id
from campaigns.models.tables import Campaign


class LibraryEntry(models.Model):
    """Not a piece: there may be thousands, and no page of the table needs them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="library", db_index=False)
    key = models.CharField(max_length=64, default=new_id)
    shelf = models.CharField(max_length=32)
    secret = models.BooleanField(default=False)
    format = models.PositiveSmallIntegerField()
    document = models.JSONField()
    # Both without case or accents.
    sort_name = models.TextField()
    words = models.TextField()
    deleted_at = models.DateTimeField(null=True)
    # A row of an import that is yet to be accepted has its line in the list. Deleted, it is left out.
    draft_line = models.PositiveIntegerField(null=True)
    doubts = models.JSONField(default=list)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["campaign", "shelf", "key"], name="entry_key_is_unique")
        ]


class ListImport(models.Model):
    """The source is kept so that it can be read again as something else."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="list_import")
    source = models.BinaryField()
    shelf = models.CharField(max_length=32)
    title = models.TextField()
    sheet = models.TextField()
    sheets = models.JSONField(default=list)
    doubts = models.JSONField(default=list)
    skipped = models.JSONField(default=list)
