"""The benchmark's load on two processes, PostgreSQL and Redis: `python -m tests.cluster.bench`."""

import asyncio
import json
import tempfile
import time
from pathlib import Path
from statistics import median

from config.bench import report
from config.bench.processes import Server
from config.bench.quiet import WARM_UP, Quiet, settled_round
from config.bench.run import SECONDS, Plan, browsers_for, measure_crowds
from config.bench.tables import Table, seed
from config.server.listener import allow_many_sockets
from tests.cluster.services import Postgres, Redis


class DurablePostgres(Postgres):
    """It waits for the disk at each commit, as a real one would."""

    def command(self):
        return [part for part in super().command() if part != "-F"]


async def measure(folder, settings):
    plan, deadline = Plan(steps=(25, 50, 100, 150, 200)), time.monotonic() + SECONDS
    alone, *keys = seed(folder, max(plan.steps) + 1, **settings)
    with Server(folder, **settings) as first, Server(folder, **settings) as second:
        async with Table(alone, browsers_for([first, second])) as table:
            reveals = [await settled_round(table) for _ in range(WARM_UP + plan.rounds)][WARM_UP:]
        quiet = Quiet(reveals, [], [], {}, [])
        crowds = await measure_crowds([first, second], keys, plan, quiet, deadline)
    return {
        "reveal_ms": round(median(reveal.seconds for reveal in reveals) * 1000, 1),
        "stops_coping_at": next((crowd.tables for crowd in crowds if not report.copes(crowd)), None),
        "steps": [report.step_figures(crowd, quiet) for crowd in crowds],
    }


if __name__ == "__main__":
    allow_many_sockets()
    with tempfile.TemporaryDirectory() as scratch, DurablePostgres() as postgres, Redis() as redis:
        urls = {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url()}
        print(json.dumps(asyncio.run(measure(Path(scratch), urls))))
