"""A session's record: its notes and events in order, who came, and its ending."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import Truncator
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import replace_url
from markupsafe import Markup

from campaigns.accounts.addresses import phone_origin
from campaigns.engine.events import Viewer
from campaigns.engine.refusal import Refused
from campaigns.journal import digest, notes, pages, records, reports, session_summary, sessions
from campaigns.journal.actions import add_late_note
from campaigns.journal.digest import revising
from campaigns.journal.forms import LateNoteForm, SessionForm
from campaigns.journal.models import Note, Report, Session
from campaigns.journal.notes import RenderedNote
from campaigns.journal.unfinished import left_open
from campaigns.models import Campaign
from campaigns.table import access
from campaigns.table.forms import refuse
from campaigns.table.htmx import htmx_of
from campaigns.table.state import THE_WARDEN, TableState

_LAST, _STAY = "last", "stay"


@dataclass(frozen=True)
class Row:
    key: str
    words: str
    secret: bool
    note: RenderedNote | None = None
    scene: str = ""  # the scene that it sums up, for a link to its log


@never_cache
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    sessions.current(campaign)
    written = Report.objects.filter(session__campaign=campaign).defer("text", "edition_text", "stored_parts")
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "sessions": campaign.sessions.reverse(),
        "reports": {report.session_id: report for report in written if viewer.is_warden or report.published},
        "waiting": dict(digest.stored(campaign).memories) if viewer.is_warden else {},
        "origin": phone_origin(request),
    }
    return render(request, "journal/sessions.html", context)


def numbered(campaign: Campaign, number: int) -> Session:
    if not campaign.sessions.exists():
        sessions.current(campaign)
    return get_object_or_404(campaign.sessions, number=number)


def _rows(session: Session, viewer: Viewer) -> list[Row]:
    reader = pages.reader(session.campaign, secrets=viewer.is_warden)
    written = {note.key: note for note in notes.visible(session.campaign, viewer).filter(session=session)}
    rows = []
    for moment in records.moments(session):
        if note := written.get(moment.key):
            rendered = notes.rendered(note, reader)
            rows.append(Row(note.key, Markup(rendered.html).striptags(), note.secret, rendered))
        elif moment.kind and (viewer.is_warden or not moment.secret):
            words = f"“{moment.words}” began." if moment.kind == "scene" else moment.words
            scene = moment.scene if moment.kind == "summary" else ""
            rows.append(Row(moment.key, words, moment.secret, scene=scene))
    return rows


def _places(rows: list[Row]) -> list[tuple[str, str]]:
    return [("", "First"), *((row.key, f"After: {Truncator(row.words).chars(60)}") for row in rows)]


def _new_note_form(data: QueryDict | None, viewer: Viewer, rows: list[Row]) -> LateNoteForm:
    return LateNoteForm(data, [(_LAST, "Last"), *_places(rows)], viewer.is_warden, initial={"after": _LAST})


@never_cache
def session(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    if (
        number in (0, 1)
        and (only := sessions.current(campaign)).number != number
        and not sessions.before(only)
    ):
        return redirect(only)  # the first session may have had either number when the link was made
    found = numbered(campaign, number)
    rows = _rows(found, viewer)
    form = _new_note_form(request.POST or None, viewer, rows)
    if form.is_valid():
        try:
            with revising(campaign.id) as state:
                after = form.cleaned_data["after"] if "after" in form.data else _LAST
                at = records.slot_after(found, after, state.now)
                notice = add_late_note(state, viewer, found, form.parsed_note(), at)
            messages.info(request, notice)
            _remind(request, found, viewer)
            return redirect(found)
        except Refused as refusal:
            refuse(form, refusal)
    return _show(request, viewer, found, rows, form)


def _show(
    request: HttpRequest,
    viewer: Viewer,
    session: Session,
    rows: list[Row],
    note: LateNoteForm | None = None,
    details: SessionForm | None = None,
) -> HttpResponse:
    campaign, earlier = session.campaign, sessions.before(session)
    state = TableState(campaign.id)
    summary = session_summary.of(state, session)
    still_open = left_open(state) if viewer.is_warden and not session.ended else []
    reader = pages.reader(campaign, secrets=viewer.is_warden)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "session": session,
        "summary": summary,
        "previously": digest.recap(earlier, reader) if earlier else "",
        "still_open": [thing.advice for thing in still_open],
        "rows": rows,
        "note_form": note or _new_note_form(None, viewer, rows),
        "form": details or SessionForm(None, session, summary),
        "published": Report.objects.filter(session=session).exclude(published=None).exists(),
        "latest": sessions.before(sessions.current(campaign)) == session,
    }
    return render(request, "journal/session.html", context)


def _remind(request: HttpRequest, session: Session, viewer: Viewer) -> None:
    if not viewer.is_warden:
        return
    report = Report.objects.filter(session=session).exclude(published=None).first()
    if report and reports.exposed(TableState(session.campaign_id), report):
        messages.warning(
            request, "Saved. Readers still have the report as it was: publish it again to hide this."
        )
    elif session.ended:
        messages.info(request, "Saved. The report takes this in when you redraft it.")


@require_POST
def details(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    """Saves who came and when. With `end`, also ends the session and opens its report."""
    access.warden_campaign(request.user, campaign_id)
    with revising(campaign_id) as state:
        found = numbered(state.campaign, number)
        if "end" in request.POST and found.ended:
            return redirect("report-edit", campaign_id, number)
        form = SessionForm(request.POST, found, session_summary.of(state, found))
        if not form.is_valid():
            return _show(request, THE_WARDEN, found, _rows(found, THE_WARDEN), details=form)
        form.save(state.campaign)
        if "end" in request.POST:
            reports.end_session(state, found, form.zone)
            return redirect("report-edit", campaign_id, found.number)
        if not found.ended:
            session_summary.keep_only_marks(state, found)
    _remind(request, found, THE_WARDEN)
    if htmx_of(request) and not found.ended:  # with no page load, nothing else would show it
        messages.success(request, "Saved.")
    if htmx_of(request) and found.number != number:  # the same page has a new address
        page = _show(request, THE_WARDEN, found, _rows(found, THE_WARDEN))
        return replace_url(page, found.get_absolute_url())
    return redirect(found)


@require_POST
def reopen(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    found = numbered(access.warden_campaign(request.user, campaign_id), number)
    try:
        with revising(campaign_id) as state:
            reports.reopen(state, found)
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect(found)


@never_cache
def note(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    found = get_object_or_404(notes.visible(campaign, viewer), key=key)
    if not notes.may_change(found, viewer):
        raise Http404
    rows = _rows(found.session, viewer)
    places = [(_STAY, "Where it is now"), *_places([row for row in rows if row.key != key])]
    initial = {
        "text": notes.words_for(found, viewer),
        "sort": found.sort,
        "secret": found.secret,
        "after": _STAY,
    }
    form = LateNoteForm(request.POST or None, places, viewer.is_warden, initial=initial)
    if notes.must_stay_secret(found, viewer):
        form.keep_secret()
    if form.is_valid():
        try:
            messages.info(request, _change(found, viewer, form))
            _remind(request, found.session, viewer)
            return redirect(found)
        except Refused as refusal:
            refuse(form, refusal)
    return render(
        request, "journal/note.html", {"campaign": campaign, "viewer": viewer, "note": found, "form": form}
    )


def _change(note: Note, viewer: Viewer, form: LateNoteForm) -> str:
    """Returns a notice of the pages that the party has gained by it."""
    with revising(note.session.campaign_id) as state:
        if "delete" in form.data:
            notes.remove(note, viewer)
            return ""
        if form.data.get("after", _STAY) != _STAY:
            note.at = records.slot_after(note.session, form.cleaned_data["after"], state.now)
        return pages.news(notes.change(note, form.parsed_note(), viewer))
