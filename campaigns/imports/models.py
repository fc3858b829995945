from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.tokens import new_id


class Draft(models.Model):
    """A preview that is being corrected. It is no part of the game, and is deleted once added or stale."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="drafts")
    preview = models.TextField()  # a previews.Preview
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.id
