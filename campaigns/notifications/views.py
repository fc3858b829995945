"""The page on which a browser, or the campaign's Discord channel, is turned on, tested and turned off."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.accounts.addresses import phone_origin
from campaigns.engine.events import Viewer
from campaigns.notifications import destinations, sending, webpush
from campaigns.notifications.calling import Status
from campaigns.notifications.destinations import Owner
from campaigns.notifications.forms import SubscriptionForm, WebhookForm
from campaigns.notifications.models import Audience
from campaigns.table import access


@never_cache
def page(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.member_campaign(request, campaign_id)
    browser, channel = _this_browser(request, campaign_id, viewer), Owner(campaign_id, Audience.DISCORD)
    action, for_discord = request.POST.get("action"), request.POST.get("service") == "discord"
    if for_discord and not viewer.is_warden:
        raise Http404
    owner = channel if for_discord else browser
    form = WebhookForm(request.POST if for_discord and action == "on" else None)
    if form.is_valid():
        destinations.turn_on(channel, form.cleaned_data["webhook"], phone_origin(request))
    elif action == "on" and not for_discord:
        _subscribe(request, browser)
    elif action == "off":
        destinations.turn_off(owner)
    elif action == "test":
        _test(request, owner)
    if action and not form.errors:
        return redirect("notifications", campaign_id)
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "public_key": webpush.public_key(),
        "browser": browser.destinations().first(),
        "channel": channel.destinations().first() if viewer.is_warden else None,
        "form": form,
    }
    return render(request, "notifications/page.html", context)


def _this_browser(request: HttpRequest, campaign_id: str, viewer: Viewer) -> Owner:
    if viewer.is_warden:
        return Owner(campaign_id, Audience.WARDEN, session=request.session.session_key or "")
    return Owner(campaign_id, Audience.PLAYER, access.own_device(request.COOKIES, campaign_id))


def _subscribe(request: HttpRequest, browser: Owner) -> None:
    form = SubscriptionForm(request.POST)
    if form.is_valid():
        keys = {name: form.cleaned_data[name] for name in ("p256dh", "auth")}
        destinations.turn_on(browser, form.cleaned_data["endpoint"], phone_origin(request), keys)
    else:
        messages.error(request, str(form.non_field_errors()[0]))


def _test(request: HttpRequest, owner: Owner) -> None:
    if (destination := owner.destinations().exclude(address="").first()) is None:
        messages.error(request, "That is turned off, so there is nothing to test.")
    elif (result := sending.send_test(destination)).status is Status.SENT:
        messages.success(request, "The service took the test. It should arrive in a moment.")
    else:
        messages.error(request, f"Not sent. {result.why}")
