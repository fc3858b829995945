"""Makes the requests of a page that has no socket wait in the tables' queue, where they take no thread.

After a restart every page polls at once, and Django would give each poll a thread of its own.
"""

import asyncio
import re
from contextlib import AsyncExitStack
from typing import Any

from campaigns.table.queue import tap_queue
from config.origins import Application

LONGEST_WAIT = 5.0  # seconds. A page gives up after 8.
# All polls share one turn, so that they never crowd out the sockets that would end them.
POLLS = "all polls"

_LIVE_REQUEST = re.compile(r"/(?:c|t|screen)/(?P<table>[\w-]+)/(?:as/[\w-]+/)?(?P<action>now|do)/")


def in_turn(application: Any) -> Application:
    async def queued(scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as turn:
            if found := _LIVE_REQUEST.fullmatch(scope["path"]):
                table = found["table"] if found["action"] == "do" else POLLS
                try:
                    async with asyncio.timeout(LONGEST_WAIT):
                        await turn.enter_async_context(tap_queue.take(table))
                except TimeoutError:
                    await _say_busy(send)
                    return
            await application(scope, receive, send)

    return queued


async def _say_busy(send: Any) -> None:
    headers = [(b"Content-Type", b"text/plain"), (b"Retry-After", b"2"), (b"Cache-Control", b"no-store")]
    await send({"type": "http.response.start", "status": 503, "headers": headers})
    await send({"type": "http.response.body", "body": b"The server is busy. Try again shortly."})
