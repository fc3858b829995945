"""A picture's address, who may fetch it, and the response."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.urls import reverse
from django.utils.cache import get_conditional_response

from campaigns.engine.events import Role, Viewer
from campaigns.models import Campaign
from campaigns.pictures.plugins import PictureAccess
from campaigns.table import registry


def address(campaign: Campaign, viewer: Viewer, key: str, *, small: bool = False) -> str:
    """Where this viewer fetches the picture. It makes no query."""
    size = "_small" if small else ""
    if viewer.role is Role.SCREEN:
        return reverse(f"screen_picture{size}", args=[campaign.screen_token, key])
    return reverse(f"picture{size}", args=[campaign.id, key])


def may_see(campaign: Campaign, viewer: Viewer, key: str) -> bool:
    return viewer.is_warden or any(
        access.allows(campaign, viewer, key) for access in registry.every(PictureAccess)
    )


def respond(request: HttpRequest, campaign: Campaign, key: str, *, small: bool = False) -> HttpResponseBase:
    """The picture, for a caller that has checked who is asking. Refuse others with a bare `Http404`."""
    picture, column = campaign.pictures.filter(key=key), "small" if small else "full"
    if not picture.exists():
        raise Http404
    # A browser may keep its copy, but must ask each time, so that a picture can be taken back.
    headers = {"ETag": f'"{key}-{column}"', "Cache-Control": "private, no-cache"}
    response = HttpResponse(content_type="image/webp", headers=headers)
    answer = get_conditional_response(request, headers["ETag"], response=response) or response
    if answer is response:
        response.content = picture.values_list(column, flat=True).first() or b""
    return answer
