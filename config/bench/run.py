"""Steady play: one table, and then more and more of them."""

import asyncio
import gc
import random
import sys
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AsyncExitStack, ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from config.bench import report
from config.bench.browser import Browser
from config.bench.crowd import LATE, Crowd, play_crowd
from config.bench.processes import Server
from config.bench.quiet import BareServer, Quiet, first_visit_bytes, measure_quiet
from config.bench.tables import TAPS, Table, TableKeys, seed

SECONDS = 220
SEATING_AT_ONCE = 4


@dataclass(frozen=True)
class Plan:
    steps: Sequence[int] = (50, 100, 150, 200, 300, 400)
    period: float = 20
    rounds: int = 60
    events: int = 100_000


def progress(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


async def measure(scratch: Path, plan: Plan) -> dict[str, Any]:
    deadline = time.monotonic() + SECONDS
    progress(f"Setting out {max(plan.steps)} tables, and a campaign of {plan.events:,} events ...")
    with ThreadPoolExecutor() as threads:
        crowd_keys = threads.submit(seed, scratch / "crowd", max(plan.steps))
        # Each has a database to itself, or a scan of every line would cost both the same.
        (long_keys,), (new_keys, spare) = seed(scratch / "long", 1, plan.events), seed(scratch / "new", 2)
    with ExitStack() as servers:
        bare = servers.enter_context(BareServer(scratch / "bare"))
        new, long = (servers.enter_context(Server(scratch / name)) for name in ("new", "long"))
        progress("One table, in turn with the long campaign and a bare broadcast ...")
        tables = Table(new_keys, partial(Browser, new.port)), Table(long_keys, partial(Browser, long.port))
        quiet = await measure_quiet(bare.port, *tables, plan.rounds)
        phone_bytes = await first_visit_bytes(new.port, spare)
    with Server(scratch / "crowd") as server:
        crowds = await measure_crowds([server], crowd_keys.result(), plan, quiet, deadline)
    return report.figures_of(quiet, crowds, phone_bytes)


async def measure_crowds(
    servers: Sequence[Server], keys: list[TableKeys], plan: Plan, quiet: Quiet, deadline: float
) -> list[Crowd]:
    """Seats more tables step by step, until the server stops coping or the time is up.

    With several servers, each table's sockets take turns among them.
    """
    tables: list[Table] = []
    crowds: list[Crowd] = []
    chance, seconds_a_table = random.Random(0), 0.0
    async with AsyncExitStack() as seated:
        seated.callback(gc.enable)
        for count in sorted(set(plan.steps)):
            started, coming = time.monotonic(), keys[len(tables) : count]
            if crowds and started + seconds_a_table * len(coming) + plan.period + LATE > deadline:
                progress(f"There is no time left for {count} tables.")
                break
            progress(f"{count} tables, for {plan.period:g} s ...")
            tables += await _seat(seated, browsers_for(servers), coming)
            seconds_a_table = (time.monotonic() - started) / len(coming)
            gc.disable()  # A pause of this process would be blamed on the server.
            reveals, lost, taps = await play_crowd(tables, plan.period, chance)
            megabytes = sum(server.peak_megabytes() or 0 for server in servers) or None
            crowds.append(Crowd(count, reveals, lost, megabytes, taps or [LATE]))
            figures = report.step_figures(crowds[-1], quiet)
            progress("  " + ", ".join(f"{name} {value}" for name, value in figures.items()))
            if not report.copes(crowds[-1]):
                break
        for server in servers:
            server.kill()  # Closing thousands of sockets one by one would use up the time that is left.
    return crowds


def browsers_for(servers: Sequence[Server]) -> Callable[[], Browser]:
    ports = cycle(server.port for server in servers)
    return lambda: Browser(next(ports))


async def _seat(
    seated: AsyncExitStack, browser: Callable[[], Browser], keys: Sequence[TableKeys]
) -> list[Table]:
    """Connects these tables. Each plays on to a different tap of its first round, so they are not in step."""
    slots = asyncio.Semaphore(SEATING_AT_ONCE)

    async def seat(table: Table, tap: int) -> Table:
        async with slots, asyncio.timeout(60):
            await seated.enter_async_context(table)
            await table.play_until(tap)
        return table

    return await asyncio.gather(
        *(seat(Table(table_keys, browser), number % TAPS) for number, table_keys in enumerate(keys))
    )
