"""Who has asked to be notified, and what is waiting to be sent to them."""

from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from campaigns.table.models import Device


class Audience(models.TextChoices):
    PLAYER = "player"
    WARDEN = "warden"
    DISCORD = "discord"


class Destination(models.Model):
    """One browser's push subscription to a campaign, or the campaign's Discord webhook."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="destinations")
    audience = models.CharField(max_length=16, choices=Audience)
    device = models.OneToOneField(Device, models.CASCADE, null=True, related_name="+")  # a player's browser
    session = models.CharField(max_length=40, blank=True)  # the key of the Warden's sign-in on that browser
    address = models.TextField(blank=True)  # a secret; blank once the service has said that it is gone
    keys = models.JSONField(default=dict)  # the browser's, which pushes are encrypted for
    origin = models.TextField()  # where this server was reached when it was turned on
    told = models.JSONField(default=dict)  # the words of each request that stands, so that it is sent once
    not_before = models.DateTimeField(default=timezone.now)  # while a sender has it, or the service says wait
    failure = models.TextField(blank=True)  # of the latest try

    def __str__(self) -> str:
        return f"{self.audience} of {self.campaign_id}"


class Notification(models.Model):
    """A row of the outbox. It is deleted once it is sent, withdrawn or given up."""

    destination = models.ForeignKey(Destination, models.CASCADE, related_name="outbox")
    key = models.TextField(blank=True)  # of the request that it makes; blank for news
    text = models.TextField()
    path = models.TextField(blank=True)  # the page that it opens, if not the table
    timed = models.BooleanField(default=False)  # the table's deadline is sent with it
    due = models.DateTimeField(db_index=True)
    expires = models.DateTimeField()
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text


class SigningKey(models.Model):
    """The server's one VAPID key. Subscriptions are tied to it, so it is stored and backed up with them."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The key that signs pushes"
