"""Times one table's taps while another Warden floods the large button."""

import asyncio
import time
from contextlib import AsyncExitStack
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from campaigns.engine import limits
from config.bench.browser import Browser
from config.bench.crowd import TAP_TIMEOUT
from config.bench.processes import Server
from config.bench.tables import SocketGroup, Table, seed

SECONDS = 10
IN_FLIGHT = 5  # presses that each socket sends without waiting for an answer
PAUSE = 0.05  # between the other table's taps


async def measure(scratch: Path, seconds: float = SECONDS) -> dict[str, Any]:
    """The Warden has as many sockets as are allowed. Each presses for whichever stage it last saw."""
    ours, theirs = await asyncio.to_thread(seed, scratch / "flood", 2)
    with Server(scratch / "flood") as server:
        browser = partial(Browser, server.port)
        table, flooded = Table(ours, browser), Table(theirs, browser)
        consoles = [Table(theirs, browser) for _ in range(limits.SOCKETS)]
        sockets = SocketGroup([*(console.warden for console in consoles), *flooded.players])
        refused: list[bool] = []
        async with table, sockets, AsyncExitStack() as on_exit:
            await table.finish_round()  # so that no template is compiled while a tap is timed
            for console in consoles * IN_FLIGHT:
                on_exit.callback(asyncio.create_task(_press(console, refused)).cancel)
            taps = await _time_taps(table, seconds)
    return {
        "flood_tap_ms": round(max(taps) * 1000),
        "flood_median_ms": round(median(taps) * 1000),
        "flood_taps": len(taps),
        "flood_presses": len(refused),
        "flood_presses_played": refused.count(False),
    }


async def _press(console: Table, refused: list[bool]) -> None:
    while True:
        refused.append(bool(await console.warden.attempt("advance", {"stage": [console.token]})))


async def _time_taps(table: Table, seconds: float) -> list[float]:
    taps: list[float] = []
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        await asyncio.sleep(PAUSE)
        sent = time.perf_counter()
        try:
            await asyncio.wait_for(table.tap(), TAP_TIMEOUT)
        except TimeoutError:
            return [*taps, TAP_TIMEOUT]
        taps.append(time.perf_counter() - sent)
    return taps
