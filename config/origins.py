"""Lets a socket open only from one of our own pages."""

from collections.abc import Awaitable, Callable
from typing import Any

from django.conf import settings
from django.http.request import split_domain_port, validate_host

Application = Callable[[Any, Any, Any], Awaitable[None]]


def is_same_origin(origin: str, host: str) -> bool:
    """Whether a socket's Origin is one of our pages.

    Channels' own check accepts any site once any host is allowed, and never compares ports.
    """
    if settings.HTTPS or not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return bool(origin) and origin == settings.PUBLIC_URL
    return origin in {f"http://{host}", f"https://{host}", settings.PUBLIC_URL} - {""}


def same_origin_only(application: Any) -> Application:
    async def guarded(scope: Any, receive: Any, send: Any) -> None:
        headers = dict(scope["headers"])
        origin, host = (headers.get(name, b"").decode("latin-1").lower() for name in (b"origin", b"host"))
        # Every browser names its origin. A client that names none holds no one else's cookies.
        if b"origin" not in headers or is_same_origin(origin, host):
            await application(scope, receive, send)
        else:
            await refuse_socket(scope, receive, send)

    return guarded


async def refuse_socket(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "websocket.close"})
