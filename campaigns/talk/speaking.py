"""Saying a line to everyone, and whispering one."""

import re
from collections.abc import Iterable
from datetime import timedelta

from django import forms

from campaigns.engine.creatures import Creature
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.journal import actions as journal
from campaigns.journal import digest as journal_digest
from campaigns.journal.writing import passages
from campaigns.journal.writing.links import PageIndex
from campaigns.journal.writing.note_syntax import clean_text, parse_note
from campaigns.table.forms import IdsField
from campaigns.table.plugins import ChangeKind
from campaigns.table.records import WARDEN_KEY
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.talk import digest, reading
from campaigns.talk.models import Message

LENGTH = 2_000
PARAGRAPHS = 20
LINES_A_MINUTE = 30  # from one player
LINES_A_DAY = 2_000

_CHAT_COMMAND = re.compile(r"/(w|whisper|msg|tell|pm|dm|gm|r|reply)\b", re.IGNORECASE)


class SayForm(forms.Form):
    text = forms.CharField(required=False)

    def words(self) -> str:
        """The paragraphs, one to a line."""
        lines = clean_text(self.cleaned_data["text"], LENGTH, "A line").splitlines()
        paragraphs = [" ".join(line.split()) for line in lines if line.strip()]
        if not paragraphs:
            raise Refused("Type something first.", "text")
        if len(paragraphs) > PARAGRAPHS:
            raise Refused(f"A line can have {PARAGRAPHS} paragraphs, and this has {len(paragraphs)}.", "text")
        if _marked_secret(paragraphs[0]) is None and any(map(_looks_private, paragraphs[1:])):
            raise Refused("Not sent, since a later paragraph looks secret. Send that one by itself.", "text")
        return "\n".join(paragraphs)


class WhisperForm(SayForm):
    to = IdsField(required=False)  # a value may hold several ids, with spaces between
    read = IdsField(required=False)  # keys of the unread whispers that the sender's screen showed


@command("say", SayForm, players=True)
def say(state: TableState, viewer: Viewer, form: SayForm) -> str:
    """Anything that looks meant for fewer than everyone goes to the Warden alone, or is refused."""
    text = form.words()
    if _CHAT_COMMAND.match(text):
        raise Refused("Not sent, since everyone would read it. To whisper, choose Whisper.", "text")
    if (secret := _marked_secret(text)) is not None:
        return _keep_secret(state, viewer, text, secret)
    _store(state, _author(state, viewer, viewer.characters), text, [])
    return ""


@command("whisper", WhisperForm, players=True)
def whisper(state: TableState, viewer: Viewer, form: WhisperForm) -> str:
    text = form.words()
    if (secret := _marked_secret(text)) is not None:
        return _keep_secret(state, viewer, text, secret)
    group = sorted({id for ids in form.cleaned_data["to"] for id in ids.split()})
    _check_group(state, viewer, group)
    answered = state.campaign.messages.filter(characters=" ".join(group), key__in=form.cleaned_data["read"])
    mark_read(viewer, answered)
    _store(state, _author(state, viewer, group), text, group)
    return ""


def mark_read(viewer: Viewer, whispers: Iterable[Message]) -> None:
    for message in whispers:
        others = (reader for reader in message.unread_by.split() if reader not in reading.readers_of(viewer))
        message.unread_by = " ".join(others)
        message.save(update_fields=["unread_by"])


def changed(state: TableState, message: Message) -> None:
    """Brings the digest up to date, and has only the panels that can show this message built again."""
    digest.refresh(state.campaign)
    state.change_kind = ChangeKind.WHISPER if message.characters else ChangeKind.TALK


def _marked_secret(text: str) -> str | None:
    """The words after a note's secret mark, or None if there is no mark."""
    try:
        parsed = parse_note(text)
    except Refused:  # nothing but a mark, such as "?"
        return None
    return parsed.text if parsed.secret else None


def _looks_private(paragraph: str) -> bool:
    return bool(_CHAT_COMMAND.match(paragraph)) or _marked_secret(paragraph) is not None


def _keep_secret(state: TableState, viewer: Viewer, typed: str, words: str) -> str:
    if viewer.is_warden:
        journal.add_note(state, viewer, parse_note(typed))
        journal_digest.refresh(state.campaign)
        return "That began with the secret mark, so it is a secret note. Nobody else can read it."
    author = _author(state, viewer, viewer.characters)
    _store(state, author, words, [author])
    return "That began with the secret mark, so it went to the Warden alone."


def _check_group(state: TableState, viewer: Viewer, group: list[str]) -> None:
    if not group:
        raise Refused("Choose who is to read the whisper.", "text")
    if viewer.is_warden:
        if unseated := [id for id in group if not state.seats_of(id)]:
            name = reading.name_of(state, unseated[0])
            raise Refused(f"Not sent: no phone plays {name}. Choose again.", "text")
    elif not all(map(viewer.plays, group)):
        begun = state.campaign.messages.filter(characters=" ".join(group), taken_back_by="")
        if not (viewer.plays(*group) and begun.exists()):
            raise Refused("You can whisper to the Warden, or answer a whisper that was sent to you.", "text")


def _author(state: TableState, viewer: Viewer, among: Iterable[str]) -> str:
    """The Warden, or the first of the player's characters among those."""
    if viewer.is_warden:
        return WARDEN_KEY
    played = [*(character.id for character in state.played_by(viewer)), *viewer.characters]
    return next(id for id in played if id in among)


def _store(state: TableState, author: str, text: str, group: list[str]) -> None:
    is_warden = author == WARDEN_KEY
    if passages.private(text) and (is_warden or group != [author]):
        raise Refused("Not sent, since players would read all of it. Put that part in a secret note.", "text")
    if not is_warden:
        _check_rate(state, author)
    # Whoever shares the author's phone has read it too.
    own = {author, *(id for seat in state.seats_of(author) for id in seat.characters)}
    message = Message.objects.create(
        campaign=state.campaign,
        author=author,
        author_name="The Warden" if is_warden else state.board.get(author, Creature).name,
        text=PageIndex().unlinked(text),
        characters=" ".join(group),
        unread_by=" ".join(id for id in (WARDEN_KEY, *group) if id not in own) if group else "",
        at=state.now,
    )
    changed(state, message)


def _check_rate(state: TableState, author: str) -> None:
    own = state.campaign.messages.filter(author=author)
    if own.filter(at__gt=state.now - timedelta(minutes=1)).count() >= LINES_A_MINUTE:
        raise Refused(f"Slow down: a player can send {LINES_A_MINUTE} lines a minute.", "text")
    if own.filter(at__gt=state.now - timedelta(days=1)).count() >= LINES_A_DAY:
        raise Refused(f"A player can send {LINES_A_DAY:,} lines a day.", "text")
