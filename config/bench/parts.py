"""The whole benchmark: steady play, and then each kind of bad day."""

from collections.abc import Awaitable, Callable, Collection
from functools import partial
from pathlib import Path
from typing import Any

from config.bench import flood, heavy_work, report, restart, run, ten_years

Part = Callable[[Path], Awaitable[dict[str, Any]]]


async def measure(scratch: Path, plan: run.Plan, only: Collection[str] = ()) -> dict[str, Any]:
    parts: dict[str, tuple[str, Part]] = {
        "steady": ("Steady play", partial(run.measure, plan=plan)),
        "restart": ("A restart under 100 tables", restart.measure),
        "heavy": ("A table beside another's heavy work", heavy_work.measure),
        "flood": ("A table beside a flood of presses", flood.measure),
        "years": ("A ten-year campaign in turn with a new one", ten_years.measure),
    }
    figures: dict[str, Any] = {}
    for name, (title, part) in parts.items():
        if name in only or not only:
            run.progress(f"{title} ...")
            figures |= await part(scratch)
    return figures | {"missed": report.missed(figures)}
