"""Turns measurements into the figures that are printed, each beside the limit that it must meet."""

from collections.abc import Sequence
from statistics import median
from typing import Any

from config.bench.crowd import Crowd, p95
from config.bench.quiet import Quiet

AT_MOST = {
    "reveal_vs_bare": 5,
    "loaded_vs_idle": 4,
    "lost": 0,
    "rss_mb": 250,
    "long_vs_new": 1.2,
    "phone_kb": 125,
    "round_kb": 60,
    "restart_s": 15,
    "worst_tap_ms": 300,
    "flood_tap_ms": 300,
    "ten_years_vs_new": 1.3,
}
FEWEST_TABLES = 150
SLOW_SECONDS = 1.0  # an answer that a table has to wait for


def copes(crowd: Crowd) -> bool:
    """Whether every table got its reveal, with nothing lost and no slow answers."""
    # Reveals go first, so they alone would hide a server on which the seals are waiting.
    slowest = max(crowd.p95_seconds, p95(crowd.taps))
    return len(crowd.reveals) == crowd.tables and not crowd.lost and slowest <= SLOW_SECONDS


def step_figures(crowd: Crowd, quiet: Quiet) -> dict[str, Any]:
    return {
        "tables": crowd.tables,
        "loaded_vs_idle": round(crowd.p95_seconds / p95([reveal.seconds for reveal in quiet.reveals]), 2),
        "lost": crowd.lost,
        "rss_mb": crowd.rss_mb and round(crowd.rss_mb),
        "median_ms": _ms(crowd.median_seconds),
        "p95_ms": _ms(crowd.p95_seconds),
        "any_tap_p95_ms": _ms(p95(crowd.taps)),
    }


def missed(figures: dict[str, Any]) -> list[str]:
    over = [key for key, bar in AT_MOST.items() if (figures.get(key) or 0) > bar]
    return over + (["tables"] if figures.get("tables", FEWEST_TABLES) < FEWEST_TABLES else [])


def figures_of(quiet: Quiet, crowds: Sequence[Crowd], phone_bytes: int) -> dict[str, Any]:
    """All the figures.

    Those under load are of the largest crowd up to which every limit held, or else of the first.
    """
    steps = [step_figures(crowd, quiet) for crowd in crowds]
    best = steps[0]
    for crowd, step in zip(crowds, steps, strict=True):
        if set(missed(step)) - {"tables"} or not copes(crowd):
            break
        best = step
    reveals = [reveal.seconds for reveal in quiet.reveals]
    long_ratios = {
        "reveal": median(reveal.seconds for reveal in quiet.long_reveals) / median(reveals)
    } | quiet.page_ratios
    figures = {
        "reveal_vs_bare": round(median(reveals) / median(quiet.bare_seconds), 2),
        "tables": best["tables"],
        "loaded_vs_idle": best["loaded_vs_idle"],
        "lost": best["lost"] + sum(reveal.missing for reveal in [*quiet.reveals, *quiet.long_reveals]),
        "rss_mb": best["rss_mb"],
        "long_vs_new": round(max(long_ratios.values()), 2),
        "phone_kb": round(phone_bytes / 1000, 1),
        "round_kb": round(median(quiet.round_bytes) / 1000, 1),
        "stops_coping_at": next((crowd.tables for crowd in crowds if not copes(crowd)), None),
        "rounds": len(reveals),
        "reveal_ms": _ms(median(reveals)),
        "reveal_p95_ms": _ms(p95(reveals)),
        "bare_ms": _ms(median(quiet.bare_seconds)),
        "frame_kb": round(median(reveal.frame_bytes for reveal in quiet.reveals) / 1000, 1),
        "long_vs_new_by_part": {part: round(ratio, 2) for part, ratio in long_ratios.items()},
        "steps": steps,
    }
    return figures | {"missed": missed(figures)}


def as_text(figures: dict[str, Any]) -> str:
    bars = {key: f"{bar} or less" if bar else "0" for key, bar in AT_MOST.items()}
    bars["tables"] = f"{FEWEST_TABLES} or more"
    lines = [
        f"{key:<18}{figures[key]!s:>7}   bar: {bars[key]}{'   MISSED' if key in figures['missed'] else ''}"
        for key in figures
        if key in bars
    ]
    if "steps" not in figures:
        return "\n".join(lines)
    limit = figures["stops_coping_at"]
    return "\n".join(
        [
            *lines,
            f"A reveal takes {figures['reveal_ms']} ms, and a bare broadcast {figures['bare_ms']} ms.",
            f"It stops coping at {limit} tables."
            if limit
            else f"It still coped with {figures['steps'][-1]['tables']} tables, the most that were tried.",
        ]
    )


def _ms(seconds: float) -> float:
    return round(seconds * 1000, 1)
