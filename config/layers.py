"""The channel layer for a server that is one process."""

import asyncio
import itertools
from typing import Any

from channels.layers import BaseChannelLayer

Message = dict[str, Any]


class LocalLayer(BaseChannelLayer):
    """Unlike the stock in-memory layer, it scans nothing, drops nothing and lets no group expire.

    A queue needs no limit: its consumer never waits for its socket, and the server cuts off a socket
    that stops reading.
    """

    extensions = ["groups", "flush"]

    def __init__(self) -> None:
        super().__init__()
        self._numbers = itertools.count()
        self.channels: dict[str, asyncio.Queue[Message]] = {}
        self._members: dict[str, set[str]] = {}
        self._groups_of: dict[str, set[str]] = {}

    async def new_channel(self, prefix: str = "socket") -> str:
        channel = f"{prefix}!{next(self._numbers)}"
        self.channels[channel] = asyncio.Queue()
        # A consumer that crashes never leaves its groups, so its channel ends with its task.
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self._forget(channel))
        return channel

    async def send(self, channel: str, message: Message) -> None:
        if channel in self.channels:
            self.channels[channel].put_nowait(dict(message))  # a copy, as through Redis

    async def receive(self, channel: str) -> Message:
        return await self.channels[channel].get()

    async def group_add(self, group: str, channel: str) -> None:
        self.require_valid_group_name(group)
        self._members.setdefault(group, set()).add(channel)
        self._groups_of.setdefault(channel, set()).add(group)

    async def group_discard(self, group: str, channel: str) -> None:
        self._groups_of.get(channel, set()).discard(group)
        self._leave(group, channel)

    async def group_send(self, group: str, message: Message) -> None:
        for channel in self._members.get(group, ()):
            await self.send(channel, message)

    async def flush(self) -> None:
        for channel in [*self.channels, *self._groups_of]:
            self._forget(channel)

    def _forget(self, channel: str) -> None:
        self.channels.pop(channel, None)
        for group in self._groups_of.pop(channel, ()):
            self._leave(group, channel)

    def _leave(self, group: str, channel: str) -> None:
        members = self._members.get(group, set())
        members.discard(channel)
        if not members:
            self._members.pop(group, None)
