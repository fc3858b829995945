from django.db import models

from campaigns.engine import limits
from campaigns.models import Campaign
from campaigns.tokens import new_id


class Beast(models.Model):
    """An entry in a campaign's bestiary. A fight takes copies, so editing it changes none."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="beasts")
    name = models.CharField(max_length=limits.NAME)
    kind = models.CharField(max_length=32)  # the tag of its sheet, since a campaign can change its game
    sheet = models.TextField()  # a board of one creature, or of as many as usually come together

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name
