"""Many tables on one server, each playing a round every period."""

import asyncio
import random
import time
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median, quantiles

from config.bench.tables import TAPS, Reveal, Table

LATE = 5.0  # seconds behind, at which a table gives up its round
TAP_TIMEOUT = 15.0  # seconds for one tap, after which its answer counts as lost


@dataclass(frozen=True)
class Crowd:
    """What was measured with this many tables playing at once."""

    tables: int
    reveals: list[Reveal]
    lost: int
    rss_mb: float | None
    taps: Sequence[float] = (0,)  # seconds from when each was due until it was answered

    @property
    def median_seconds(self) -> float:
        return median([reveal.seconds for reveal in self.reveals] or [LATE])

    @property
    def p95_seconds(self) -> float:
        return p95([reveal.seconds for reveal in self.reveals] + [LATE] * (self.tables - len(self.reveals)))


def p95(values: Sequence[float]) -> float:
    return quantiles(values, n=20, method="inclusive")[-1] if len(values) > 1 else values[0]


async def play_crowd(
    tables: Sequence[Table], period: float, chance: random.Random
) -> tuple[list[Reveal], int, list[float]]:
    """Plays one period: a round at each table. Gives the reveals, the losses and how long each tap took.

    The taps are timed in advance, so a slow server is given no less to do. Each table goes on from where
    it stood, so their reveals are spread over the whole period.
    """
    start = time.monotonic()
    taps: list[float] = []
    played = await asyncio.gather(
        *(
            _play(table, sorted(start + chance.uniform(0, period) for _ in range(TAPS)), taps)
            for table in tables
        )
    )
    return [reveal for reveal, _ in played if reveal], sum(lost for _, lost in played), taps


async def _play(table: Table, times: list[float], taps: list[float]) -> tuple[Reveal | None, int]:
    reveal = None
    for due in times:
        if time.monotonic() > due + LATE:
            return None, 0
        await asyncio.sleep(due - time.monotonic())
        try:
            async with asyncio.timeout(TAP_TIMEOUT):
                reveal = await table.tap() or reveal
            taps.append(time.monotonic() - due)
        except TimeoutError:
            return None, 1
    return reveal, reveal.missing if reveal else 0
