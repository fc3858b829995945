"""Downloading, restoring and deleting a campaign from the browser."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache

from campaigns.engine.refusal import Refused
from campaigns.exports.archive.deleting import delete_campaign
from campaigns.exports.archive.forms import DeleteForm, RestoreForm
from campaigns.exports.archive.packing import file_name, pack
from campaigns.exports.archive.restoring import Differs, restore
from campaigns.exports.archive.sizing import rough_size
from campaigns.table import access
from campaigns.table.state import THE_WARDEN


@never_cache
def archive(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    context = {"campaign": campaign, "viewer": THE_WARDEN, "size": rough_size(campaign)}
    return render(request, "exports/archive/page.html", context)


@never_cache
def download(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    headers = {"Content-Disposition": content_disposition_header(True, file_name(campaign))}
    return HttpResponse(pack(campaign), content_type="application/json", headers=headers)


@never_cache
@login_required
def upload(request: HttpRequest) -> HttpResponse:
    assert isinstance(request.user, User)
    form = RestoreForm(request.POST, request.FILES) if request.method == "POST" else RestoreForm()
    if form.is_valid():
        try:
            restored = restore(form.cleaned_data["archive"], request.user, copy=form.cleaned_data["copy"])
        except Refused as refusal:
            message = refusal.message
            if isinstance(refusal, Differs):
                message += " To keep both, tick the box and choose the file again."
            form.add_error("archive", message)
        else:
            messages.success(request, restored.message)
            return redirect("home")
    return render(request, "exports/archive/restore.html", {"form": form})


@never_cache
def delete(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    form = DeleteForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        delete_campaign(campaign.id)
        messages.success(request, f"Deleted “{campaign.name}”.")
        return redirect("home")
    context = {"campaign": campaign, "viewer": THE_WARDEN, "form": form}
    return render(request, "exports/archive/delete.html", context)
