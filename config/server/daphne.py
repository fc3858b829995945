"""Runs an ASGI application in Daphne, on a port that is already open."""

import asyncio
import gc
import logging
import socket
from collections.abc import Callable
from typing import Any

from daphne.server import Server, twisted_loop
from django.conf import settings
from twisted.internet.defer import Deferred

from campaigns.engine import limits
from campaigns.table import registry
from campaigns.table.jobs import JobRunner
from campaigns.table.plugins import Job
from config.server.bounds import BoundedRequest, BoundedSocket, clock
from config.server.compression import CompressedSocket, accept_offer
from config.server.listener import most_connections

logger = logging.getLogger(__name__)


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(self, application: Any, listener: socket.socket, on_ready: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=["adopted below"],
            ready_callable=self._adopt,
            request_buffer_size=2**16,
            websocket_max_message_size=limits.MESSAGE_BYTES,
            websocket_max_frame_size=limits.MESSAGE_BYTES,
            websocket_handshake_timeout=20,
        )
        self.endpoints: list[str] = []
        self._listener = listener
        self._on_ready = on_ready
        self._most_connections = most_connections()
        self._has_been_full = False
        self._watch: asyncio.Task[None] | None = None

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body"):
            await protocol.wait_for_the_reader()

    def drop_sockets(self) -> None:
        """Closes every socket. Each phone then reconnects by itself, and is sent the present state."""
        for connection in list(self.connections):
            if isinstance(connection, BoundedSocket):
                connection.dropConnection(abort=True)

    def _is_full(self) -> bool:
        if len({*clock.getReaders(), *clock.getWriters()}) < self._most_connections:
            return False
        if not self._has_been_full:
            self._has_been_full = True
            logger.warning(
                "This system allows Facedown %s connections. More are turned away while those are open.",
                self._most_connections,
            )
        return True

    def _adopt(self) -> None:
        build = self.http_factory.buildProtocol

        def build_bounded(address: Any) -> Any:
            if self._is_full():
                return None  # Twisted then closes the connection.
            protocol = build(address)
            protocol.requestFactory = BoundedRequest
            return protocol

        self.http_factory.buildProtocol = build_bounded
        self.ws_factory.protocol = CompressedSocket
        # Closing with a handshake tells the other end why, such as a message over the limit.
        self.ws_factory.setProtocolOptions(failByDrop=False, perMessageCompressionAccept=accept_offer)
        clock.adoptStreamPort(self._listener.fileno(), self._listener.family, self.http_factory)
        if settings.REDIS_URL:
            from config.server.redis import watch

            self._watch = twisted_loop.create_task(watch(self.drop_sockets))
        jobs = JobRunner(registry.every(Job), twisted_loop)
        clock.addSystemEventTrigger(
            "before", "shutdown", lambda: Deferred.fromFuture(twisted_loop.create_task(jobs.stop()))
        )
        # Objects made at start-up are never freed, so later garbage collections can skip them.
        gc.collect()
        gc.freeze()
        gc.set_threshold(20_000, 20, 100)
        clock.callWhenRunning(self._on_ready)
