"""Gives a request that came through a trusted proxy the scheme and host that its browser used."""

import re
from typing import Any

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.http import parse_cookie
from django.http.request import split_domain_port

from campaigns.accounts.addresses import is_local, is_proxy
from config.origins import Application

# Holds the address for a browser's sockets, if its proxy hides it. The prefix keeps other hosts out.
ADDRESS_COOKIE = "__Host-facedown_address"
_ORIGIN = re.compile(r"https?://[a-z0-9.:\[\]_-]+(?=/|$)")
_signer = Signer(salt=ADDRESS_COOKIE)


def behind_proxies(application: Any) -> Application:
    async def corrected(scope: Any, receive: Any, send: Any) -> None:
        if is_proxy((scope.get("client") or [""])[0]):
            headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
            forwarded = _forwarded_origin(headers)
            if not settings.PUBLIC_URL:
                remembered = _remembered_origin(headers)
                page = _page_origin(headers, remembered)
                scope = _at_origin(scope, page or forwarded)
                if page not in ("", forwarded, remembered):
                    send = _remembering(page, send)
            elif forwarded == settings.PUBLIC_URL:
                scope = _at_origin(scope, forwarded)
        await application(scope, receive, send)

    return corrected


def _forwarded_origin(headers: dict[str, str]) -> str:
    """In a chain of proxies, the first value is that of the one nearest the browser."""
    scheme, host = (
        headers.get(name, "").partition(",")[0].strip().lower()
        for name in ("x-forwarded-proto", "x-forwarded-host")
    )
    host = host or headers.get("host", "")
    # Browsers send Sec-Fetch-Site only over https, or to their own machine.
    browser_on_https = headers.get("origin") == f"https://{host}" or (
        "sec-fetch-site" in headers and not is_local(split_domain_port(host)[0].strip("[]"))
    )
    if scheme in ("https", "wss") or browser_on_https:
        return f"https://{host.removesuffix(':443')}"
    return f"http://{host.removesuffix(':80')}"


def _page_origin(headers: dict[str, str], remembered: str) -> str:
    """The origin of the page that asks, if that is surely our own page.

    No page can forge Sec-Fetch-Site. Chromium leaves it off a socket, hence the cookie.
    """
    page = _ORIGIN.match(headers.get("origin", "")) or _ORIGIN.match(headers.get("referer", ""))
    if page and (headers.get("sec-fetch-site") == "same-origin" or page[0] == remembered):
        return page[0]
    return ""


def _remembered_origin(headers: dict[str, str]) -> str:
    try:
        return _signer.unsign(parse_cookie(headers.get("cookie", ""))[ADDRESS_COOKIE])
    except (KeyError, BadSignature):
        return ""


def _remembering(origin: str, send: Any) -> Any:
    cookie = (
        f"{ADDRESS_COOKIE}={_signer.sign(origin)}; Max-Age={settings.SESSION_COOKIE_AGE}; "
        "Path=/; Secure; HttpOnly; SameSite=Lax"
    )

    async def with_cookie(message: Any) -> None:
        if message["type"] == "http.response.start":
            message = message | {"headers": [*message["headers"], (b"Set-Cookie", cookie.encode())]}
        await send(message)

    return with_cookie


def _at_origin(scope: Any, origin: str) -> Any:
    scheme, _, host = origin.partition("://")
    headers = [(name, value) for name, value in scope["headers"] if name != b"host"]
    return scope | {
        "scheme": scheme if scope["type"] == "http" else scheme.replace("http", "ws"),
        "headers": [*headers, (b"host", host.encode("latin-1"))] if host else headers,
    }
