"""Real servers that are killed, starved of disk, flooded and ignored, while a table plays on."""

import asyncio
import os
import random
import re
import shutil
import socket
import sqlite3
import sys
from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed

from campaigns.engine import limits
from config.bench.browser import Browser
from config.bench.processes import Server
from config.bench.tables import PLAYERS, SEALS, Table, seed
from config.folder import DATABASE_FILE, RESERVE_FILE, keep_reserve
from tests.server.busy_table import BusyTable
from tests.server.forking import ForkedServer
from tests.server.running import cap_memory, check_history, facedown, play, refusal, set_limit, sqlite_reader

KILLS = int(os.environ.get("KILLS", 3))
KILLS_A_TABLE = 50  # Then a new one begins, since each check reads the whole history.


@pytest.fixture(scope="module")
def seeded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seeded")
    return folder, seed(folder)[0]


@pytest.fixture
def served(seeded, tmp_path):
    """A server, and a table of it that is about to begin."""
    folder, keys = shutil.copytree(seeded[0], tmp_path / "data"), seeded[1]
    with Server(folder, MALLOC_ARENA_MAX="1") as server:
        yield server, Table(keys, partial(Browser, server.port))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="The servers are forked.")
@pytest.mark.parametrize("first", range(0, KILLS, KILLS_A_TABLE))
def test_a_killed_server_keeps_all_that_it_confirmed_and_the_table_plays_on(seeded, tmp_path, first):
    folder, chance = shutil.copytree(seeded[0], tmp_path / "data"), random.Random(first)
    query = sqlite_reader(folder / DATABASE_FILE)
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as database, database:
        database.execute("UPDATE campaigns_campaign SET by_post = 1")

    async def scene():
        doings = (table.keep_playing, table.keep_whispering, table.keep_showing)
        tasks = [asyncio.create_task(doing()) for doing in doings]

        async def until(reached):
            while not reached():
                for task in tasks:
                    assert not task.done(), repr(task.exception())
                await asyncio.sleep(0.005)

        await until(lambda: table.hurried and table.whispered and table.showings)
        for _ in range(min(KILLS_A_TABLE, KILLS - first)):
            await asyncio.sleep(chance.uniform(0, 0.3))
            server.kill()
            await asyncio.sleep(0.05)  # Confirmations that were already on their way count too.
            table.check(query)
            await asyncio.to_thread(server.start)
            await until(lambda resumed=table.taps + 1: table.taps > resumed)
        for task in tasks:
            task.cancel()

    with ForkedServer(folder) as server:
        table = BusyTable(seeded[1], partial(Browser, server.port))
        play(table, scene, seconds=180 + 30 * min(KILLS, KILLS_A_TABLE))
    assert query("PRAGMA integrity_check") == [("ok",)]
    assert min(client.connections for client in table.clients) > 1
    assert server.log == ""


def test_a_full_disk_refuses_with_a_clear_message_and_play_resumes(served):
    server, table = served

    async def scene():
        await table.play_until(SEALS + 2)
        set_limit(server, "RLIMIT_FSIZE", 4096)
        errors = await table.players[2].attempt("seal", await table.slip(2))
        assert "disk is full" in errors[""]
        assert [client.browser.get(client.path).status for client in table.clients[:2]] == [200, 200]
        page = Browser(server.port).post(f"/j/{table.keys.join_token}/", {"name": "Latecomer"})
        assert (page.status, "disk is full" in page.text) == (503, True)
        set_limit(server, "RLIMIT_FSIZE", 2**40)
        assert (await table.finish_round()).missing == 0

    play(table, scene)
    check_history(table, sqlite_reader(server.folder / DATABASE_FILE))


@pytest.mark.skipif(sys.platform != "linux", reason="It needs prlimit.")
def test_a_server_that_can_write_nothing_says_so_in_one_line(seeded, tmp_path):
    folder = shutil.copytree(seeded[0], tmp_path / "data")
    serve = ["serve", "--host=127.0.0.1", "--port=0", "--data-dir", folder]
    assert "is full or failing" in refusal(facedown(*serve, under=["prlimit", "--fsize=0"]))


def test_the_reserve_is_given_up_on_a_full_disk_and_the_warden_is_told(
    table, tmp_path, monkeypatch, settings
):
    settings.DATA_DIR = tmp_path
    keep_reserve(tmp_path)
    assert (tmp_path / RESERVE_FILE).stat().st_size and "disk is full" not in table.warden.page("/")
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    keep_reserve(tmp_path)
    assert not (tmp_path / RESERVE_FILE).exists()
    assert ("disk is full" in table.warden.page("/")) == (connection.vendor == "sqlite")


def test_a_socket_that_stops_reading_is_cut_off_and_holds_no_one_up(served):
    server, table = served
    warden = table.warden

    async def scene():
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        narrow.connect(("127.0.0.1", server.port))
        path = f"{warden.path}socket/"
        async with warden.browser.socket(path, sock=narrow, host=None, port=None) as stalled:
            await stalled.recv()
            stalled.transport.pause_reading()
            cap_memory(server, spare_megabytes=100)
            for _ in range(4):
                await warden.do("add_foes", {"name": ["Rat " * 17], "count": ["45"]})
            assert warden.frame_bytes > limits.MESSAGE_BYTES
            sent = 0
            while sent < 12 * 2**20:  # The kernel takes up to 4 MB before the server notices.
                await warden.do("hurt", {"who": table.keys.foes, "amount": ["1"]})
                sent += warden.frame_bytes
            stalled.transport.resume_reading()
            with pytest.raises(ConnectionClosed):
                while True:
                    await stalled.recv()

    play(table, scene)
    assert [client.connections for client in table.clients] == [1] * (PLAYERS + 1)


