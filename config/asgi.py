"""The ASGI application: pages by Django, the tables' sockets by Channels."""

import os
from typing import Any

import django
from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import connections
from django.urls import re_path

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import SessionMiddlewareStack

from campaigns.table.outages import OUTAGES
from campaigns.table.routing import websocket_urlpatterns
from config.origins import refuse_socket, same_origin_only
from config.proxies import behind_proxies
from config.turns import in_turn


class PageHandler(ASGIHandler):
    async def handle(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().handle(scope, receive, send)
        finally:
            # Each request has a thread of its own, and a connection left open would outlive it.
            await sync_to_async(connections.close_all)()


_routes: list[Any] = [*websocket_urlpatterns, re_path("", refuse_socket)]  # type: ignore[arg-type]
_sockets = same_origin_only(SessionMiddlewareStack(URLRouter(_routes)))


async def sockets(scope: Any, receive: Any, send: Any) -> None:
    try:
        await _sockets(scope, receive, send)
    except OUTAGES:
        # Every phone tries again every few seconds, and a traceback for each would bury the log.
        await send({"type": "websocket.close"})


application = behind_proxies(ProtocolTypeRouter({"http": in_turn(PageHandler()), "websocket": sockets}))
