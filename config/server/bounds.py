"""Daphne's request and socket, held to a bounded amount of memory whatever the other end does."""

import asyncio
from io import SEEK_END, BytesIO
from typing import IO, Any

import daphne.server  # noqa: F401  It must choose Twisted's reactor before anything else does.
from daphne.http_protocol import WebRequest
from daphne.server import twisted_loop
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.db import connections
from django.http import parse_cookie
from django.urls import reverse
from twisted.internet import reactor

from campaigns.accounts.wardens import signed_in_by
from campaigns.engine import limits
from campaigns.table.outages import OUTAGES
from config.middleware import POLICY
from config.views import TOO_LARGE, bare_page

FORM_AROUND_AN_UPLOAD = 64 * 2**10
# A browser that is cut off while it sends shows "connection reset" in place of our answer.
SECONDS_TO_STOP_SENDING = 30
UNSENT_BYTES = 2 * 2**20
UNREAD_MESSAGES = 16
BLOCK_BYTES = 2**20
UNSENT_ANSWER_BYTES = 4 * 2**20  # more than a page or a picture, which must not wait with a thread in hand
SECONDS_TO_GO_ON_READING = 300

clock: Any = reactor  # Twisted's reactor, whose methods mypy cannot see


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body over the limit, and passes a large body or answer on no faster than it is taken.

    Daphne takes in a whole body before Django sees it, so the limit has to be here. Twisted keeps a large one
    in a temporary file.
    """

    content: IO[bytes]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Twisted would parse every form in memory, for Daphne to throw the result away.
        self._parsePOSTFormSubmission = False
        self._room = limits.REQUEST_BYTES
        self._helper: asyncio.Task[None] | None = None  # kept, since the loop holds a task only weakly
        self._writable = asyncio.Event()
        self._writable.set()

    def gotLength(self, length: int | None) -> None:
        form = (self.getHeader(b"Content-Type") or b"").lower().startswith(b"multipart/form-data")
        if form:
            self._room = limits.UPLOAD_BYTES + FORM_AROUND_AN_UPLOAD
        if length and length > self._room:
            # Twisted tells a request its path only after the body.
            restoring = form and self.channel._path == reverse("restore").encode()
            if restoring and length <= limits.ARCHIVE_BYTES + FORM_AROUND_AN_UPLOAD:
                self.channel.transport.pauseProducing()
                self._helper = twisted_loop.create_task(self._make_room_for_a_warden())
            else:
                self._refuse()
                length = 0
        super().gotLength(length)

    async def _make_room_for_a_warden(self) -> None:
        cookies = parse_cookie((self.getHeader(b"Cookie") or b"").decode("latin-1"))
        signed_in = await asyncio.to_thread(_is_signed_in, cookies.get(settings.SESSION_COOKIE_NAME))
        if self.channel and self._room >= 0:
            self.channel.transport.resumeProducing()
            if signed_in:
                self._room += limits.ARCHIVE_BYTES - limits.UPLOAD_BYTES
            else:
                self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        if len(data) <= self._room:
            self._room -= len(data)
            super().handleContentChunk(data)
        elif self._room >= 0:
            self._refuse()

    def process(self) -> None:
        if self._room < 0:
            return
        if self.content.seek(0, SEEK_END) <= BLOCK_BYTES:
            self.content.seek(0)
            super().process()
            return
        # Daphne would copy the whole body into the application's queue at once.
        body, self.content = self.content, BytesIO()
        super().process()
        if self.application_queue:
            self.application_queue.get_nowait()
            self._helper = twisted_loop.create_task(self._pass_on(body))
        else:
            body.close()

    async def _pass_on(self, body: IO[bytes]) -> None:
        with body:
            body.seek(0)
            more = True
            while more and not self._is_over:
                if self.application_queue.empty():
                    more = len(block := body.read(BLOCK_BYTES)) == BLOCK_BYTES
                    self.application_queue.put_nowait(
                        {"type": "http.request", "body": block, "more_body": more}
                    )
                await asyncio.sleep(0.002)

    async def wait_for_the_reader(self) -> None:
        """Holds up a long answer while the network is not taking it. A reader who has stopped is cut off."""
        if self.sentLength > UNSENT_ANSWER_BYTES and not self._is_over:
            if not self.producer:
                self.registerProducer(self, True)
            if self.channel._waitingForTransport:
                self._writable.clear()
            try:
                await asyncio.wait_for(self._writable.wait(), SECONDS_TO_GO_ON_READING)
            except TimeoutError:
                if not self._is_over:
                    self.channel.transport.abortConnection()

    @property
    def _is_over(self) -> bool:
        return bool(self.finished or self._disconnected)

    def pauseProducing(self) -> None:
        self._writable.clear()

    def resumeProducing(self) -> None:
        self._writable.set()

    stopProducing = resumeProducing

    def finish(self) -> None:
        if self.producer and not self._is_over:
            self.unregisterProducer()
        super().finish()

    def _refuse(self) -> None:
        self._room = -1
        self.requestHeaders.removeHeader(b"Expect")
        page = bare_page("That is too large", TOO_LARGE).encode()
        head = (
            "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\n"
            "Content-Type: text/html; charset=utf-8\r\n"
            f"Content-Security-Policy: {POLICY}\r\nContent-Length: {len(page)}\r\n\r\n"
        )
        transport = self.channel.transport
        transport.write(head.encode() + page)
        transport.loseWriteConnection()
        self.channel.dataReceived = lambda data: None
        clock.callLater(SECONDS_TO_STOP_SENDING, transport.abortConnection)


def _is_signed_in(session_key: str | None) -> bool:
    try:
        return signed_in_by(session_key) is not None
    except OUTAGES:
        return False
    finally:
        connections.close_all()


class BoundedSocket(WebSocketProtocol):  # type: ignore[misc]
    """A socket that is cut off if its client stops reading, and paused if it sends faster than we read."""

    _unsent: int | None = None  # bytes added since the network stopped taking them
    _waiting = False

    def onOpen(self) -> None:
        super().onOpen()
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)

    def pauseProducing(self) -> None:
        self._unsent = self._unsent or 0

    def resumeProducing(self) -> None:
        self._unsent = None

    def stopProducing(self) -> None:
        self._unsent = None

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:
        if self.state in (self.STATE_CLOSING, self.STATE_CLOSED):
            return
        if self._unsent is not None:
            self._unsent += len(content)
            if self._unsent > UNSENT_BYTES:
                # If the phone ever wakes, it reconnects and is sent the present state.
                self.dropConnection(abort=True)
                return
        # Autobahn would hold what we send to the limit that is meant for what we are sent.
        self.maxMessagePayloadSize = 0
        try:
            super().serverSend(content, binary)
        finally:
            self.maxMessagePayloadSize = limits.MESSAGE_BYTES

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self._waiting:
            self._pace()

    def _pace(self) -> None:
        behind = self.state == self.STATE_OPEN and self.application_queue.qsize() > UNREAD_MESSAGES
        if behind:
            self.transport.pauseProducing()
            clock.callLater(0.05, self._pace)
        elif self._waiting:
            self.transport.resumeProducing()
        self._waiting = behind
