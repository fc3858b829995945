"""The order in which a busy server does the tables' work, one piece at a time.

Tables take turns, and a reveal goes first, since a whole table waits on it. But a Warden or a table that has
just had more than a fair share of the server's time waits behind all that have not.
"""

import asyncio
import math
import time
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass

FAIR_SHARE = 0.1  # of the server's time
BURST = 0.1  # seconds of work that may be had at once
LONGEST_MEMORY = 3.0  # seconds after which any amount of work is forgotten
LONGEST_TURN = 0.1  # seconds, after which what can wait does
LONG_WAIT = 2.0  # seconds, which is half of what a page will wait


@dataclass(frozen=True, eq=False)
class _Tap:
    table: str
    warden: str
    urgent: bool
    may_run: asyncio.Event


class _Usage:
    """How much of the server's time each name has had lately, as a leaky bucket."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}  # when it will be empty, and was last filled

    def add(self, name: str, seconds: float, now: float) -> None:
        self._buckets = {other: times for other, times in self._buckets.items() if times[0] > now}
        empty_at, _ = self._buckets.get(name, (now, now))
        self._buckets[name] = min(empty_at + seconds / FAIR_SHARE, now + LONGEST_MEMORY), now

    def place(self, name: str, now: float) -> float:
        """The lowest for a name within its share. Past that, the one served longest ago is lower."""
        empty_at, served = self._buckets.get(name, (now, now))
        return served if empty_at - now > BURST / FAIR_SHARE else -math.inf


class TapQueue:
    """Lets one tap run at a time.

    Taps of one table keep their order, so a reveal never overtakes its own slips.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._waiting: dict[str, deque[_Tap]] = {}  # by table, in the order of their turns
        self._current: _Tap | None = None
        self._started = 0.0
        self._tables, self._wardens = _Usage(), _Usage()

    @asynccontextmanager
    async def take(
        self,
        table: str,
        *,
        warden: str = "",
        urgent: bool = False,
        meanwhile: Callable[[], Awaitable[None]] | None = None,
    ) -> AsyncIterator[None]:
        """Waits for the table's turn, and calls `meanwhile` after each `LONG_WAIT` of that."""
        tap = _Tap(table, warden or table, urgent, asyncio.Event())
        self._waiting.setdefault(table, deque()).append(tap)
        try:
            self._start_next()
            while not tap.may_run.is_set():
                with suppress(TimeoutError):
                    async with asyncio.timeout(LONG_WAIT):
                        await tap.may_run.wait()
                if meanwhile and not tap.may_run.is_set():
                    await meanwhile()
            yield
        finally:
            self._finish(tap)

    def is_overrunning(self, table: str) -> bool:
        """Whether the table has the turn, and has kept it so long that more work should wait for another."""
        if self._current is None or self._current.table != table:
            return False
        return self._clock() - self._started >= LONGEST_TURN

    def _finish(self, tap: _Tap) -> None:
        taps = self._waiting[tap.table]
        taps.remove(tap)
        if not taps:
            del self._waiting[tap.table]
        if self._current is tap:
            now = self._clock()
            self._tables.add(tap.table, now - self._started, now)
            self._wardens.add(tap.warden, now - self._started, now)
            if taps:
                self._waiting[tap.table] = self._waiting.pop(tap.table)
            self._current = None
            self._start_next()

    def _start_next(self) -> None:
        if self._current is None and self._waiting:
            self._started = self._clock()
            self._current = min(self._waiting.values(), key=self._rank)[0]
            self._current.may_run.set()

    def _rank(self, taps: deque[_Tap]) -> tuple[float, float, bool]:
        return (
            self._wardens.place(taps[0].warden, self._started),
            self._tables.place(taps[0].table, self._started),
            not any(tap.urgent for tap in taps),
        )


tap_queue = TapQueue()
