"""What the table can tell the journal."""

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
from campaigns.journal.visits import Visit
from campaigns.journal.writing.note_syntax import Jotting, Sort, says_more
from campaigns.party.rules.clock import move_to
from campaigns.table.registry import command
from campaigns.table.state import TableState


@command("note", NoteForm, players=True)
def take_note(state: TableState, viewer: Viewer, form: NoteForm) -> str:
    try:
        notice = jot(state, viewer, form.jotting())
    except Refused as refusal:  # a bad name is in the text too
        raise Refused(refusal.message, "text") from None
    digest.refresh(state.campaign)
    return notice


def jot(state: TableState, viewer: Viewer, jotting: Jotting) -> str:
    """Returns a notice of the pages that the party has gained by it."""
    moves = jotting.sort is Sort.PLACE and viewer.is_warden and not jotting.secret
    revealed = _arrive(state, jotting.path) if moves else ""
    introduced: list[Page] = []
    if not moves or says_more(jotting.text):
        introduced = notes.add(state, viewer, sessions.current(state.campaign), jotting.staying(), state.now)
    return f"{revealed} {pages.news(introduced)}".strip()


def _arrive(state: TableState, path: list[str]) -> str:
    visit = Visit(state, aside=True)
    place = visit.place(*path)
    state.step(f"Arrival at {place}", visit.noted(move_to(state.board, place)), aside=True)
    return visit.notice


def jot_late(state: TableState, viewer: Viewer, session: Session, jotting: Jotting, at: datetime) -> str:
    """An arrival with none after it is also where the session leaves the party."""
    if at == state.now and not session.ended:
        return jot(state, viewer, jotting)
    notice = pages.news(notes.add(state, viewer, session, jotting, at))
    if jotting.path and not any(one.place and one.at > at for one in records.moments(session)):
        if session.ended:
            place = session_summary.place_path(state.campaign, jotting.path[-1])
            session.standing = replace(session.standing, place=place)
            session.save(update_fields=["stored_standing"])
        else:
            _arrive(state, jotting.path)
    return notice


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
