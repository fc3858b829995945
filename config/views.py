"""The health check and the error pages."""

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import DisallowedHost, RequestDataTooBig
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from campaigns.accounts.addresses import is_proxy
from campaigns.engine import limits
from campaigns.table.access import AccessDenied

TOO_LARGE = (
    f"An upload can be at most {limits.UPLOAD_BYTES >> 20} MB, an archive from a signed-in Warden "
    f"{limits.ARCHIVE_BYTES >> 20} MB, and any other request {limits.REQUEST_BYTES >> 20} MB. "
    "Nothing was saved. Go back and send less."
)


def health(request: HttpRequest) -> HttpResponse:
    with connection.cursor() as cursor:
        cursor.execute("SELECT 1")
    cache.get("health")
    return HttpResponse("ok\n", content_type="text/plain")


def bare_page(title: str, text: str) -> str:
    """A page that needs no request, no session and no database."""
    return render_to_string("errors/bare.html", {"title": title, "text": text})


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, RequestDataTooBig):
        return HttpResponse(bare_page("That is too large", TOO_LARGE), status=413)
    text = "The request could not be read, and nothing was changed. Go back and try again."
    if isinstance(exception, DisallowedHost) and settings.PUBLIC_URL:
        text = _only_at_public_address()
    return HttpResponse(bare_page("That did not work", text), status=400)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if reason.startswith("Origin checking failed") and (advice := _proxy_advice(request)):
        text = f"{advice} Nothing was changed. Go back and copy what you typed."
        return HttpResponse(bare_page("The server does not know this address", text), status=403)
    text = (
        "The form was out of date, came from another site, or this browser blocks cookies. "
        "Nothing was changed. Go back, copy what you typed, reload the page and try again."
    )
    return HttpResponse(bare_page("That form has expired", text), status=403)


def _proxy_advice(request: HttpRequest) -> str:
    """What mends a form whose page has another address than the server sees, unless it is a stranger's.

    It never repeats the page's address, or a hostile site could have its own recommended.
    """
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        return ""
    if settings.PUBLIC_URL:
        return _only_at_public_address()
    if not is_proxy(peer := request.META.get("REMOTE_ADDR", "")):
        return (
            f"The form came from another site, or by a proxy at {peer} that the server does not trust. "
            "If that proxy is yours, add its address to FACEDOWN_PROXIES and restart the server."
        )
    return (
        "The form came from another site, or by a proxy that hides the address in your browser. "
        "If that proxy is yours, have it send X-Forwarded-Host and X-Forwarded-Proto. "
        "FACEDOWN_PUBLIC_URL can stand in for the first."
    )


def _only_at_public_address() -> str:
    return (
        f"This server answers only at {settings.PUBLIC_URL}. If it is yours, correct or unset "
        "FACEDOWN_PUBLIC_URL, and have any proxy in front pass on the browser's Host header."
    )


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, AccessDenied):
        context = {"title": exception.title, "text": exception.text, "player": exception.player}
        return render(request, "errors/page.html", context, status=404)
    text = (
        "This link is mistyped, has been replaced, or is not meant for you. "
        "A player can ask the Warden for a new one. A Warden may need to sign in."
    )
    return render(request, "errors/page.html", {"title": "Nothing here", "text": text}, status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    text = "The fault is ours, and the server's log has the details. Everything confirmed before is safe."
    return HttpResponse(bare_page("Something broke", text), status=500)
