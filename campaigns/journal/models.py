"""What the campaign remembers beside the board and the log. None of it is a step, so Undo leaves it alone."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.core.exceptions import ValidationError
from django.db import models
from django.urls import reverse
from django.utils import timezone

from campaigns.engine import limits
from campaigns.journal.writing.links import Entry, Kind, fold
from campaigns.journal.writing.note_syntax import ParsedNote, Sort
from campaigns.journal.writing.parts import Part, assemble
from campaigns.journal.writing.record import SessionSummary
from campaigns.journal.writing.sources import Sentence, after_redraft
from campaigns.models import Campaign
from campaigns.tokens import new_id

TAB_LENGTH = 32
WARNING_LENGTH = 200
OUTCOME_LENGTH = 200


class Session(models.Model):
    """An evening of play. Its log is the lines after the end of the session before, up to its own end."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="sessions", db_index=False)
    number = models.PositiveIntegerField()
    played_on = models.DateField(null=True, blank=True)
    ended = models.DateTimeField(null=True, blank=True)
    stored_standing = models.TextField(default="{}")  # see `summary`

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="one_session_a_number"),
            models.UniqueConstraint(
                fields=["campaign"], condition=models.Q(ended=None), name="one_open_session"
            ),
        ]

    def __str__(self) -> str:
        return f"Session {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("session", args=[self.campaign_id, self.number])

    @property
    def summary(self) -> SessionSummary:
        """How things stood at its end. Until then, only what the Warden has set by hand."""
        return msgspec.json.decode(self.stored_standing, type=SessionSummary)

    @summary.setter
    def summary(self, summary: SessionSummary) -> None:
        self.stored_standing = msgspec.json.encode(summary).decode()

    def clean(self) -> None:
        _must_decode(self.stored_standing, SessionSummary)