def test_a_flood_from_one_seat_is_refused_and_an_oversized_message_closes_its_socket(served):
    server, table = served
    phone = table.players[0]

    async def scene():
        await table.play_until(SEALS)
        cap_memory(server, spare_megabytes=40)
        # Refused before the database is asked, so that a slow machine still sees 20 in a second.
        errors = await asyncio.gather(*(phone.attempt("seal", {}) for _ in range(200)))
        assert any("20 things a second" in error.get("", "") for error in errors)
        async with phone.browser.socket(f"{phone.path}socket/", max_queue=None) as flooder:
            for _ in range(1500):
                await flooder.send("x" * limits.MESSAGE_BYTES)
            await flooder.send("x" * (limits.MESSAGE_BYTES + 1))
            await flooder.wait_closed()
            assert (flooder.close_code, str(limits.MESSAGE_BYTES) in flooder.close_reason) == (1009, True)
        await asyncio.sleep(1)
        assert (await table.finish_round()).missing == 0

    play(table, scene)
    assert server.log == ""


def test_each_limit_of_the_table_is_refused_by_name_with_little_memory_to_spare(served):
    server, table = served
    past_the_limit = [
        ("add_foes", {"name": "Rat", "count": "999999999"}, "200 creatures"),
        ("add_foes", {"name": "Rat", "count": "199"}, "200 creatures"),
        ("add_foes", {"name": "R" * 81}, "80"),
        ("roll", {"dice": "1+" * 30_000 + "1"}, "200 characters"),
        ("roll", {"dice": "999999999d6"}, "200 dice"),
        ("roll", {"dice": "1d999999999"}, "1,000 sides"),
        ("note", {"text": "n" * 10_001}, "10,000"),
    ]

    async def scene():
        cap_memory(server, spare_megabytes=80)
        for command, data, says in past_the_limit:
            errors = await table.warden.attempt(command, {name: [value] for name, value in data.items()})
            assert says in " ".join(errors.values()), command
        link = f"/j/{table.keys.join_token}/"
        asked = [Browser(server.port).post(link, {"name": "Spacer 1"}).text for _ in range(11)]
        assert ["10 a minute" in page for page in asked] == [False] * 10 + [True]
        phone = table.players[0]
        made = [phone.browser.post(f"{phone.path}another/", {"name": f"Clone {n}"}).text for n in range(10)]
        assert ["10 living characters" in page for page in made] == [False] * 9 + [True]
        for note in range(6):
            errors = await phone.attempt("note", {"text": [" ".join(f"[[{note} {n}]]" for n in range(40))]})
            assert ("200 pages" in errors.get("text", "")) == (note == 5)
        for number in range(limits.SEATS - PLAYERS + 1):
            page = Browser(server.port).post(link, {"name": f"Guest {number}"})
            assert ("at most 30 seats" in page.text) == (number == limits.SEATS - PLAYERS)

    play(table, scene)
    assert server.log == ""


def test_too_many_ships_and_too_long_a_report_are_refused_with_little_memory_to_spare(served):
    server, table = served
    warden = table.warden

    async def scene():
        cap_memory(server, spare_megabytes=80)
        await warden.do("end_scene", {"scene": [table.token.partition(":")[0]]})
        for number in range(limits.SHIPS + 1):
            await warden.do("save_ship", {"name": [f"Tug {number}"]})
        ships = re.findall(
            r'name="ships" value="(.*?)"', warden.browser.get(f"{warden.path}dialog/ship_muster/").text
        )
        errors = await warden.attempt("start_encounter", {"procedure": ["chase"], "ships": ships})
        assert "at most 12 ships" in errors["ships"]
        await warden.do("note", {"text": ["We sail."]})
        warden.browser.get(warden.path)
        warden.browser.post(f"{warden.path}sessions/1/details/", {"number": 1, "end": "on"})
        report = {"version": 0, "text": "r" * (limits.REPORT + 1)}
        assert "200,000" in warden.browser.post(f"{warden.path}sessions/1/report/autosave/", report).text
        report["text"] = "- a\n" * 49_500
        assert "15,000 marks" in warden.browser.post(f"{warden.path}sessions/1/report/autosave/", report).text

    play(table, scene)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds a process to this limit.")
def test_too_large_an_archive_is_refused_in_less_memory_than_it_would_take(seeded, tmp_path):
    with (path := tmp_path / "vast.json").open("wb") as file:
        file.truncate(limits.ARCHIVE_BYTES + 1)
    folder = shutil.copytree(seeded[0], tmp_path / "data")
    capped = ["prlimit", f"--data={limits.ARCHIVE_BYTES}"]
    assert "at most 500 MB" in refusal(facedown("import", path, "--data-dir", folder, under=capped))
