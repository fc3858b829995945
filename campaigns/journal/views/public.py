"""Published reports, for anyone who has their link."""

from functools import partial
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.accounts.addresses import is_local, is_private, phone_origin
from campaigns.engine.events import Viewer
from campaigns.journal import digest, editions, illustrations, records
from campaigns.journal.models import Report, Session
from campaigns.journal.writing.markup import LOG, Reader, as_html
from campaigns.models import Campaign
from campaigns.pictures import serving
from campaigns.table.jinja import url
from campaigns.table.panels.log import log_line


def _campaign(token: str) -> Campaign:
    return get_object_or_404(Campaign, report_token=token)


def _published(campaign: Campaign, number: int) -> Report:
    return get_object_or_404(editions.published(campaign), session__number=number)


@require_safe
@never_cache
def index(request: HttpRequest, token: str) -> HttpResponse:
    campaign = _campaign(token)
    reader = editions.public_reader(campaign)
    every = [editions.edition(report) for report in editions.published(campaign)]
    listed = [(edition, editions.teaser(edition, reader)) for edition in every]
    return render(request, "journal/reports.html", {"campaign": campaign, "listed": listed})


@require_safe
@never_cache
def report(request: HttpRequest, token: str, number: int) -> HttpResponse:
    campaign = _campaign(token)
    found = _published(campaign, number)
    reader = editions.with_public_logs(editions.public_reader(campaign), campaign, found.session)
    return show_report(request, campaign, found, reader)


@require_safe
@never_cache
def log(request: HttpRequest, token: str, number: int, scene: str) -> HttpResponse:
    """Shows a scene's log only if the report links to it, since the Warden may have cut the scene out."""
    campaign = _campaign(token)
    found = _published(campaign, number)
    if f"({LOG}{scene})" not in found.edition_text:
        raise Http404
    return show_log(request, campaign, found.session, scene)


@require_safe
@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    atom = editions.feed(_campaign(token), phone_origin(request))
    return HttpResponse(atom, content_type="application/atom+xml; charset=utf-8")


@require_safe
def picture(request: HttpRequest, token: str, key: str) -> HttpResponseBase:
    campaign = _campaign(token)
    if not illustrations.is_published(campaign, key):
        raise Http404
    return serving.respond(request, campaign, key)


def show_report(
    request: HttpRequest, campaign: Campaign, report: Report, reader: Reader, viewer: Viewer | None = None
) -> HttpResponse:
    """`viewer` is a member of the campaign, or None for an outsider."""
    edition, others = editions.edition(report), editions.published(campaign)
    address = (
        partial(url, "report", campaign.id)
        if viewer
        else partial(url, "public-report", campaign.report_token)
    )
    illustrated = illustrations.for_member if viewer else illustrations.for_public
    beside = {
        "prev": others.filter(session__number__lt=edition.number).last(),
        "next": others.filter(session__number__gt=edition.number).first(),
    }
    context = {
        "campaign": campaign,
        "edition": edition,
        "html": as_html(edition.text, illustrated(reader, campaign, edition.text)),
        "beside": [
            (rel, editions.edition(other), address(other.session.number))
            for rel, other in beside.items()
            if other
        ],
    }
    if viewer:
        origin = phone_origin(request)
        waiting = dict(digest.stored(campaign).memories).get(edition.number, 0) if viewer.is_warden else 0
        context |= {"viewer": viewer, "origin": origin, "reach": _reach(origin), "waiting": waiting}
    return render(request, "journal/report.html", context)


def _reach(origin: str) -> str:
    """Says who can open a link to this origin."""
    if is_local(urlsplit(origin).hostname or ""):
        return "on this computer only"
    return "on this network only" if is_private(origin) else "for anyone"


def show_log(
    request: HttpRequest, campaign: Campaign, session: Session, scene: str, viewer: Viewer | None = None
) -> HttpResponse:
    if not (lines := records.scene_log(session, scene, secrets=bool(viewer and viewer.is_warden))):
        raise Http404
    named = lines[0].kind == "scene"
    context = {
        "campaign": campaign,
        "number": session.number,
        "name": lines[0].text if named else "Blow by blow",
        "lines": [log_line(line.event) for line in lines[named:]],
        "published": editions.published(campaign).filter(session=session).exists(),
    }
    return render(request, "journal/log.html", context | ({"viewer": viewer} if viewer else {}))
