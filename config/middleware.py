"""What every page passes through."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urldefrag, urlsplit

from django.core.exceptions import BadRequest, DisallowedHost
from django.http import (
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    HttpResponseNotAllowed,
    HttpResponseRedirect,
)
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers
from django.utils.log import log_response
from django_htmx.http import HttpResponseClientRedirect

from campaigns.table.htmx import htmx_of
from campaigns.table.outages import OUTAGES, explain
from config.views import bare_page

Handler = Callable[[HttpRequest], HttpResponseBase]

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "media-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-src 'self'; "
    "frame-ancestors 'none'; "
    "connect-src 'self'"
)


class GZipUnlessWebp(GZipMiddleware):
    """A picture is compressed already, so gzip would only take time."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.get("Content-Type") == "image/webp":
            return response
        return super().process_response(request, response)


def page_headers(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        policy = POLICY
        if response.get("X-Frame-Options") == "SAMEORIGIN":  # the phone on the console
            policy = policy.replace("frame-ancestors 'none'", "frame-ancestors 'self'")
        with suppress(DisallowedHost):  # Safari before 15.4 does not count a socket as 'self'.
            policy += f" {'wss' if request.is_secure() else 'ws'}://{request.get_host()}"
        response.headers.setdefault("Content-Security-Policy", policy)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        response.headers.setdefault("X-Robots-Tag", "noindex")
        return response

    return middleware


def secure_over_https(get_response: Handler) -> Handler:
    """Decided for each request, since one server can be behind a tunnel and on the LAN's http at once."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.is_secure():
            response.headers.setdefault("Cross-Origin-Opener-Policy", "same-origin")
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def htmx_answers(get_response: Handler) -> Handler:
    """Lets a view redirect in the usual way, whether or not htmx is asking.

    htmx follows a redirect back to the page that it is on, whose query is kept, and so gets its fragment.
    Any other page has its own address and style sheets, so the browser is told to load it.
    """

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response, htmx = get_response(request), htmx_of(request)
        if htmx and isinstance(response, HttpResponseRedirect):
            here = urldefrag(htmx.current_url_abs_path or "").url
            if urldefrag(response.url).url in (here, urlsplit(here).path):
                response["Location"] = here
            else:
                cookies, response = response.cookies, HttpResponseClientRedirect(response.url)
                response.cookies = cookies
        patch_vary_headers(response, ["HX-Request"])
        return response

    return middleware


class Faults:
    """Turns what no view should have to think about into a clear answer."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        # PostgreSQL can neither store nor look for a NUL.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise BadRequest
        response = self.get_response(request)
        if isinstance(response, HttpResponseNotAllowed):  # Back or a bookmark has led to a form's address
            response.content = bare_page(
                "Nothing to see here", "This address only takes a form, and has no page."
            )
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, OUTAGES):
            return None
        response = HttpResponse(bare_page("Not just now", explain(error)), status=503)
        log_response("%s: %s", request.path, str(error), response=response, request=request)
        return response
