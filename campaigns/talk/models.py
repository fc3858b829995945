"""What is said at the table. None of it is a step or a line of the log, so Undo passes it by."""

from django.db import models
from django.utils import timezone

from campaigns.engine import limits
from campaigns.models import Campaign
from campaigns.tokens import new_id


class Message(models.Model):
    """A line of narration or table talk, or a whisper between the Warden and some characters' players.

    A *reader* is a character's id, or `WARDEN_KEY`. Lists of ids have spaces between.
    """

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="messages", db_index=False)
    key = models.SlugField(max_length=32, default=new_id, db_index=False)  # what pages call it
    author = models.CharField(max_length=64)  # a reader
    author_name = models.CharField(max_length=limits.NAME)
    text = models.TextField()
    characters = models.TextField(blank=True)  # sorted, those in on a whisper; blank if everyone hears it
    unread_by = models.TextField(blank=True)  # readers of a whisper
    taken_back_by = models.CharField(max_length=64, blank=True)  # the one reader who still sees it
    notes = models.TextField(blank=True)  # keys of the notes that were kept from it
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_message_a_key")]
        indexes = [models.Index(fields=["campaign", "at"], name="messages_by_time")]

    def __str__(self) -> str:
        return self.text
