"""One browser's socket. It forwards requests, and sends only the panels that changed for its viewer."""

from contextlib import suppress
from typing import Any

import msgspec
from channels.consumer import get_handler_name
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.http import Http404

from campaigns.engine.events import Viewer
from campaigns.models import Campaign
from campaigns.table import access, dispatch, presence
from campaigns.table.outages import OUTAGES
from campaigns.table.panels.render import build_views
from campaigns.table.panels.sent_panels import SentPanels, without_loaded
from campaigns.table.push import push_message
from campaigns.table.queue import TapQueue
from campaigns.table.state import TableState, socket_group

DISMISSED = 4404  # the close code that tells a page it has lost its place, and should reload

_tap_queue = TapQueue()


class TableSocket(AsyncWebsocketConsumer):
    campaign_id: str
    viewer: Viewer | None = None
    _group = ""

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Skips Channels' check for old connections, which costs a hop to the database's thread per message.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        self._online_since = -1  # the table's revision when this seat was marked as connected
        self._frames = 0  # sent as the revision: gaps in the table's own would betray secret steps
        try:
            campaign, viewer = await database_sync_to_async(self._admit)()
        except Http404:
            await self.close()
            return
        self.campaign_id, self.viewer, self._group = campaign.id, viewer, socket_group(campaign, viewer)
        self._sent = SentPanels(campaign.id)
        # Joining the group before reading means that no change can fall between the two.
        await self.channel_layer.group_add(self._group, self.channel_name)
        await self.accept()
        await self._send_all_panels()
        await self._mark_online()

    def _admit(self) -> tuple[Campaign, Viewer]:
        scope: Any = self.scope
        route = scope["url_route"]["kwargs"]
        return access.admit(route["role"], route["key"], scope["user"], scope["cookies"])

    async def disconnect(self, code: int) -> None:
        with suppress(Http404, *OUTAGES):
            if self._group:
                await self.channel_layer.group_discard(self._group, self.channel_name)
            if self.viewer and self.viewer.seat:
                await database_sync_to_async(presence.leave)(
                    self.campaign_id, self.viewer.seat, self.channel_name
                )

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.viewer is None:
            return
        if text_data == "ping":
            await self.send("pong")
            return
        try:
            text = text_data or ""
            async with _tap_queue.take(self.campaign_id, urgent=dispatch.is_reveal(self.viewer, text)):
                reply = await database_sync_to_async(dispatch.answer)(self.campaign_id, self.viewer, text)
        except Http404:
            await self.dismiss({})
        else:
            await self.send(msgspec.json.encode(reply).decode())

    async def push(self, message: dict[str, Any]) -> None:
        if self.viewer is None:
            return
        if changed := self._sent.changed_panels(message):
            panels = changed if self._frames else without_loaded(changed, self._loaded_digests())
            self._frames += 1
            await self.send(msgspec.json.encode({"revision": self._frames, "panels": panels}).decode())
        if message["offline"] and message["revision"] > self._online_since:
            # Another tab or device of this seat has closed, and this one is still here.
            await self._mark_online()

    def _loaded_digests(self) -> list[str]:
        scope: Any = self.scope
        query: bytes = scope["query_string"]
        return query.decode("latin-1").split("-")

    async def dismiss(self, message: dict[str, Any]) -> None:
        if self.viewer:
            self.viewer = None
            await self.close(DISMISSED)

    async def _mark_online(self) -> None:
        if self.viewer and self.viewer.seat:
            with suppress(Http404, *OUTAGES):
                self._online_since = await database_sync_to_async(presence.arrive)(
                    self.campaign_id, self.viewer.seat, self.channel_name
                )

    async def _send_all_panels(self) -> None:
        try:
            await self.push(await database_sync_to_async(self._full_push)())
        except Http404:
            await self.dismiss({})

    def _full_push(self) -> dict[str, Any]:
        assert self.viewer
        # A device that was signed out before it joined the group has missed its dismissal.
        if self.viewer.seat and self._admit()[1].seat != self.viewer.seat:
            raise Http404
        state = TableState(self.campaign_id)
        viewer = dispatch.current_viewer(state, self.viewer)
        return push_message(state, viewer, build_views(state, viewer))
