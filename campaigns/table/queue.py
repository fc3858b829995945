"""The order in which a busy server handles taps. A reveal goes first, since a whole table waits on it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class _Tap:
    table: str
    urgent: bool
    may_run: asyncio.Event


class TapQueue:
    """Lets one tap run at a time.

    Taps of one table keep their order, so a reveal never overtakes its own slips.
    """

    def __init__(self) -> None:
        self._waiting: list[_Tap] = []
        self._current: _Tap | None = None

    @asynccontextmanager
    async def take(self, table: str, *, urgent: bool) -> AsyncIterator[None]:
        self._waiting.append(tap := _Tap(table, urgent, asyncio.Event()))
        try:
            self._start_next()
            await tap.may_run.wait()
            yield
        finally:
            self._waiting.remove(tap)
            if self._current is tap:
                self._current = None
                self._start_next()

    def _start_next(self) -> None:
        if self._current is None and self._waiting:
            # Serve the first table with an urgent tap, or else the first of all, from its oldest tap.
            table = next((tap for tap in self._waiting if tap.urgent), self._waiting[0]).table
            self._current = next(tap for tap in self._waiting if tap.table == table)
            self._current.may_run.set()
