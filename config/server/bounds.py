"""Daphne's request and socket, held to a bounded amount of memory whatever the other end does."""

from typing import Any

import daphne.server  # noqa: F401  It must choose Twisted's reactor before anything else does.
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from twisted.internet import reactor

from campaigns.engine import limits
from config.middleware import POLICY
from config.views import TOO_LARGE, bare_page

FORM_AROUND_AN_UPLOAD = 64 * 2**10
# A browser that is cut off while it sends shows "connection reset" in place of our answer.
SECONDS_TO_STOP_SENDING = 30
UNSENT_BYTES = 2 * 2**20
UNREAD_MESSAGES = 16

clock: Any = reactor  # Twisted's reactor, whose methods mypy cannot see


class BoundedRequest(WebRequest):  # type: ignore[misc]
    """Refuses a body over the limit.

    Daphne takes in a whole body before Django sees it, so the limit has to be here.
    """

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # Twisted would parse every form in memory, for Daphne to throw the result away.
        self._parsePOSTFormSubmission = False
        self._room = limits.REQUEST_BYTES

    def gotLength(self, length: int | None) -> None:
        if (self.getHeader(b"Content-Type") or b"").lower().startswith(b"multipart/form-data"):
            self._room = limits.UPLOAD_BYTES + FORM_AROUND_AN_UPLOAD
        if length and length > self._room:
            self._refuse()
            length = 0
        super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if len(data) <= self._room:
            self._room -= len(data)
            super().handleContentChunk(data)
        elif self._room >= 0:
            self._refuse()

    def process(self) -> None:
        if self._room >= 0:
            super().process()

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
