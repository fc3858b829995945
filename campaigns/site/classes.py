"""The pages where a Warden chooses, edits and pastes classes."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache

from campaigns.engine import limits
from campaigns.engine.events import WARDEN, Event
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.party.rules.classes import AdventurerClasses, ClassBook, Classes, classes_of
from campaigns.site import class_forms
from campaigns.table import access
from campaigns.table.forms import refuse
from campaigns.table.missed import changing_as_warden
from campaigns.table.state import THE_WARDEN, TableState


def _classes(campaign: Campaign) -> Classes[Any]:
    return classes_of(TableState(campaign.id).board, campaign.system)


def _change(campaign: Campaign, change: Callable[[Classes[Any]], ClassBook]) -> None:
    with changing_as_warden(campaign.id) as state:
        classes = classes_of(state.board, state.system.key)
        if (book := change(classes)) != classes.book:
            event = Event(WARDEN, "The classes have changed. No sheet has.", "characters#classes")
            state.step("Changing the classes", Outcome(state.board.put(book), [event]), aside=True)


def _saved(request: HttpRequest, campaign: Campaign, form: class_forms.BookForm) -> bool:
    if not form.is_valid():
        return False
    try:
        _change(campaign, form.book)
    except Refused as refusal:
        refuse(form, refusal)
        return False
    messages.success(request, form.notice())
    return True


@never_cache
def listing(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    classes: Any = _classes(campaign)
    old_school = isinstance(classes, AdventurerClasses)
    kind = class_forms.AdventurerOfferForm if old_school else class_forms.SpacerOfferForm
    form = kind(request.POST if "listed" in request.POST else None, classes)
    paste = class_forms.PasteForm(request.POST if "rows" in request.POST else None, classes)
    if _saved(request, campaign, form) or _saved(request, campaign, paste):
        return redirect("classes", campaign_id)
    listings = classes.listings()
    offered = [listing.name for listing in listings if listing.offered]
    ticked = request.POST.getlist("offered") if form.is_bound else offered
    context = {"form": form, "paste": paste, "listings": listings, "ticked": ticked, "mixes": old_school}
    return render(request, "site/classes.html", {"campaign": campaign, "viewer": THE_WARDEN, **context})


@never_cache
def edit(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    classes, name = _classes(campaign), request.GET.get("name", "").replace("\0", "")[: limits.NAME]
    if "forget" in request.POST:
        _change(campaign, lambda classes: classes.forgetting(name))
        messages.success(request, f"Your {name} is gone. Undo on the console brings it back.")
        return redirect("classes", campaign_id)
    old_school = isinstance(classes, AdventurerClasses)
    kind = class_forms.AdventurerClassForm if old_school else class_forms.SpacerClassForm
    form = kind(request.POST or None, classes, name)
    if _saved(request, campaign, form):
        return redirect(
            f"{reverse('class', args=[campaign_id])}?{urlencode({'name': form.cleaned_data['name']})}"
        )
    found = (listing for listing in classes.listings() if form.known and listing.name == form.known.name)
    context = {"form": form, "listing": next(found, None)}
    return render(request, "site/class.html", {"campaign": campaign, "viewer": THE_WARDEN, **context})
