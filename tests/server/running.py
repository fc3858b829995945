"""Runs `facedown` as its users do: in a process of its own, on a scratch folder."""

import asyncio
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from config.backups import read_only
from config.bench.processes import PACKAGES, clean_environment
from config.bench.tables import PLAYERS, REVEAL, SEALS, TAPS


def facedown(*arguments, under=(), **settings):
    command = [*under, sys.executable, "-m", "config", *map(str, arguments)]
    environment = clean_environment(**settings)
    return subprocess.run(command, cwd=PACKAGES, env=environment, capture_output=True, text=True, timeout=120)


def refusal(result):
    """The one line of a command that said no."""
    assert result.returncode == 2, result.stdout + result.stderr
    (line,) = result.stderr.splitlines()
    return line


def set_limit(server, name, value):
    if sys.platform != "linux":
        pytest.skip("Only Linux can limit a running process.")
    import resource

    kind = getattr(resource, name)
    resource.prlimit(server.process.pid, kind, (value, resource.prlimit(server.process.pid, kind)[1]))


def cap_memory(server, spare_megabytes):
    """From now on the server can allocate only this much more."""
    status = Path(f"/proc/{server.process.pid}/status")
    held = int(re.findall(r"VmData:\s*(\d+)", status.read_text())[0]) if status.exists() else 0
    set_limit(server, "RLIMIT_DATA", held * 1024 + spare_megabytes * 2**20)


def play(table, scene, seconds=180):
    """Runs the coroutine function `scene` with the table's seven sockets open."""

    async def seated():
        async with table, asyncio.timeout(seconds):
            await scene()

    asyncio.run(seated())


def sqlite_reader(path):
    def query(statement):
        with read_only(path) as database:
            return database.execute(statement).fetchall()

    return query


def check_history(table, query, sealing=PLAYERS):
    """Every tap that was confirmed is stored, and each round is resolved once or not at all."""
    records = {key: json.loads(text) for key, text in query("SELECT key, record FROM table_round")}
    steps = "table_step WHERE label LIKE 'Reveal%'"
    reveals = dict(query(f"SELECT round, COUNT(*) FROM {steps} GROUP BY round"))
    told = query(f"SELECT round FROM {steps} AND id IN (SELECT step_id FROM table_line)")
    (fight,) = query('SELECT "key", round, stage FROM combat_fight')
    scene = dict(zip(("id", "round", "stage"), fight, strict=True))
    for number in range(1, table.round + 1):
        key, confirmed = f"{scene['id']}:{number}", table.taps - (number - 1) * TAPS
        slips = records.get(key, {}).get("slips", {})
        written = [slips[character] for character in table.keys.players if character in slips]
        for seat in range(min(sealing, confirmed - SEALS)):
            assert written[seat]["values"]["target"] == table.target(seat, number)
        resolved = reveals.get(key, 0)
        assert resolved in ({1} if confirmed > REVEAL else {0, 1} if confirmed == REVEAL else {0})
        assert {slip["face_up"] for slip in written} <= {bool(resolved)}
        assert ((key,) in told) == bool(resolved)
        assert (scene["round"] > number or (scene["round"], scene["stage"]) == (number, "done")) == bool(
            resolved
        )
