"""Adding a picture from a chooser, without leaving the form that it is in."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_POST

from campaigns.engine.refusal import Refused
from campaigns.pictures import library, serving
from campaigns.table import access
from campaigns.table.state import THE_WARDEN


@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    try:
        if (file := request.FILES.get("picture")) is None:
            raise Refused("Choose a picture first.")
        picture = library.add(campaign, file, (file.name or "").rsplit(".", 1)[0])
    except Refused as refusal:
        return JsonResponse({"refusal": refusal.message}, status=400)
    small = serving.address(campaign, THE_WARDEN, picture.key, small=True)
    return JsonResponse({"key": picture.key, "name": picture.name, "small": small})
