"""What the table can tell the journal."""

from datetime import datetime

from django import forms
from msgspec.structs import replace

from campaigns.engine.events import WARDEN, Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.journal import digest, notes, pages, records, sessions, standings
from campaigns.journal.forms import NoteForm, ThreadForm
from campaigns.journal.models import Page, Session
from campaigns.journal.pieces import Plot
from campaigns.journal.visits import Visit
from campaigns.journal.writing.jottings import Jotting, Sort, says_more
from campaigns.party.rules.clock import move_to
from campaigns.registry import command
from campaigns.table.live import Live


@command("note", NoteForm, players=True)
def take_note(live: Live, viewer: Viewer, form: NoteForm) -> str:
    try:
        notice = jot(live, viewer, form.jotting())
    except Refused as refusal:  # a bad name is in the text too
        raise Refused(refusal.message, "text") from None
    digest.refresh(live.campaign)
    return notice


def jot(live: Live, viewer: Viewer, jotting: Jotting) -> str:
    """Returns a notice of the pages that the party has gained by it."""
    moves = jotting.sort is Sort.PLACE and viewer.is_warden and not jotting.secret
    revealed = _arrive(live, jotting.path) if moves else ""
    introduced: list[Page] = []
    if not moves or says_more(jotting.text):
        introduced = notes.add(live, viewer, sessions.current(live.campaign), jotting.staying(), live.now)
    return f"{revealed} {pages.news(introduced)}".strip()


def _arrive(live: Live, path: list[str]) -> str:
    visit = Visit(live, aside=True)
    place = visit.place(*path)
    live.step(f"Arrival at {place}", visit.noted(move_to(live.board, place)), aside=True)
    return visit.notice


def jot_late(live: Live, viewer: Viewer, session: Session, jotting: Jotting, at: datetime) -> str:
    """An arrival with none after it is also where the session leaves the party."""
    if at == live.now and not session.ended:
        return jot(live, viewer, jotting)
    notice = pages.news(notes.add(live, viewer, session, jotting, at))
    if jotting.path and not any(one.place and one.at > at for one in records.moments(session)):
        if session.ended:
            place = standings.place_path(live.campaign, jotting.path[-1])
            session.standing = replace(session.standing, place=place)
            session.save(update_fields=["stored_standing"])
        else:
            _arrive(live, jotting.path)
    return notice


@command("close_thread", ThreadForm)
def close_thread(live: Live, viewer: Viewer, form: ThreadForm) -> str:
    thread = pages.thread(live.campaign, form.cleaned_data["thread"])
    pages.settle(thread, closed=True, outcome=form.cleaned_data["outcome"])
    digest.refresh(live.campaign)
    return "The thread is closed. Its page in the journal can open it again."


class PlotForm(forms.Form):
    plot = forms.CharField()


@command("close_plot", PlotForm)
def close_plot(live: Live, viewer: Viewer, form: PlotForm) -> None:
    plot = live.board.get(form.cleaned_data["plot"], Plot)
    if not plot.closed:
        event = Event(WARDEN, f"Closed: {plot.name}")
        live.step(
            "Closing a secret", Outcome(live.board.put(replace(plot, closed=True)), [event]), aside=True
        )
