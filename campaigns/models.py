import uuid

import msgspec
from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.engine import limits
from campaigns.engine.house_rules import HouseRules
from campaigns.tokens import new_code, new_id, new_token


class Theme(models.TextChoices):
    TERMINAL = "terminal", "Ship's terminal"
    FOLK = "folk", "Folk tale"


class MissingSlip(models.TextChoices):
    NOTHING = "nothing", "Nothing"
    SAME = "same", "The same again"


class Pace(models.TextChoices):
    DRAMATIC = "dramatic", "Dramatic"
    BY_BEAT = "by_beat", "Beat by beat"
    AT_ONCE = "at_once", "At once"


class WholeCampaigns(models.Manager["Campaign"]):
    """Leaves out those that are half restored or half deleted, so that no page, job or list finds one."""

    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(sweep_after=None)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    uuid = models.UUIDField(default=uuid.uuid4, editable=False)  # the same on every server it is restored to
    warden = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="campaigns")
    name = models.CharField(max_length=limits.NAME)
    system = models.CharField(max_length=32, default="mothership")
    game_title = models.CharField(max_length=limits.NAME, blank=True)  # the table's own, for a mix of games
    theme = models.CharField(max_length=32, choices=Theme, default=Theme.TERMINAL)
    house_rules = models.JSONField(default=dict, blank=True)
    review_first = models.BooleanField(default=False)  # the Warden sees each result before the table does
    auto_reveal = models.BooleanField(default=False)  # slips are revealed shortly after the last is down
    pace = models.CharField(max_length=16, choices=Pace, default=Pace.DRAMATIC)  # of a reveal
    by_post = models.BooleanField(default=False)  # sealed stages have deadlines, and the server reveals them
    deadline_hours = models.PositiveIntegerField(default=48)  # by post, a stage's usual length
    missing_slip = models.CharField(max_length=16, choices=MissingSlip, default=MissingSlip.NOTHING)
    locked = models.BooleanField(default=False)  # nobody new can join without the Warden's approval
    join_token = models.CharField(max_length=32, unique=True, default=new_token)
    join_code = models.CharField(max_length=16, unique=True, default=new_code)
    screen_token = models.CharField(max_length=32, unique=True, default=new_token)
    report_token = models.CharField(max_length=32, unique=True, default=new_token)
    # A cache for each app's panels, by app, so that a push needs no query. It can all be worked out again.
    digests = models.JSONField(default=dict, blank=True)
    created = models.DateTimeField(default=timezone.now)
    # Set while it is being restored or deleted. After this time, whatever there is of it is cleared away.
    sweep_after = models.DateTimeField(null=True, editable=False)

    objects = WholeCampaigns()
    whole_or_not = models.Manager["Campaign"]()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("console", args=[self.id])

    def keep_digest(self, name: str, digest: object) -> None:
        """Stores an app's digest. Call it under the table's lock."""
        self.digests[name] = digest
        self.save(update_fields=["digests"])

    @property
    def rules(self) -> HouseRules:
        return msgspec.convert(self.house_rules, HouseRules)

    @rules.setter
    def rules(self, rules: HouseRules) -> None:
        self.house_rules = msgspec.json.decode(msgspec.json.encode(rules))
