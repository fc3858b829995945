"""Measure speed, load and size on this machine, with scratch data. Takes about five minutes."""

import argparse
import json
import signal
import sys
import tempfile
from pathlib import Path

from campaigns.engine.refusal import Refused
from config.server.listener import allow_many_sockets

MOST_TABLES = 2_000
PARTS = ("steady", "restart", "heavy", "flood", "years")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print the figures as JSON")
    parser.add_argument("--tables", type=int, nargs="+", metavar="N", help="the numbers of tables to try")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=(), help="measure only these parts")


def run(arguments: argparse.Namespace) -> int:
    import asyncio

    from config.bench.parts import measure
    from config.bench.report import as_text
    from config.bench.run import Plan

    if arguments.tables and not all(1 <= count <= MOST_TABLES for count in arguments.tables):
        raise Refused(f"--tables takes numbers from 1 to {MOST_TABLES:,}.")
    allow_many_sockets()
    # So that the servers it started are stopped with it.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with tempfile.TemporaryDirectory(prefix="facedown-bench-") as scratch:
        try:
            plan = Plan(arguments.tables or Plan.steps)
            figures = asyncio.run(measure(Path(scratch), plan, arguments.only))
        except TimeoutError:
            logs = "".join(log.read_text() for log in Path(scratch).glob("*/server.log"))
            raise Refused(f"A server stopped answering. {logs}") from None
    print(json.dumps(figures) if arguments.json else as_text(figures))
    return 0
