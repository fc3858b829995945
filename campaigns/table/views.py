"""The three screens, and the plain HTTP twins of the socket."""

import io
import re
from datetime import datetime

import msgspec
import segno
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotFound
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.accounts.addresses import phone_origin
from campaigns.engine.creatures import Creature
from campaigns.engine.events import Role, Viewer
from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.table import access, dispatch, registry, table_time
from campaigns.table.html_cache import render_view
from campaigns.table.missed import has_bookmark, missed_by, move_bookmark, remarks_from
from campaigns.table.models import Table
from campaigns.table.panels.log import from_microseconds, lines_for, log_line, microseconds
from campaigns.table.panels.render import build_views, render_panels
from campaigns.table.panels.sent_panels import html_digest
from campaigns.table.state import TableState

_LINES_A_PAGE = 200
_PAGES = {
    Role.WARDEN: "table/console.html",
    Role.PLAYER: "table/phone.html",
    Role.SCREEN: "table/screen.html",
}


def _admit(request: HttpRequest, role: Role, key: str) -> tuple[Campaign, Viewer]:
    return access.admit(role, key, request.user, request.COOKIES)


def _state_and_viewer(
    request: HttpRequest, role: Role, key: str, character: str
) -> tuple[TableState, Viewer]:
    campaign, viewer = _admit(request, role, key)
    state = TableState(campaign.id)
    if not character:
        return state, viewer
    if not (found := state.board.find(character, Creature)) or not found.is_character:
        raise Http404
    # The Warden's preview. Its viewer has no seat, so it gets no slips, suggestions or invitations.
    seat = next(iter(state.seats_of(character)), None)
    return state, Viewer(Role.PLAYER, characters=tuple(seat.characters) if seat else (character,))


@never_cache
def table(request: HttpRequest, role: Role, key: str, character: str = "") -> HttpResponse:
    framed = access.is_console_phone(role, key)
    try:
        state, viewer = _state_and_viewer(request, role, key, character)
    except Http404:
        if not framed:
            raise
        # A phone that was closed may reload before the console has taken its frame away.
        return HttpResponseNotFound("This phone has closed.", headers={"X-Frame-Options": "SAMEORIGIN"})
    html = render_panels(state.campaign.id, viewer.role, build_views(state, viewer))
    slots: dict[str, list[tuple[str, str, str]]] = {
        slot: [] for slot in ("top", "menu", "main", "left", "right", "tools", "tab", "talk")
    }
    for panel in sorted(registry.panels.values(), key=lambda panel: (panel.order, panel.key)):
        if slot := panel.slots.get(viewer.role):
            slots[slot].append((panel.key, panel.title, html[panel.key]))
            if slot == "talk":
                slots["tab"].append(slots[slot][-1])
    context = {
        "campaign": state.campaign,
        "viewer": viewer,
        "slots": slots,
        "digests": "-".join(html_digest(key, text) for key, text in html.items() if text),
        "preview": bool(character),
        "framed": framed,
        "missed": missed_by(state, viewer) if has_bookmark(viewer) else None,
        "origin": phone_origin(request),
    }
    response = render(request, _PAGES[viewer.role], context)
    if framed:
        response["X-Frame-Options"] = "SAMEORIGIN"
    elif viewer.seat:
        access.set_device_cookie(response, request.COOKIES[access.DEVICE_COOKIE])
    return response


@never_cache
def present(request: HttpRequest, role: Role, key: str, character: str = "") -> HttpResponse:
    """Every panel as JSON, for a page that polls because it has no socket."""
    state, viewer = _state_and_viewer(request, role, key, character)
    return _json({"panels": render_panels(state.campaign.id, viewer.role, build_views(state, viewer))})


@never_cache
def missed(request: HttpRequest, role: Role, key: str) -> HttpResponse:
    """What the viewer missed, for a page that has woken or has shown only the start of it.

    With `again`, the remarks that a page lists, as they now stand.
    """
    state, viewer = _state_and_viewer(request, role, key, "")
    if "again" in request.GET:
        first, last = (_past_time(request.GET.get(end, "0"), state.now) for end in ("again", "until"))
        found = remarks_from(state.campaign, viewer, first, last)
    else:
        found = missed_by(state, viewer, _past_time(request.GET.get("after", "0"), state.now))
    return render(request, "table/missed.html", {"campaign": state.campaign, "missed": found})


@require_POST
def seen(request: HttpRequest, role: Role, key: str) -> HttpResponse:
    campaign, viewer = _admit(request, role, key)
    now = table_time.at(Table.objects.only("changed", "changed_by_clock").get(pk=campaign.id), timezone.now())
    move_bookmark(campaign, viewer, _past_time(request.POST.get("at", "0"), now))
    return HttpResponse(status=204)


def _past_time(text: str, now: datetime) -> datetime:
    """The time that a page read from `data-at`, or the present if that is earlier."""
    if not re.fullmatch("[0-9]{1,20}", text):
        raise BadRequest("A time must be a whole number of microseconds.")
    return from_microseconds(min(int(text), microseconds(now)))


@require_POST
def do(request: HttpRequest, role: Role, key: str) -> HttpResponse:
    campaign, viewer = _admit(request, role, key)
    return _json(dispatch.answer(campaign.id, viewer, request.body))


@never_cache
def dialog(request: HttpRequest, role: Role, key: str, name: str) -> HttpResponse:
    state, viewer = _state_and_viewer(request, role, key, "")
    found = registry.dialogs.get(name)
    if found is None or not (viewer.is_warden or found.players):
        raise Http404
    # An opener in the roster sends whoever is ticked there.
    about = request.GET.get("about", " ".join(request.GET.getlist("who")))
    try:
        template, view = found.template, found.build(state, viewer, about)
    except Refused as refusal:
        template, view = "table/dialogs/refused.html", refusal.message
    return HttpResponse(render_view(state.campaign.id, viewer.role, template, view))


@never_cache
def invitation(request: HttpRequest, key: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, key)
    return render(
        request, "table/dialogs/invitation.html", {"campaign": campaign, "origin": phone_origin(request)}
    )


@never_cache
def qr_code(request: HttpRequest, role: Role, key: str) -> HttpResponse:
    campaign, _ = _admit(request, role, key)
    code = segno.make(phone_origin(request) + reverse("join", args=[campaign.join_token]), error="m")
    svg = io.BytesIO()
    code.save(svg, kind="svg", border=3, light="#fff", omitsize=True)
    return HttpResponse(svg.getvalue(), content_type="image/svg+xml")


@never_cache
def log(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    lines = lines_for(campaign, viewer)
    if scene := request.GET.get("scene", "").replace("\0", ""):
        lines = lines.filter(scene=scene)
    paginator = Paginator(lines, _LINES_A_PAGE)
    page = paginator.get_page(request.GET.get("page", 1 if scene else paginator.num_pages))
    shown = [log_line(line.event, line.undone) for line in page]
    context = {"campaign": campaign, "viewer": viewer, "page": page, "lines": shown, "scene": scene}
    return render(request, "table/log.html", context)


def _json(value: object) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(value), content_type="application/json")
