"""Holds each seat, Warden and table screen to a limit of sockets in this process.

A new socket is always let in, so stale tabs lock nobody out. The one that has been idle longest gives way.
"""

from collections.abc import Hashable
from typing import Generic, TypeVar

from campaigns.engine import limits
from campaigns.engine.events import Role

S = TypeVar("S", bound=Hashable)


class OpenSockets(Generic[S]):
    def __init__(self) -> None:
        self._by_group: dict[str, dict[S, None]] = {}  # the longest idle first

    def add(self, group: str, role: Role, socket: S) -> S | None:
        """Counts the socket, and gives the one that must close to make room for it, if any."""
        sockets = self._by_group.setdefault(group, {})
        sockets[socket] = None
        if len(sockets) <= (limits.SCREEN_SOCKETS if role is Role.SCREEN else limits.SOCKETS):
            return None
        del sockets[idlest := next(iter(sockets))]
        return idlest

    def mark_used(self, group: str, socket: S) -> None:
        if socket in (sockets := self._by_group.get(group, {})):
            sockets[socket] = sockets.pop(socket)

    def remove(self, group: str, socket: S) -> None:
        sockets = self._by_group.get(group, {})
        sockets.pop(socket, None)
        if not sockets:
            self._by_group.pop(group, None)
