"""The editor of a report: saving it, and what helps to write it."""

from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted
from campaigns.journal import editions, hints, illustrations, memories, pages, reports, surroundings
from campaigns.journal.digest import revising
from campaigns.journal.forms import EditorForm, ReportForm
from campaigns.journal.models import Note, Report
from campaigns.journal.views.reports import numbered_report, reader_of
from campaigns.journal.writing import placing
from campaigns.journal.writing.markup import as_html
from campaigns.models import Campaign
from campaigns.table import access
from campaigns.table.changing import changing
from campaigns.table.forms import refuse
from campaigns.table.long_work import giving_way
from campaigns.table.state import THE_WARDEN, TableState


def _following_the_text(campaign: Campaign, report: Report) -> dict[str, Any]:
    """The context of the parts that each autosave draws again."""
    found = hints.of(campaign, report)
    return {
        "preview": _preview(campaign, report, found),
        "hints": found,
        "memories": [(memory, memories.reference(memory)) for memory in report.session.memories.all()],
    }


def _preview(campaign: Campaign, report: Report, found: hints.Hints) -> str:
    def offered(offer: hints.Offer) -> str:
        return render_to_string("journal/offer.html", {"offer": offer, "campaign_id": campaign.id})

    warden = illustrations.for_member(reader_of(campaign, report, secrets=True), campaign, report.text)
    player = replace(warden, page_index=pages.page_index(campaign, secrets=False), secrets=False)
    context = {
        "edition": editions.preview(report, report.text),
        "wardens": hints.marked(report.text, warden, found, offered),
        "readers": as_html(report.text, player),
    }
    return render_to_string("journal/preview.html", context)


def _state(report: Report) -> str:
    if not report.published:
        return "Not published yet."
    return "Published as it stands." if reports.is_current(report) else "Readers have an earlier version."


def _save(report: Report, form: ReportForm, *, overwrite: bool = False) -> None:
    data = form.cleaned_data
    version = (data["replaces"] or report.version) if overwrite else data["version"]
    words = data["title"], data["warning"], data["text"]
    reports.edit(report, version, *words, tab=data["tab"], edits=data["edits"] or 0)


@never_cache
@giving_way()
def edit(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    report = numbered_report(campaign, number)
    initial = model_to_dict(report, ReportForm.base_fields) | {"number": number}
    form = EditorForm(request.POST or None, initial=initial)
    outdated = False
    if form.is_valid():
        try:
            with revising(campaign.id) as state:
                return _act(request, state, numbered_report(campaign, number), form)
        except reports.Outdated:
            outdated, report = True, numbered_report(campaign, number)
        except Refused as refusal:
            refuse(form, refusal)
    state = TableState(campaign.id)
    context = {
        "campaign": campaign,
        "viewer": THE_WARDEN,
        "report": report,
        "form": form,
        "outdated": outdated,
        "may_renumber": reports.may_renumber(report),
        "behind": reports.compare(state, report),
        "exposed": reports.exposed(state, report),
        **_following_the_text(campaign, report),
        "state": _state(report),
        "pictures": illustrations.choices(campaign, report.session),
    }
    return render(request, "journal/editor.html", context, status=409 if outdated else 200)


def _act(request: HttpRequest, state: TableState, report: Report, form: ReportForm) -> HttpResponse:
    action = request.POST.get("action")
    _save(report, form, overwrite=action == "overwrite")
    if (number := 1 if action == "make first" else form.cleaned_data["number"]) is not None:
        reports.renumber(state, report, number)
    place = state.campaign.id, report.session.number
    if action == "publish":
        if reports.exposed(state, report):
            return redirect("report-publish", *place)
        reports.publish(state, report)
        return redirect("report", *place)
    if action == "withdraw":
        reports.withdraw(report)
    elif action == "redraft":
        result = reports.bring_up_to_date(state, report)
        messages.success(
            request, f"Redrafted, with {counted(result.changes, 'change')}. Your own words stand."
        )
    elif "picture" in request.POST:
        _put_in_picture(state.campaign, report, request.POST["picture"])
    elif "accept" in request.POST or "decline" in request.POST:
        _answer_memory(request, report)
    return redirect("report-edit", *place)


def _put_in_picture(campaign: Campaign, report: Report, key: str) -> None:
    for offer in hints.of(campaign, report).pictures:
        if offer.showing.key == key:
            reports.replace_text(report, placing.put_in(report.text, offer.at, offer.figure))


def _answer_memory(request: HttpRequest, report: Report) -> None:
    """A refusal is only a notice, so that the Warden's own words are still saved."""
    try:
        if "accept" in request.POST:
            messages.success(request, memories.accept(report, request.POST["accept"]))
        else:
            messages.success(request, memories.decline(report, request.POST["decline"]))
    except Refused as refusal:
        messages.error(request, refusal.message)


@never_cache
def around(request: HttpRequest, campaign_id: str, number: int, key: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    note = get_object_or_404(Note, session__campaign=campaign, session__number=number, key=key)
    context = {"campaign": campaign, "happenings": surroundings.around(note)}
    return render(request, "journal/around.html", context)


@require_POST
@giving_way()
def autosave(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    """Answers with the parts of the editor that a save changes, which never include the typed fields."""
    campaign = access.warden_campaign(request.user, campaign_id)
    form = ReportForm(request.POST)
    try:
        with changing(campaign.id):
            report = numbered_report(campaign, number)
            if not form.is_valid():
                raise Refused(" ".join(str(error) for errors in form.errors.values() for error in errors))
            _save(report, form)
    except reports.Outdated as refusal:
        context = {"state": refusal.message, "campaign": campaign, "report": report, "outdated": True}
        return render(request, "journal/autosaved.html", context, status=409)
    except Refused as refusal:
        return render(
            request, "journal/autosaved.html", {"state": f"Not saved. {refusal.message}"}, status=400
        )
    context = {"state": f"Saved. {_state(report)}", "report": report, **_following_the_text(campaign, report)}
    return render(request, "journal/autosaved.html", context)
