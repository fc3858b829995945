"""Publishing and exporting a report, and reading it from inside the campaign."""

from dataclasses import replace
from functools import partial

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts.addresses import is_private, phone_origin
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted
from campaigns.journal import blog, editions, pages, reports
from campaigns.journal.digest import revising
from campaigns.journal.forms import PublishForm
from campaigns.journal.models import Report
from campaigns.journal.views.public import show_log, show_report
from campaigns.journal.writing import exposures
from campaigns.journal.writing.markup import Reader, as_text
from campaigns.models import Campaign
from campaigns.pictures import portraits
from campaigns.table import access
from campaigns.table.jinja import url
from campaigns.table.state import THE_WARDEN, TableState
from campaigns.tokens import new_token


def numbered_report(campaign: Campaign, number: int) -> Report:
    return get_object_or_404(Report, session__campaign=campaign, session__number=number)


def reader_of(campaign: Campaign, report: Report, *, secrets: bool) -> Reader:
    session = report.session
    reader = pages.reader(campaign, secrets=secrets)
    return editions.with_logs(
        reader, session, lambda scene: url("report-log", campaign.id, session.number, scene)
    )


@never_cache
def read(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    report = get_object_or_404(editions.published(campaign), session__number=number)
    return show_report(request, campaign, report, reader_of(campaign, report, secrets=False), viewer)


@never_cache
def log(request: HttpRequest, campaign_id: str, number: int, scene: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    return show_log(request, campaign, get_object_or_404(campaign.sessions, number=number), scene, viewer)


@never_cache
def publish(request: HttpRequest, campaign_id: str, number: int) -> HttpResponse:
    """Asks about each passage that came from something now secret, then publishes."""
    campaign = access.warden_campaign(request.user, campaign_id)
    form = PublishForm(request.POST or None)
    if form.is_valid():
        try:
            with revising(campaign.id) as state:
                report = numbered_report(campaign, number)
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
    report = numbered_report(campaign, number)
    if not (exposed := reports.exposed(TableState(campaign.id), report)):
        return redirect("report-edit", campaign_id, number)
    reader = replace(reader_of(campaign, report, secrets=True), page_url=None)
    context = {
        "campaign": campaign,
        "viewer": THE_WARDEN,
        "report": report,
        "exposed": exposed,
        "pictures": portraits.names(campaign),
        "words": partial(as_text, reader=reader),
    }
    return render(request, "journal/publish.html", context)


@never_cache
def export(request: HttpRequest, campaign_id: str, number: int, ending: str = "") -> HttpResponse:
    """The working copy as readers would have it, for a blog: shown for copying, or as a file."""
    campaign = access.warden_campaign(request.user, campaign_id)
    report = numbered_report(campaign, number)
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
