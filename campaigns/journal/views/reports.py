"""Writing a report, and reading it from inside the campaign."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts.addresses import is_private, phone_origin
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted
from campaigns.journal import blog, editions, illustrations, pages, reports
from campaigns.journal.digest import revising
from campaigns.journal.forms import EditorForm, PublishForm, ReportForm
from campaigns.journal.models import Report
from campaigns.journal.views.public import show_log, show_report
from campaigns.journal.writing import exposures
from campaigns.journal.writing.markup import Reader, as_html, as_text
from campaigns.models import Campaign
from campaigns.pictures import portraits
from campaigns.table import access
from campaigns.table.changing import changing
from campaigns.table.forms import refuse
from campaigns.table.jinja import url
from campaigns.table.state import THE_WARDEN, TableState
from campaigns.tokens import new_token


def _report(campaign: Campaign, number: int) -> Report:
    return get_object_or_404(Report, session__campaign=campaign, session__number=number)


def _reader(campaign: Campaign, report: Report, *, secrets: bool) -> Reader:
    session = report.session
    reader = pages.reader(campaign, secrets=secrets)
    return editions.with_logs(
        reader, session, lambda scene: url("report-log", campaign.id, session.number, scene)
    )


@never_cache
def read(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    report = get_object_or_404(editions.published(campaign), session__number=number)
    return show_report(request, campaign, report, _reader(campaign, report, secrets=False), viewer)


@never_cache
def log(request: HttpRequest, campaign_id: str, number: int, scene: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    return show_log(request, campaign, get_object_or_404(campaign.sessions, number=number), scene, viewer)


def _preview(campaign: Campaign, report: Report) -> str:
    warden = illustrations.for_member(_reader(campaign, report, secrets=True), campaign, report.text)
    player = replace(warden, page_index=pages.page_index(campaign, secrets=False), secrets=False)
    context = {
        "edition": editions.preview(report, report.text),
        "wardens": as_html(report.text, warden),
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
def edit(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    report = _report(campaign, number)
    initial = model_to_dict(report, ReportForm.base_fields) | {"number": number}
    form = EditorForm(request.POST or None, initial=initial)
    outdated = False
    if form.is_valid():
        try:
            with revising(campaign.id) as state:
                return _act(request, state, _report(campaign, number), form)
        except reports.Outdated:
            outdated, report = True, _report(campaign, number)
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
        "preview": _preview(campaign, report),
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
    return redirect("report-edit", *place)


@never_cache
def publish(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    """Asks about each passage that came from something now secret, then publishes."""
    campaign = access.warden_campaign(request.user, campaign_id)
    form = PublishForm(request.POST or None)
    if form.is_valid():
        try:
            with revising(campaign.id) as state:
                report = _report(campaign, number)
                if report.version != form.cleaned_data["version"]:
                    if reports.is_current(report) and not reports.exposed(state, report):
                        return redirect("report", campaign_id, number)  # a second press
                    raise Refused("The report has changed since you were asked. Read it over, then publish.")
                hidden = reports.publish(state, report, shown=request.POST.getlist("show"))
        except Refused as refusal:
            messages.error(request, f"Not published. {refusal.message}")
            return redirect("report-edit", campaign_id, number)
        if hidden:
            messages.success(request, f"Published, with {counted(hidden, 'passage')} kept for you alone.")
        return redirect("report", campaign_id, number)
    report = _report(campaign, number)
    if not (exposed := reports.exposed(TableState(campaign.id), report)):
        return redirect("report-edit", campaign_id, number)
    reader = replace(_reader(campaign, report, secrets=True), page_url=None)
    context = {
        "campaign": campaign,
        "viewer": THE_WARDEN,
        "report": report,
        "exposed": exposed,
        "pictures": portraits.names(campaign),
        "words": partial(as_text, reader=reader),
    }
    return render(request, "journal/publish.html", context)


@require_POST
def autosave(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    """Answers with the parts of the editor that a save changes, which never include the typed fields."""
    campaign = access.warden_campaign(request.user, campaign_id)
    form = ReportForm(request.POST)
    try:
        with changing(campaign.id):
            report = _report(campaign, number)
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
    context = {"state": f"Saved. {_state(report)}", "report": report, "preview": _preview(campaign, report)}
    return render(request, "journal/autosaved.html", context)


@never_cache
def export(request: HttpRequest, campaign_id: str, number: int, ending: str = "") -> HttpResponse:
    """The working copy as readers would have it, for a blog: shown for copying, or as a file."""
    campaign = access.warden_campaign(request.user, campaign_id)
    report = _report(campaign, number)
    exposed = reports.exposed(TableState(campaign.id), report)
    edition = editions.preview(report, exposures.hide(report.text, exposed))
    reader = editions.public_reader(campaign)
    private = is_private(origin := phone_origin(request))
    if report.published and not private:
        reader = editions.with_public_logs(reader, campaign, report.session, origin)
        reader = blog.with_published_pictures(reader, campaign, edition, origin)
    texts = blog.texts(campaign, edition, reader)
    if not ending:
        context = {
            "campaign": campaign,
            "viewer": THE_WARDEN,
            "edition": edition,
            "texts": texts,
            "private": private,
            "pictures": len(blog.with_picture_files(reader, campaign, edition).pictures),
            "linked_pictures": len(reader.pictures),
            "exposed": exposed,
        }
        return render(request, "journal/export.html", context)
    name = slugify(f"{edition.played_on or ''} {edition.full_title}")
    if ending == "zip":
        response = HttpResponse(blog.as_zip(campaign, edition, reader, name), content_type="application/zip")
    elif ending in texts:
        kind = "markdown" if ending == "md" else "html"
        response = HttpResponse(texts[ending], content_type=f"text/{kind}; charset=utf-8")
    else:
        raise Http404
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{ending}") or ""
    return response


@require_POST
def replace_link(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    campaign.report_token = new_token()
    campaign.save(update_fields=["report_token"])
    messages.success(request, "The reports have a new link. The old one, and its feed, show nothing more.")
    return redirect("sessions", campaign_id)
