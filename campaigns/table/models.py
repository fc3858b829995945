"""What the table stores. JSON is kept as text: msgspec reads it into typed values, and order is kept."""

import secrets

import msgspec
from django.db import models
from django.utils import timezone

from campaigns.engine import limits
from campaigns.engine.events import Audience, Event
from campaigns.engine.result_cards import ResultCard
from campaigns.models import Campaign
from campaigns.tokens import new_id


def new_stamp() -> str:
    return secrets.token_hex(12)


class Table(models.Model):
    """The row that every change to a campaign locks first. It also holds what has no model of its own."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="table")
    small_pieces = models.TextField(default="[]")  # those that have no model of their own, such as the clock
    order = models.TextField(default="[]")  # the ids of all the pieces, in roster order
    # Rewritten with any piece, to tell each process that its cached board is stale. Random, because a
    # counter would give the same number again after a rollback.
    stamp = models.CharField(max_length=32, default=new_stamp)
    real_dice = models.JSONField(default=list)  # the characters whose rolls are asked for
    stand_ins = models.JSONField(default=dict)  # the characters and ships that they play, with any orders
    revision = models.BigIntegerField(default=0)  # orders pushes; never sent to a browser
    applied = models.TextField(default="")  # the latest requests' ids, so that a repeat applies once
    due = models.DateTimeField(null=True, db_index=True)  # when the server next acts here by itself
    deadline = models.DateTimeField(null=True)  # by post, when the time is up; none while paused
    deadline_for = models.TextField(default="")  # names the wait that the deadline belongs to
    seconds_left = models.PositiveIntegerField(null=True)  # of a paused deadline
    changed = models.DateTimeField(null=True)  # the time of the latest change: see `table_time`
    changed_by_clock = models.DateTimeField(null=True)  # what the machine's clock showed then

    def __str__(self) -> str:
        return f"Table of {self.campaign_id}"


class Seat(models.Model):
    """One player's place at one table, held by any number of devices."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    key_digest = models.CharField(max_length=64, blank=True, db_index=True)  # blank until a key is made
    characters = models.JSONField(default=list)
    wants = models.CharField(max_length=64, blank=True)  # a character that needs the Warden's approval
    on_console = models.BooleanField(default=False)  # it has no devices, and only the Warden can open it
    removed = models.BooleanField(default=False)
    left_behind = models.JSONField(default=list)  # its characters when it was removed, until handed on
    socket = models.CharField(max_length=100, blank=True)  # one of its open sockets; blank while offline
    left = models.DateTimeField(default=timezone.now)  # when it last connected or disconnected

    def __str__(self) -> str:
        return self.id


class Device(models.Model):
    """A browser that holds a seat. At a new address the same browser is another device."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="devices")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="devices")
    digest = models.CharField(max_length=64)  # of its cookie

    class Meta:
        constraints = [models.UniqueConstraint(fields=["digest", "campaign"], name="one_seat_a_cookie")]

    def __str__(self) -> str:
        return f"A device of {self.seat_id}"


class Round(models.Model):
    """A round's slips and dice. They are stored apart from the steps, so that an undo keeps them."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="rounds", db_index=False)
    key = models.CharField(max_length=200)  # "SCENE:NUMBER"; outside a round, "call:ID" or "after:STEP"
    record = models.TextField()  # a RoundRecord; the only place where a face-down slip is kept

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_round_a_key")]

    def __str__(self) -> str:
        return self.key


class Step(models.Model):
    """One change to the board, with what it takes to undo it."""

    PLAYERS_OWN = "(a player's own)"  # in place of a scene, for what a player did outside any

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="steps", db_index=False)
    key = models.CharField(max_length=32, default=new_id)  # what pages and archives call it
    scene = models.CharField(max_length=200, blank=True)
    round = models.CharField(max_length=200, blank=True)  # the Round whose stage it resolved
    label = models.TextField()
    changes = models.TextField()  # a list of engine.changes.Change
    undoable = models.BooleanField(default=True)  # not once undone, nor if it is itself an undo
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"], name="steps_in_order"),
            models.Index(fields=["campaign", "scene", "id"], name="steps_of_a_scene"),
            models.Index(fields=["campaign", "key"], name="steps_by_key"),
        ]

    def __str__(self) -> str:
        return self.label


class Line(models.Model):
    """An event in the log, in the words it had when it happened."""

    CARD = "card"  # the key of `data` that holds the event's card

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="lines", db_index=False)
    step = models.ForeignKey(Step, models.CASCADE, null=True, related_name="lines")
    scene = models.CharField(max_length=200, blank=True)
    to_warden = models.BooleanField()
    to_table = models.BooleanField()
    to_characters = models.TextField(blank=True)  # ids, with spaces between
    text = models.TextField()
    rule = models.CharField(max_length=100, blank=True)
    tone = models.CharField(max_length=16, blank=True)
    kind = models.CharField(max_length=32, blank=True)
    data = models.JSONField(default=dict)
    twin = models.BooleanField(default=False)  # the Warden's fuller version of a line that the table heard
    undone = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        indexes = [
            models.Index(fields=["campaign", "id"], name="lines_in_order"),
            models.Index(fields=["campaign", "scene", "id"], name="lines_of_a_scene"),
            models.Index(fields=["campaign", "created"], name="lines_by_time"),
            models.Index(fields=["campaign", "kind", "id"], name="lines_of_a_kind"),
        ]

    def __str__(self) -> str:
        return self.text

    @property
    def audience(self) -> Audience:
        return Audience(
            warden=self.to_warden, table=self.to_table, characters=tuple(self.to_characters.split())
        )

    @property
    def event(self) -> Event:
        data = dict(self.data)
        card = msgspec.convert(data.pop(self.CARD, None), ResultCard | None)
        return Event(self.audience, self.text, self.rule, self.tone, self.kind, data, self.twin, card)  # type: ignore[arg-type]


class Plan(models.Model):
    """A scene prepared ahead. Starting it copies its pieces to the board, so it can be played again."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="plans")
    name = models.CharField(max_length=limits.NAME)
    pieces = models.TextField()  # a board: the scene, and the foes as yet without labels
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created", "id"]

    def __str__(self) -> str:
        return self.name


class Bookmark(models.Model):
    """How far a seat, on any of its devices, or the Warden has followed the table."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="bookmarks", db_index=False)
    reader = models.CharField(max_length=32)  # a seat's id, or `WARDEN_KEY`
    seen = models.DateTimeField()  # whatever happened later was missed

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "reader"], name="one_bookmark_a_reader")]

    def __str__(self) -> str:
        return self.reader