class NameKeyField(models.TextField):  # type: ignore[type-arg]
    """Follows its page's name, in `bulk_create` too."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return name_key(model_instance.name)


def name_key(name: str) -> str:
    """What a name is looked up by. It is cut short, as folding can make a name too long for an index."""
    return fold(name)[: limits.NAME]


class Page(models.Model):
    """A person, a place, an item, a piece of lore or a thread."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pages", db_index=False)
    key = models.SlugField(max_length=32, default=new_id, db_index=False)
    kind = models.CharField(max_length=16, choices=[(kind.value, kind.title()) for kind in Kind])
    name = models.CharField(max_length=limits.NAME)
    name_key = NameKeyField(default="", blank=True, editable=False)
    former_names = models.TextField(blank=True)  # one to a line
    former_keys = models.TextField(blank=True)  # of pages merged into this one, with spaces between
    secret = models.BooleanField(default=False)
    within = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="contents")
    believed = models.TextField(blank=True, max_length=limits.NOTE)
    truth = models.TextField(blank=True, max_length=limits.NOTE)
    opened_in = models.ForeignKey(Session, models.SET_NULL, null=True, blank=True, related_name="+")
    closed_in = models.ForeignKey(Session, models.SET_NULL, null=True, blank=True, related_name="+")
    outcome = models.CharField(max_length=OUTCOME_LENGTH, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["campaign", "key"], name="one_page_a_key")]
        indexes = [
            models.Index(fields=["campaign", "name_key"], name="pages_by_name"),
            models.Index(fields=["campaign", "kind", "closed_in"], name="pages_of_a_kind"),
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("journal-page", args=[self.campaign_id, self.key])

    def is_linked_from(self, text: str) -> bool:
        return self.entry.is_linked_from(text)

    def is_named_in(self, data: Mapping[str, Any]) -> bool:
        """Whether this data, of a line of the log, refers to the page."""
        places = (data[key] for key in ("place", "origin", "destination") if data.get(key))
        return any(key in self.keys for key in data.get("pages", ())) or any(
            map(self.entry.is_called, places)
        )

    @property
    def keys(self) -> list[str]:
        """Its own key, and those of the pages merged into it."""
        return [self.key, *self.former_keys.split()]

    @property
    def entry(self) -> Entry:
        return Entry(self.key, self.name, Kind(self.kind), tuple(self.former_names.splitlines()), self.secret)


class Note(models.Model):
    session = models.ForeignKey(Session, models.CASCADE, related_name="notes")
    key = models.SlugField(max_length=32, default=new_id)
    text = models.TextField(max_length=limits.NOTE)
    sort = models.CharField(max_length=16, choices=[(sort.value, sort.title()) for sort in Sort])
    secret = models.BooleanField(default=False)  # if so, only the Warden and its author see it
    hidden_by_author = models.BooleanField(default=False)  # if so, the author may show it again
    author = models.CharField(max_length=64, blank=True)  # a character's id; blank for the Warden
    author_name = models.CharField(max_length=limits.NAME, blank=True)
    at = models.DateTimeField(default=timezone.now)  # orders it in the session; a late note is backdated
    introduced = models.TextField(blank=True)  # keys of the pages that it made or made known

    class Meta:
        ordering = ["at", "id"]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return f"{self.session.get_absolute_url()}#note-{self.key}"

    @property
    def parsed(self) -> ParsedNote:
        return ParsedNote(self.text, Sort(self.sort), self.secret)


class Report(models.Model):
    """The Warden's working copy, and the edition that readers have. Autosave never reaches the edition."""

    session = models.OneToOneField(Session, models.CASCADE, related_name="report")
    title = models.CharField(max_length=limits.NAME, blank=True)
    warning = models.CharField(max_length=WARNING_LENGTH, blank=True)  # what it spoils
    text = models.TextField(blank=True, max_length=limits.REPORT)
    version = models.PositiveIntegerField(default=1)
    # The browser tab that saved this version, and how many edits had been made in that tab.
    saved_tab = models.CharField(max_length=TAB_LENGTH, blank=True, default="")
    saved_edits = models.PositiveIntegerField(default=0)
    stored_parts = models.TextField(default="[]")  # the latest draft, to tell the Warden's edits from
    # The text as last redrafted or published, with the source of each sentence.
    stored_sentences = models.TextField(blank=True)
    edition_title = models.CharField(max_length=limits.NAME, blank=True)
    edition_warning = models.CharField(max_length=WARNING_LENGTH, blank=True)
    edition_text = models.TextField(blank=True)  # without the Warden's passages
    published = models.DateTimeField(null=True, blank=True)
    revised = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.title or str(self.session)

    @property
    def parts(self) -> tuple[Part, ...]:
        return msgspec.json.decode(self.stored_parts, type=tuple[Part, ...])

    @parts.setter
    def parts(self, parts: tuple[Part, ...]) -> None:
        self.stored_parts = msgspec.json.encode(parts).decode()

    @property
    def sentences(self) -> tuple[Sentence, ...]:
        if not self.stored_sentences:
            return after_redraft((), assemble(self.parts), self.parts)
        return msgspec.json.decode(self.stored_sentences, type=tuple[Sentence, ...])

    @sentences.setter
    def sentences(self, sentences: tuple[Sentence, ...]) -> None:
        self.stored_sentences = msgspec.json.encode(sentences).decode()

    def clean(self) -> None:
        _must_decode(self.stored_parts, tuple[Part, ...])
        _must_decode(self.stored_sentences or "[]", tuple[Sentence, ...])


class Memory(models.Model):
    """A line that a player offers for a report. Only they and the Warden read it here."""

    class Status(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"

    session = models.ForeignKey(Session, models.CASCADE, related_name="memories")
    key = models.SlugField(max_length=32, default=new_id, db_index=False)
    author = models.CharField(max_length=64)  # a character's id
    author_name = models.CharField(max_length=limits.NAME)
    text = models.CharField(max_length=limits.MEMORY)
    status = models.CharField(max_length=16, choices=Status, default=Status.WAITING.value)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return self.text

    @property
    def is_waiting(self) -> bool:
        return self.status == self.Status.WAITING


def _must_decode(text: str, shape: type) -> None:
    try:
        msgspec.json.decode(text, type=shape)
    except msgspec.DecodeError as error:
        raise ValidationError(str(error)) from None
