import asyncio
from dataclasses import replace

from config.bench import flood, report, restart
from config.bench.crowd import TAP_TIMEOUT, Crowd
from config.bench.quiet import Quiet
from config.bench.run import Plan, measure
from config.bench.tables import Reveal

QUIET = Quiet(
    [Reveal(0.010, 9000, 0)] * 20, [Reveal(0.011, 9000, 0)] * 20, [0.002] * 20, {"phone": 1.0}, [40_000]
)


def crowd(tables, seconds, lost=0):
    return Crowd(tables, [Reveal(seconds, 9000, 0)] * tables, lost, 150.0)


def test_a_small_run_loses_nothing_and_a_first_visit_and_a_round_are_within_their_budgets(tmp_path):
    figures = asyncio.run(measure(tmp_path, Plan(steps=[2], period=1, rounds=1, events=200)))
    assert (figures["tables"], figures["lost"], figures["missed"][-1]) == (2, 0, "tables")
    assert 40 < figures["phone_kb"] <= 125
    assert 10 < figures["round_kb"] <= 60
    assert "MISSED" in report.as_text(figures)


def test_the_figures_are_those_of_the_largest_crowd_within_every_bar():
    figures = report.figures_of(
        QUIET, [crowd(100, 0.02), crowd(200, 0.03), crowd(300, 0.5), crowd(400, 2)], 1000
    )
    wanted = {"reveal_vs_bare": 5, "tables": 200, "loaded_vs_idle": 3, "long_vs_new": 1.1, "missed": []}
    assert figures | wanted == figures
    assert figures["stops_coping_at"] == 400


def test_a_first_crowd_that_misses_a_bar_is_reported_as_it_was():
    assert report.figures_of(QUIET, [crowd(100, 0.05, lost=1)], 1000)["missed"] == [
        "loaded_vs_idle",
        "lost",
        "tables",
    ]


def test_quick_reveals_do_not_hide_seals_that_are_kept_waiting():
    figures = report.figures_of(QUIET, [crowd(100, 0.02), replace(crowd(150, 0.02), taps=[4.0])], 1000)
    assert (figures["tables"], figures["stops_coping_at"]) == (100, 150)


def test_a_small_restart_brings_every_page_back_on_few_threads(tmp_path):
    figures = asyncio.run(restart.measure(tmp_path, tables=4))
    assert (figures["restart_sockets"], figures["restart_sockets_back"]) == (28, 28)
    assert (figures["restart_threads"] or 0) < 15


def test_a_table_plays_on_beside_a_short_flood(tmp_path):
    figures = asyncio.run(flood.measure(tmp_path, seconds=1))
    assert figures["flood_tap_ms"] < TAP_TIMEOUT * 1000
    assert figures["flood_presses"] > figures["flood_presses_played"] > 0
