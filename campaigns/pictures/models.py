"""What the Warden has ready to show. Pictures are rows, so that backups and clusters need nothing more."""

from django.db import models
from django.utils import timezone

from campaigns.engine.limits import NAME
from campaigns.models import Campaign
from campaigns.pictures import limits
from campaigns.tokens import new_id


class WithoutBytes(models.Manager["Picture"]):
    def get_queryset(self) -> models.QuerySet["Picture"]:
        return super().get_queryset().defer("full", "small")


class Picture(models.Model):
    """A picture never changes once it is added, but for its name and caption."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures", db_index=False)
    key = models.SlugField(max_length=32, default=new_id, db_index=False)  # the same in a restored copy
    name = models.CharField(max_length=NAME)  # for the Warden alone, not even as `alt` for anyone else
    caption = models.CharField(max_length=limits.CAPTION_LENGTH, blank=True)  # read by those it is shown to
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)
    small = models.BinaryField()  # WebP, for thumbnails and portraits
    full = models.BinaryField()  # WebP

    objects = WithoutBytes()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_picture_a_key")]

    def __str__(self) -> str:
        return self.name


class Passage(models.Model):
    """Words to show: a letter, an inscription, a ship's log."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="passages", db_index=False)
    key = models.SlugField(max_length=32, default=new_id, db_index=False)
    name = models.CharField(max_length=NAME)  # for the Warden alone
    caption = models.CharField(max_length=limits.CAPTION_LENGTH, blank=True)
    text = models.TextField(max_length=limits.PASSAGE_LENGTH)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_passage_a_key")]

    def __str__(self) -> str:
        return self.name
