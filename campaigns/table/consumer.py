"""One browser's socket. It forwards requests, and sends only the panels that changed for its viewer."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any, TypeVar

import msgspec
from channels.auth import get_user
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404

from campaigns.engine.events import Role, Viewer
from campaigns.table import access, dispatch, presence
from campaigns.table.crowding import OpenSockets
from campaigns.table.outages import OUTAGES
from campaigns.table.panels.render import build_views
from campaigns.table.panels.sent_panels import SentPanels, without_loaded
from campaigns.table.push import push_message
from campaigns.table.queue import tap_queue
from campaigns.table.state import TableState, socket_group

T = TypeVar("T")

DISMISSED = 4404  # the close code that tells a page it has lost its place, and should reload
CROWDED_OUT = 4429  # the one that tells it not to reconnect until somebody uses it

_open_sockets: OpenSockets["TableSocket"] = OpenSockets()


class TableSocket(AsyncWebsocketConsumer):
    campaign_id: str
    viewer: Viewer | None = None  # None until it is admitted, and once it is closing
    _accepted = False
    _by_account = False  # it was admitted as the signed-in Warden, and not as a player's device
    _group = ""
    _online_as = ""  # the seat that it has marked as connected
    _online_since = -1  # the table's revision when it did so
    _frames = 0  # sent as the revision: gaps in the table's own would betray secret steps

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Skips Channels' check for old connections, which costs a hop to the database's thread per message.
        await getattr(self, get_handler_name(message))(message)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        finally:
            _open_sockets.remove(self._group, self)

    async def connect(self) -> None:
        scope: Any = self.scope
        route = scope["url_route"]["kwargs"]
        try:
            async with tap_queue.take(route["key"], meanwhile=self._reassure):
                viewer = await self._admit(route["role"], route["key"])
                # Joining the group before reading means that no change can fall between the two.
                await self.channel_layer.group_add(self._group, self.channel_name)
                await self._accept_once()
                self.viewer = viewer
                await self._show([await database_sync_to_async(self._first_push)(viewer)])
                if idlest := _open_sockets.add(self._group, viewer.role, self):
                    await idlest._close_with(CROWDED_OUT)
        except Http404:
            await (self.dismiss({}) if self.viewer else self.close())

    async def _admit(self, role: Role, key: str) -> Viewer:
        scope: Any = self.scope
        self._by_account = role is Role.WARDEN or access.is_console_phone(role, key)
        user = await get_user(scope) if self._by_account else None
        campaign, viewer = await database_sync_to_async(access.admit)(role, key, user, scope["cookies"])
        self.campaign_id, self._warden = campaign.id, str(campaign.warden_id)
        self._group, self._sent = socket_group(campaign, viewer), SentPanels(campaign.id)
        return viewer

    async def _accept_once(self) -> None:
        if not self._accepted:
            self._accepted = True
            await self.accept()

    async def disconnect(self, code: int) -> None:
        self.viewer = None
        _open_sockets.remove(self._group, self)
        with suppress(*OUTAGES):
            if self._group:
                await self.channel_layer.group_discard(self._group, self.channel_name)
        if self._online_as:
            # Daphne cancels a closed socket's task after a while, which would leave the seat online.
            await asyncio.shield(self._mark_offline())

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer is None:
            return
        if text_data == "ping":
            await self.send("pong")
            return
        text = text_data or ""
        _open_sockets.mark_used(self._group, self)
        if reply := await self._run(
            lambda viewer: dispatch.answer(self.campaign_id, viewer, text),
            urgent=dispatch.is_reveal(self.viewer, text),
        ):
            await self.send(msgspec.json.encode(reply).decode())

    async def push(self, message: dict[str, Any]) -> None:
        # A huge round is rendered for one socket at a time, with other tables' taps in between.
        async with self._turn(urgent=True) if tap_queue.is_overrunning(self.campaign_id) else nullcontext():
            messages = [message, *await self._piled_up()]
            if any(message["type"] == "dismiss" for message in messages):
                await self.dismiss({})
            await self._show(messages)
        if any(message.get("offline") and message["revision"] > self._online_since for message in messages):
            # Another tab or device of this seat has closed, and this one is still here.
            await self._run(self._mark_online)
        message.clear()  # Channels holds on to it, with all its views, until the next.

    async def _piled_up(self) -> list[dict[str, Any]]:
        """The other messages that are waiting, which both of our layers keep in `channels`.

        Channels takes one for each request, so a socket that kept sending would fall ever further behind.
        """
        layer: Any = self.channel_layer
        waiting = layer.channels[self.channel_name]
        return [await layer.receive(self.channel_name) for _ in range(waiting.qsize())]

    async def dismiss(self, message: dict[str, Any]) -> None:
        await self._close_with(DISMISSED)

    async def _close_with(self, code: int) -> None:
        if self.viewer:
            self.viewer = None
            await self.close(code)

    async def _show(self, pushes: list[dict[str, Any]]) -> None:
        if self.viewer is None:
            return
        changed: dict[str, str] = {}
        # The newest first, so that a panel is rendered only as it now stands.
        for push in sorted(pushes, key=lambda push: push["revision"], reverse=True):
            changed |= self._sent.changed_panels(push)
        if changed:
            panels = changed if self._frames else without_loaded(changed, self._loaded_digests())
            self._frames += 1
            await self.send(msgspec.json.encode({"revision": self._frames, "panels": panels}).decode())

    def _loaded_digests(self) -> list[str]:
        scope: Any = self.scope
        query: bytes = scope["query_string"]
        return query.decode("latin-1").split("-")

    def _turn(self, *, urgent: bool = False) -> AbstractAsyncContextManager[None]:
        meanwhile = self._reassure if self.viewer else None
        return tap_queue.take(self.campaign_id, warden=self._warden, urgent=urgent, meanwhile=meanwhile)

    async def _reassure(self) -> None:
        """A page that heard nothing would poll and reconnect, and so add to a busy server's work."""
        await self._accept_once()
        await self.send("pong")

    async def _run(self, work: Callable[[Viewer], T], *, urgent: bool = False) -> T | None:
        """Does the work on the database's thread, in the table's turn, if the socket is then still open."""
        try:
            async with self._turn(urgent=urgent):
                return await database_sync_to_async(work)(self.viewer) if self.viewer else None
        except Http404:
            await self.dismiss({})
            return None

    async def _mark_offline(self) -> None:
        with suppress(Http404, *OUTAGES):
            async with self._turn():
                await database_sync_to_async(presence.leave)(
                    self.campaign_id, self._online_as, self.channel_name
                )

    # On the database's thread

    def _first_push(self, viewer: Viewer) -> dict[str, Any]:
        scope: Any = self.scope
        # A device that was signed out before it joined the group has missed its dismissal.
        if viewer.seat and not self._by_account and not access.is_device_of(scope["cookies"], viewer.seat):
            raise Http404
        state = self._mark_online(viewer) or TableState(self.campaign_id)
        viewer = dispatch.current_viewer(state, viewer)
        return push_message(state, viewer, build_views(state, viewer))

    def _mark_online(self, viewer: Viewer) -> TableState | None:
        """Gives the table as it then stands, if the viewer has a seat and the database can be written."""
        if viewer.seat:
            with suppress(*OUTAGES):
                state = presence.arrive(self.campaign_id, viewer.seat, self.channel_name)
                self._online_as, self._online_since = viewer.seat, state.table.revision
                return state
        return None
