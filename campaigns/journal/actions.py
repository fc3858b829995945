"""The journal's commands at the live table."""

from datetime import datetime

from django import forms
from msgspec.structs import replace

from campaigns.engine.events import WARDEN, Event, Viewer
from campaigns.engine.journal_pieces import Plot
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.journal import digest, notes, pages, records, session_summary, sessions
from campaigns.journal.forms import NoteForm, ThreadForm
from campaigns.journal.models import Page, Session
from campaigns.journal.page_tracking import PageTracker
from campaigns.journal.writing.note_syntax import ParsedNote, Sort, says_more
from campaigns.party.rules.clock import move_to
from campaigns.table.registry import command
from campaigns.table.state import TableState


class SignedNoteForm(NoteForm):
    by = forms.CharField(required=False)  # which of a phone's characters writes it


@command("note", SignedNoteForm, players=True)
def take_note(state: TableState, viewer: Viewer, form: SignedNoteForm) -> str:
    by = form.cleaned_data["by"]
    # A viewer's first character signs.
    viewer = replace(viewer, characters=tuple(sorted(viewer.characters, key=lambda id: id != by)))
    try:
        notice = add_note(state, viewer, form.parsed_note())
    except Refused as refusal:  # shown beside the text, even if it is about a page's name
        raise Refused(refusal.message, "text") from None
    digest.refresh(state.campaign)
    return notice


def add_note(state: TableState, viewer: Viewer, parsed: ParsedNote) -> str:
    """Adds a note to the current session.

    The Warden's open arrival also moves the party. Returns a notice that lists the pages that the party has
    gained.
    """
    moves = parsed.sort is Sort.PLACE and viewer.is_warden and not parsed.secret
    revealed = _arrive(state, parsed.path) if moves else ""
    introduced: list[Page] = []
    if not moves or says_more(parsed.text):
        introduced = notes.add(
            state, viewer, sessions.current(state.campaign), parsed.without_arrival(), state.now
        )
    return f"{revealed} {pages.news(introduced)}".strip()


def _arrive(state: TableState, path: list[str]) -> str:
    """Moves the party to the last place of the path, as a step. Returns a notice of any secret revealed."""
    tracker = PageTracker(state, aside=True)
    place = tracker.place(*path)
    state.step(f"Arrival at {place}", tracker.record_in(move_to(state.board, place)), aside=True)
    return tracker.notice


def add_late_note(
    state: TableState, viewer: Viewer, session: Session, parsed: ParsedNote, at: datetime
) -> str:
    """Adds a note at an earlier time. An arrival with no later one also sets where the session ends."""
    if at == state.now and not session.ended:
        return add_note(state, viewer, parsed)
    notice = pages.news(notes.add(state, viewer, session, parsed, at))
    if parsed.path and not any(moment.place and moment.at > at for moment in records.moments(session)):
        if session.ended:
            place = session_summary.place_path(state.campaign, parsed.path[-1])
            session.summary = replace(session.summary, place=place)
            session.save(update_fields=["stored_standing"])
        else:
            _arrive(state, parsed.path)
    return notice


class ReadForm(forms.Form):
    note = forms.CharField()


@command("read_note", ReadForm)
def read_note(state: TableState, viewer: Viewer, form: ReadForm) -> None:
    notes.mark_read(state.campaign, [form.cleaned_data["note"]])
    digest.refresh(state.campaign)


@command("close_thread", ThreadForm)
def close_thread(state: TableState, viewer: Viewer, form: ThreadForm) -> str:
    thread = pages.thread(state.campaign, form.cleaned_data["thread"])
    pages.settle(thread, closed=True, outcome=form.cleaned_data["outcome"])
    digest.refresh(state.campaign)
    return "The thread is closed. Its page in the journal can open it again."


class PlotForm(forms.Form):
    plot = forms.CharField()


@command("close_plot", PlotForm)
def close_plot(state: TableState, viewer: Viewer, form: PlotForm) -> None:
    plot = state.board.get(form.cleaned_data["plot"], Plot)
    if not plot.closed:
        event = Event(WARDEN, f"Closed: {plot.name}")
        state.step(
            "Closing a secret", Outcome(state.board.put(replace(plot, closed=True)), [event]), aside=True
        )
