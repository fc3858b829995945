"""Who may open what. Every view fetches its campaign here, and a stranger gets 404."""

import hashlib
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns.engine.events import Role, Viewer
from campaigns.models import Campaign
from campaigns.table.models import Device, Seat

DEVICE_COOKIE = "facedown_device"
KEY_COOKIE = "facedown_key"
CONSOLE_PHONE = "-console"  # follows the campaign's id in the address of the phone on the console
_A_YEAR = 365 * 24 * 60 * 60


class AccessDenied(Http404):
    """A 404 whose page says why.

    It draws only on this browser's own cookies, so a stranger cannot tell whether the table exists.
    """

    def __init__(self, title: str, text: str, *, player: bool = False) -> None:
        super().__init__(title)
        self.title, self.text, self.player = title, text, player


def no_seat_error(seat: Seat | None) -> AccessDenied:
    """The 404 for a browser that plays no character here, worded for what became of its seat."""
    if seat is None:
        title = "This browser has no seat here"
        text = "Scan the table's QR code, or type its code or your seat key."
    elif seat.removed:
        title = "The Warden removed this phone from the table"
        text = "If that was a mistake, scan the QR code again and ask for your seat."
    elif seat.wants:
        title, text = "Asking the Warden", "Reload this page once the Warden has agreed to your request."
    else:
        title = "This phone no longer has a seat"
        text = (
            "Your character has moved to another phone, or the Warden has freed them. "
            "To play from this one, scan the QR code again and pick your character."
        )
    return AccessDenied(title, text, player=True)


def digest(secret: str) -> str:
    """What is stored in place of a cookie or a key, so that the database holds nothing that opens a seat."""
    return hashlib.sha256(secret.encode()).hexdigest()


def set_device_cookie(response: HttpResponseBase, cookie: str) -> None:
    response.set_cookie(DEVICE_COOKIE, cookie, _A_YEAR, secure=settings.HTTPS, httponly=True, samesite="Lax")


def set_key_cookie(response: HttpResponseBase, campaign_id: str, key: str) -> None:
    """Lets this browser show its seat's key again. It is sent to the key's page only."""
    path = reverse("seat_key", args=[campaign_id])
    response.set_cookie(
        KEY_COOKIE, key, _A_YEAR, path=path, secure=settings.HTTPS, httponly=True, samesite="Lax"
    )


def delete_key_cookie(response: HttpResponseBase, campaign_id: str) -> None:
    response.delete_cookie(KEY_COOKIE, reverse("seat_key", args=[campaign_id]))


def warden_campaign(user: Any, campaign_id: str) -> Campaign:
    """The campaign, if `user` (a request's) is its Warden."""
    if not user.is_authenticated:
        raise AccessDenied("You are signed out", "Sign in to open the Warden's pages. Nothing is lost.")
    return get_object_or_404(Campaign, id=campaign_id, warden=user)


def own_device(cookies: dict[str, str], campaign_id: str) -> Device | None:
    if not (cookie := cookies.get(DEVICE_COOKIE)):
        return None
    devices = Device.objects.select_related("seat__campaign")
    # Not `first()`, whose sorting takes as long to compose as the rest, for each socket after a restart.
    return next(iter(devices.filter(campaign_id=campaign_id, digest=digest(cookie))), None)


def device_seat(cookies: dict[str, str], campaign_id: str) -> Seat | None:
    """This device's seat, even one that is waiting or was removed."""
    device = own_device(cookies, campaign_id)
    return device.seat if device else None


def is_device_of(cookies: dict[str, str], seat_id: str) -> bool:
    return Device.objects.filter(seat=seat_id, digest=digest(cookies.get(DEVICE_COOKIE, ""))).exists()


def seated_campaigns(cookies: dict[str, str]) -> list[Campaign]:
    """The campaigns in which this device plays a character."""
    seats = Seat.objects.filter(devices__digest=digest(cookies.get(DEVICE_COOKIE, "")))
    return [seat.campaign for seat in seats.select_related("campaign") if seat.characters]


def player_campaign(cookies: dict[str, str], campaign_id: str) -> tuple[Campaign, Viewer]:
    seat = device_seat(cookies, campaign_id)
    if seat is None or not seat.characters:
        raise no_seat_error(seat)
    return seat.campaign, Viewer(Role.PLAYER, seat.id, tuple(seat.characters))


def is_console_phone(role: Role, key: str) -> bool:
    return role is Role.PLAYER and key.endswith(CONSOLE_PHONE)


def _console_seat(user: Any, campaign_id: str) -> tuple[Campaign, Viewer]:
    campaign = warden_campaign(user, campaign_id)
    seat = get_object_or_404(Seat, campaign=campaign, on_console=True)
    return campaign, Viewer(Role.PLAYER, seat.id, tuple(seat.characters))


def member_campaign(request: HttpRequest, campaign_id: str) -> tuple[Campaign, Viewer]:
    """The campaign and the viewer, for a page that the Warden and the players share."""
    try:
        return warden_campaign(request.user, campaign_id), Viewer(Role.WARDEN)
    except Http404:
        if device_seat(request.COOKIES, campaign_id) is None:
            if request.user.is_authenticated:
                raise
            text = "A Warden signs in to open this page. A player scans the table's QR code first."
            raise AccessDenied("You are signed out", text) from None
        return player_campaign(request.COOKIES, campaign_id)


def admit(role: Role, key: str, user: Any, cookies: dict[str, str]) -> tuple[Campaign, Viewer]:
    """The campaign and the viewer, for a live screen, whose address names the role.

    `key` is a campaign's id, or the table screen's token.
    """
    if is_console_phone(role, key):
        return _console_seat(user, key.removesuffix(CONSOLE_PHONE))
    if role is Role.PLAYER:
        return player_campaign(cookies, key)
    if role is Role.WARDEN:
        return warden_campaign(user, key), Viewer(role)
    return get_object_or_404(Campaign, screen_token=key), Viewer(role)
