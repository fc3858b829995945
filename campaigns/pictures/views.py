"""Serves a picture to the Warden, a player or the table screen."""

from django.http import Http404, HttpRequest, HttpResponseBase
from django.views.decorators.http import require_safe

from campaigns.engine.events import Role, Viewer
from campaigns.models import Campaign
from campaigns.pictures import serving
from campaigns.table import access


@require_safe
def picture(request: HttpRequest, campaign_id: str, key: str, small: bool = False) -> HttpResponseBase:
    return _serve(request, *access.member_campaign(request, campaign_id), key, small)


@require_safe
def screen_picture(request: HttpRequest, token: str, key: str, small: bool = False) -> HttpResponseBase:
    return _serve(request, *access.admit(Role.SCREEN, token, request.user, request.COOKIES), key, small)


def _serve(
    request: HttpRequest, campaign: Campaign, viewer: Viewer, key: str, small: bool
) -> HttpResponseBase:
    if not serving.may_see(campaign, viewer, key):
        raise Http404
    return serving.respond(request, campaign, key, small=small)
