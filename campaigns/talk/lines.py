"""What can be done with a line once it is said: mark it read, keep it in the journal, or take it back."""

from django import forms

from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.journal import digest as journal_digest
from campaigns.journal import notes
from campaigns.journal.writing.markup import literal
from campaigns.journal.writing.note_syntax import ParsedNote, Sort
from campaigns.table.records import WARDEN_KEY
from campaigns.table.registry import command
from campaigns.table.state import TableState
from campaigns.talk import reading
from campaigns.talk.models import Message
from campaigns.talk.speaking import changed, mark_read


class LineForm(forms.Form):
    line = forms.CharField()

    def find(self, state: TableState, viewer: Viewer) -> Message:
        # The same words for a whisper between others, so that trying a key tells nothing.
        if message := reading.visible(state.campaign, viewer).filter(key=self.cleaned_data["line"]).first():
            return message
        raise Refused("That line has been taken back.")


class KeepForm(LineForm):
    sort = forms.ChoiceField(choices=[(Sort.NOTE, "Note"), (Sort.QUOTE, "Quote")])


@command("read_whisper", LineForm, players=True)
def read_whisper(state: TableState, viewer: Viewer, form: LineForm) -> None:
    message = form.find(state, viewer)
    mark_read(viewer, [message])
    changed(state, message)


@command("keep_line", KeepForm, players=True)
def keep_line(state: TableState, viewer: Viewer, form: KeepForm) -> str:
    message, sort = form.find(state, viewer), Sort(form.cleaned_data["sort"])
    if message.taken_back_by:
        raise Refused("That line has been taken back.")
    if _is_kept(state, viewer, message):
        return "That line is in the journal already."
    between = " " if sort is Sort.QUOTE else "\n\n"
    words = between.join(map(literal, message.text.splitlines()))
    speaker, secret = literal(message.author_name), bool(message.characters)
    if sort is Sort.QUOTE:
        words = f"“{_unquoted(words)}” — {speaker}"
    elif message.author != WARDEN_KEY:
        words = f"{speaker}: {words}"
    note = notes.add_verbatim(state, viewer, ParsedNote(words, sort, secret), message.at)
    message.notes = f"{message.notes} {note.key}".strip()
    message.save(update_fields=["notes"])
    journal_digest.refresh(state.campaign)
    return f"Kept in the journal as a {'secret ' if secret else ''}{sort}."


@command("take_back_line", LineForm, players=True)
def take_back_line(state: TableState, viewer: Viewer, form: LineForm) -> str:
    """Hides the line from everyone else. Only a reader's latest can be put back, and the rest are deleted."""
    message = form.find(state, viewer)
    if not (viewer.is_warden or viewer.plays(message.author)):
        raise Refused("Only whoever said a line, or the Warden, can take it back.")
    message.taken_back_by = WARDEN_KEY if viewer.is_warden else message.author
    state.campaign.messages.filter(taken_back_by=message.taken_back_by).exclude(pk=message.pk).delete()
    message.save(update_fields=["taken_back_by"])
    changed(state, message)
    return "A note that was kept from it is still in the journal." if _is_kept(state, viewer, message) else ""


@command("put_back_line", LineForm, players=True)
def put_back_line(state: TableState, viewer: Viewer, form: LineForm) -> None:
    message = form.find(state, viewer)
    message.taken_back_by = ""
    message.save(update_fields=["taken_back_by"])
    changed(state, message)


def _is_kept(state: TableState, viewer: Viewer, message: Message) -> bool:
    """Judged by the notes that this viewer may read, so that it tells of nobody's secret note."""
    return notes.visible(state.campaign, viewer).filter(key__in=message.notes.split()).exists()


def _unquoted(text: str) -> str:
    """The text without quotation marks round it, and with single ones in place of those inside."""
    if text[0] in '"“' and text[-1] in '"”' and not set(text[1:-1]) & set('"“”'):
        return text[1:-1]
    return text.translate(str.maketrans('"“”', "'‘’"))
