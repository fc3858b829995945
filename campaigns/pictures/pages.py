"""The Warden's pages for preparing what to show, and the players' page of what they were shown."""

from pathlib import PurePath

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from campaigns.engine.refusal import Refused
from campaigns.pictures import actions, library, limits, panels, showings
from campaigns.pictures.forms import NewPassageForm, PassageForm, PictureForm
from campaigns.pictures.models import Picture
from campaigns.table import access
from campaigns.table.forms import refuse
from campaigns.table.missed import changing_as_warden
from campaigns.table.state import THE_SCREEN, THE_WARDEN, TableState


@never_cache
def index(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    form = NewPassageForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            passage = library.add_passage(campaign, **form.cleaned_data)
        except Refused as refusal:
            refuse(form, refusal)
        else:
            messages.success(request, f"Added “{passage.name}”.")
            return redirect("pictures", campaign.id)
    context = {"campaign": campaign, "viewer": THE_WARDEN, "form": form, "most": limits}
    context |= {"tiles": panels.tiles(TableState(campaign.id)), "usage": library.usage(campaign)}
    return render(request, "pictures/index.html", context)


@require_POST
def upload(request: HttpRequest, campaign_id: str) -> HttpResponse:
    """Takes one file, so that each of several has the whole limit and an answer of its own."""
    campaign = access.warden_campaign(request.user, campaign_id)
    try:
        if (file := request.FILES.get("picture")) is None:
            raise Refused("Choose a picture.")
        picture = library.add(campaign, file, PurePath(file.name or "").stem, once=True)
    except Refused as refusal:
        return JsonResponse({"refusal": refusal.message}, status=422)
    return JsonResponse({"key": picture.key, "name": picture.name})


@never_cache
def edit(request: HttpRequest, campaign_id: str, key: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    if (item := library.find(campaign, key)) is None:
        raise Http404
    if "delete" in request.POST:
        with changing_as_warden(campaign.id) as state:
            actions.delete(state, item)
        messages.success(request, f"Deleted “{item.name}”.")
        return redirect("pictures", campaign.id)
    if "take_back" in request.POST:
        with changing_as_warden(campaign.id) as state:
            messages.success(request, actions.take_back(state, item))
        return redirect(request.path)
    form_type = PictureForm if isinstance(item, Picture) else PassageForm
    form = form_type(request.POST if request.method == "POST" else None, initial=vars(item))
    if form.is_valid():
        with changing_as_warden(campaign.id) as state:
            type(item).objects.filter(pk=item.pk).update(**form.cleaned_data)
            showings.refresh(state.campaign)
        messages.success(request, "Saved.")
        return redirect("pictures", campaign.id)
    audience = showings.audience_of(key, showings.kept(campaign))
    context = {
        "campaign": campaign,
        "viewer": THE_WARDEN,
        "item": item,
        "form": form,
        "uses": actions.uses(campaign, item),
        "shown_to": actions.whom(TableState(campaign.id).board, audience) if audience else "",
    }
    return render(request, "pictures/edit.html", context)


@never_cache
def shown(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    # The Warden reads the page of a player who was shown nothing in private.
    own = showings.newest_for(THE_SCREEN if viewer.is_warden else viewer, showings.kept(campaign))
    every = [panels.as_shown(campaign, viewer, showing) for showing in own]
    return render(request, "pictures/shown.html", {"campaign": campaign, "viewer": viewer, "every": every})
