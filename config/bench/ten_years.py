"""A reveal, a note and a hoard move in a campaign of ten years, against the same in a new one.

The two take turns, each on a server of its own, so that noise hits both. A tap is timed from sending it
to the last of the seven sockets showing it. Notes and moves are made between scenes, when the screens show
the most.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from config.bench.browser import Browser
from config.bench.processes import Server
from config.bench.tables import REVEAL, Table, set_out

WARM_UP, TURNS = 4, 40
SECONDS = 12  # for each part, after which a slow machine takes no more turns
SETTLE = 0.01
MOVED = "treasure-500"


@dataclass(frozen=True)
class Tap:
    seconds: float
    pushed: int  # bytes before compression, to all the sockets together


async def measure(scratch: Path) -> dict[str, Any]:
    (new_keys,), (old_keys,) = await asyncio.gather(
        *(
            asyncio.to_thread(set_out, "ten_years_seeding", scratch / f"ten-years-{age}", age == "old")
            for age in ("new", "old")
        )
    )
    with Server(scratch / "ten-years-new") as new_server, Server(scratch / "ten-years-old") as old_server:
        new = Table(new_keys, partial(Browser, new_server.port))
        old = Table(old_keys, partial(Browser, old_server.port))
        async with new, old:
            parts = {"reveal": await _in_turns(_reveal, new, old)}
            for table in (new, old):
                await table.warden.do("end_scene", {"scene": [table.token.partition(":")[0]]})
            parts["note"] = await _in_turns(_note, new, old)
            parts["hoard_move"] = await _in_turns(_hoard_move, new, old)
    ratios = {part: round(old.seconds / new.seconds, 2) for part, (new, old) in parts.items()}
    return {
        "ten_years_vs_new": max(ratios.values()),
        "ten_years_by_part": ratios,
        "ten_years_ms": {part: _both(taps, lambda tap: tap.seconds * 1000) for part, taps in parts.items()},
        "ten_years_push_kb": {
            part: _both(taps, lambda tap: tap.pushed / 1000) for part, taps in parts.items()
        },
    }


def _both(taps: tuple[Tap, Tap], figure: Callable[[Tap], float]) -> dict[str, float]:
    return {"new": round(figure(taps[0]), 1), "ten_years": round(figure(taps[1]), 1)}


async def _in_turns(tap: Callable[[Table, int], Awaitable[Tap]], new: Table, old: Table) -> tuple[Tap, Tap]:
    """The median tap of each."""
    pairs, deadline = [], time.monotonic() + SECONDS
    for number in range(WARM_UP + TURNS):
        if number > 3 * WARM_UP and time.monotonic() > deadline:
            break
        async with asyncio.timeout(60):
            pairs.append((await tap(new, number), await tap(old, number)))
    return _median([pair[0] for pair in pairs[WARM_UP:]]), _median([pair[1] for pair in pairs[WARM_UP:]])


def _median(taps: list[Tap]) -> Tap:
    return Tap(median(tap.seconds for tap in taps), int(median(tap.pushed for tap in taps)))


async def _reveal(table: Table, number: int) -> Tap:
    await table.play_until(REVEAL)
    await asyncio.sleep(SETTLE)
    reveal = await table.finish_round()
    return Tap(reveal.seconds, reveal.frame_bytes * len(table.clients))


async def _note(table: Table, number: int) -> Tap:
    mark = f"on day {number}."
    return await _timed(table, "note", {"text": [f"[[The broker]] lied to us {mark}"]}, "journal", mark)


async def _hoard_move(table: Table, number: int) -> Tap:
    """One thing is passed round the crew."""
    seat = number % len(table.players)
    data = {"items": [MOVED], "to": [list(table.keys.players)[seat]]}
    return await _timed(table, "move_treasure", data, "log", f"to Spacer {seat + 1}.")


async def _timed(table: Table, command: str, data: dict[str, list[str]], panel: str, mark: str) -> Tap:
    await asyncio.sleep(SETTLE)
    for client in table.clients:
        client.panels.pop(panel, None)  # so that the same words from an earlier turn are not taken for these
    sent = time.perf_counter()
    await table.warden.do(command, data)
    last = await table.all_see(panel, mark)
    return Tap(last - sent, sum(client.frame_bytes for client in table.clients))
