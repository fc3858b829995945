"""Who may read which messages, and a message as one viewer sees it."""

from collections.abc import Iterator
from datetime import datetime
from html import escape

from django.db.models import Q, QuerySet
from msgspec import Struct

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.words import listed
from campaigns.journal.plugins import Happening
from campaigns.models import Campaign
from campaigns.table.panels.log import microseconds
from campaigns.table.plugins import Remark
from campaigns.table.records import WARDEN_KEY
from campaigns.table.state import TableState
from campaigns.talk.models import Message


class Said(Struct, frozen=True, array_like=True):
    """A message as plain data, for the digest."""

    key: str
    at: int  # microseconds
    author: str
    author_name: str
    text: str
    characters: tuple[str, ...]
    unread_by: tuple[str, ...]
    taken_back_by: str

    @property
    def readers(self) -> tuple[str, ...]:
        """The only ones who may see it, or nothing if everyone may."""
        if self.taken_back_by:
            return (self.taken_back_by,)
        return (WARDEN_KEY, *self.characters) if self.characters else ()


class TalkLine(Struct, frozen=True):
    """A message as one viewer sees it."""

    key: str
    at: int
    speaker: str
    text: str
    narration: bool
    own: bool
    to: str  # whom a whisper is for, in words
    reply_to: str  # the ids of those in on a whisper from someone else
    unread: bool
    may_take_back: bool
    taken_back: bool


def as_said(message: Message) -> Said:
    return Said(
        message.key,
        microseconds(message.at),
        message.author,
        message.author_name,
        message.text,
        tuple(message.characters.split()),
        tuple(message.unread_by.split()),
        message.taken_back_by,
    )


def readers_of(viewer: Viewer) -> tuple[str, ...]:
    return (WARDEN_KEY,) if viewer.is_warden else viewer.characters


def is_among(viewer: Viewer, readers: tuple[str, ...]) -> bool:
    return WARDEN_KEY in readers if viewer.is_warden else viewer.plays(*readers)


def visible(campaign: Campaign, viewer: Viewer) -> QuerySet[Message]:
    """What this viewer may read, with what they took back themselves."""
    found = Message.objects.filter(campaign=campaign, taken_back_by__in=("", *readers_of(viewer)))
    if viewer.is_warden:
        return found
    heard = Q(characters="")
    for id in viewer.characters:
        heard |= Q(characters=id) | Q(characters__contains=f" {id} ")
        heard |= Q(characters__startswith=f"{id} ") | Q(characters__endswith=f" {id}")
    return found.filter(heard)


def name_of(state: TableState, id: str) -> str:
    character = state.board.find(id, Creature)
    return character.name if character else "someone who has left"


def line_for(state: TableState, viewer: Viewer, said: Said) -> TalkLine:
    return TalkLine(
        said.key,
        said.at,
        said.author_name,
        said.text,
        narration=said.author == WARDEN_KEY,
        own=is_among(viewer, (said.author,)),
        to=_hearers(state, viewer, said),
        reply_to="" if is_among(viewer, (said.author,)) else " ".join(said.characters),
        unread=not said.taken_back_by and is_among(viewer, said.unread_by),
        may_take_back=viewer.is_warden or viewer.plays(said.author),
        taken_back=bool(said.taken_back_by),
    )


def _hearers(state: TableState, viewer: Viewer, said: Said) -> str:
    if not said.characters:
        return ""

    def word(reader: str) -> str:
        if readers_of(viewer) == (reader,):
            return "you"
        return "the Warden" if reader == WARDEN_KEY else name_of(state, reader)

    words = [word(reader) for reader in (WARDEN_KEY, *said.characters) if reader != said.author]
    return listed(sorted(words, key=lambda word: word != "you"))


def said_by_others(campaign: Campaign, viewer: Viewer, after: datetime) -> Iterator[Remark]:
    found = visible(campaign, viewer).filter(at__gt=after, taken_back_by="")
    for message in found.exclude(author__in=readers_of(viewer)).order_by("at", "id").iterator():
        whispered = bool(message.characters)
        by = f"{message.author_name} whispers" if whispered else message.author_name
        html = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in message.text.splitlines())
        yield Remark(message.at, by, html, whispered, message.key, tuple(message.notes.split()))


def said_between(campaign: Campaign, start: datetime, end: datetime) -> Iterator[Happening]:
    for message in campaign.messages.filter(at__range=(start, end), taken_back_by="", notes=""):
        yield Happening(message.at, message.author_name, message.text, bool(message.characters))


def whisperers(state: TableState) -> set[str]:
    """The characters who are in on any whisper, or who can still read a line that they took back."""
    rows = state.campaign.messages.values_list("characters", "taken_back_by").distinct()
    return {id for row in rows for ids in row for id in ids.split()}
