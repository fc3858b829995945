"""The page on which a player makes, reads and replaces their seat's key. No panel ever holds the key."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from campaigns.table import access, seat_keys, seating
from campaigns.table.changing import changing


@never_cache
def seat_key(request: HttpRequest, campaign_id: str) -> HttpResponse:
    campaign, viewer = access.player_campaign(request.COOKIES, campaign_id)
    if request.method == "POST":
        return _change(request, campaign_id)
    seat, key = campaign.seats.get(id=viewer.seat), request.COOKIES.get(access.KEY_COOKIE, "")
    key = key if seat_keys.opens(seat, key) else ""
    context = {
        "campaign": campaign,
        "viewer": viewer,
        "has_key": bool(seat.key_digest),
        "key": seat_keys.grouped(key),
        "others": seat.devices.count() - 1,
    }
    response = render(request, "table/seat_key.html", context)
    if key:
        access.set_key_cookie(response, campaign_id, key)  # for another year
    return response


def _change(request: HttpRequest, campaign_id: str) -> HttpResponse:
    action, device = request.POST.get("action"), access.digest(request.COOKIES[access.DEVICE_COOKIE])
    response = redirect("seat_key", campaign_id)
    with changing(campaign_id) as state:
        # Read again under the lock: another device may have just signed this one out.
        seat = seating.seat_of(state, device)
        if seat is None or not seat.characters:
            raise access.no_seat_error(seat)
        if action == "make" and not seat.key_digest:
            access.set_key_cookie(response, campaign_id, seat_keys.new_key(seat))
        elif action == "replace":
            access.set_key_cookie(response, campaign_id, seat_keys.new_key(seat))
            messages.success(request, "This is your new key. The old one no longer works.")
            if "sign_out_others" in request.POST:
                seat_keys.sign_out_others(state, seat, device)
        elif action == "sign_out":
            seat_keys.sign_out(state, seat, [device])
            response = redirect("code")
            access.delete_key_cookie(response, campaign_id)
            messages.success(request, "This browser is signed out. Your seat is kept.")
    return response
