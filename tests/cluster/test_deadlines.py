"""Deadlines with two processes."""

import itertools

import psycopg
import pytest

from config.bench.browser import Browser
from config.bench.tables import REVEAL, TAPS, Table
from tests.cluster.test_cluster import cluster, postgres  # noqa: F401 (fixtures)
from tests.server.running import play

pytestmark = pytest.mark.cluster


def test_two_processes_reveal_once_for_one_deadline(cluster):  # noqa: F811
    cluster.start()
    table = cluster.table()
    cluster.query("UPDATE campaigns_campaign SET by_post = true RETURNING id")
    play(table, lambda: table.play_until(REVEAL - 1))
    token = table.token
    for server in cluster.servers:
        server.kill()
    cluster.query("UPDATE table_table SET due = now(), deadline = now() RETURNING due")

    # Both processes start while the row is held, so both see that it is due and are trying to claim it.
    with psycopg.connect(cluster.settings["DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM table_table FOR UPDATE")
        for server in cluster.servers:
            server.start()

    ports = itertools.cycle(server.port for server in cluster.servers)
    table = Table(table.keys, lambda: Browser(next(ports)))

    async def scene():
        assert (await table.shown(token)).missing == 1
        # With every slip down, one process reveals, and the sockets on both are told.
        table.taps = TAPS
        await table.play_until(REVEAL)
        assert (await table.shown(token.replace(":1:0:", ":2:0:"))).missing == 0

    play(table, scene)
    reveals = cluster.query("SELECT label FROM table_step WHERE label LIKE 'Reveal%' ORDER BY id")
    assert reveals == [("Reveal (round 1)",), ("Reveal (round 2)",)]
    assert cluster.query("SELECT COUNT(*) FROM table_line WHERE text LIKE 'Time is up%'") == [(1,)]
    assert cluster.query("SELECT due FROM table_table") == [(None,)]
    assert "Traceback" not in cluster.servers[0].log
