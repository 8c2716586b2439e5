from django.db import models
from django.db.models.functions import Now

from blackletter.rules.things import new_id
from campaigns.models.tables import Campaign


class Image(models.Model):
    """A WebP of our own encoding. Whoever can see a thing that shows it can fetch it."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="images", db_index=False)
    key = models.CharField(max_length=32, default=new_id)
    data = models.BinaryField()
    created_at = models.DateTimeField(db_default=Now())

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="image_key_is_unique")]
