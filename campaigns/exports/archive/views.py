"""Downloading, restoring and deleting a campaign from the browser."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseBase, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.engine.refusal import Refused
from campaigns.exports.archive import uploads
from campaigns.exports.archive.deleting import delete_campaign
from campaigns.exports.archive.forms import DeleteForm, PartForm, RestoreForm
from campaigns.exports.archive.restoring import Differs, restore, room_on_disk
from campaigns.exports.archive.sending import archive_response
from campaigns.exports.archive.sizing import rough_size
from campaigns.exports.archive.storing import INTERRUPTED
from campaigns.exports.models import Upload
from campaigns.table import access
from campaigns.table.state import THE_WARDEN


@never_cache
def archive(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign = access.warden_campaign(request.user, campaign_id)
    context = {"campaign": campaign, "viewer": THE_WARDEN, "size": rough_size(campaign)}
    return render(request, "exports/archive/page.html", context)


@never_cache
def download(request: HttpRequest, campaign_id: str) -> HttpResponseBase:
    campaign = access.warden_campaign(request.user, campaign_id)
    try:
        with room_on_disk():
            return archive_response(request, campaign)
    except Refused as refusal:
        return render(
            request, "errors/bare.html", {"title": "Not just now", "text": refusal.message}, status=503
        )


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
    return render(request, "exports/archive/restore.html", {"form": form, "part_bytes": uploads.PART_BYTES})


@never_cache
@login_required
def upload_in_parts(request: HttpRequest) -> HttpResponse:
    """Takes a part or a cancellation from the page's script, and tells it how its upload stands."""
    assert isinstance(request.user, User)
    named = uploads.live(request.user).filter(key=request.GET.get("key", ""))
    if "cancel" in request.POST:
        uploads.cancel(named.exclude(stage=Upload.Stage.DONE))
    try:
        found = _receive(request, request.user) if request.FILES else named.first()
        if found is None:
            raise Refused(INTERRUPTED)
    except Refused as refusal:
        return JsonResponse({"stage": Upload.Stage.REFUSED, "message": refusal.message})
    if found.stage == Upload.Stage.DONE:
        messages.success(request, found.message)
    return JsonResponse({name: getattr(found, name) for name in ("stage", "received", "percent", "message")})


def _receive(request: HttpRequest, warden: User) -> Upload:
    form = PartForm(request.POST.dict() | request.GET.dict(), request.FILES)
    if not form.is_valid():
        raise Refused(str(next(iter(form.errors.values()))[0]))
    sent = form.cleaned_data
    data = sent["part"].read(uploads.PART_BYTES + 1)
    return uploads.receive(warden, sent["key"], sent["size"], sent["offset"], data, copy=sent["copy"])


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
