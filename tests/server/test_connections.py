"""A real server's compressed sockets, and its limit of connections."""

import asyncio
import socket
import sys
import zlib
from contextlib import ExitStack
from functools import partial

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory

from campaigns.engine import limits
from config.bench.browser import Browser
from config.bench.processes import Server
from config.bench.tables import Table, seed
from config.server import listener
from tests.server.running import cap_memory, play


class FewFilesServer(Server):
    def arguments(self):
        return ["tests.server.few_files", *super().arguments()[1:]]


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    if sys.platform == "win32":
        pytest.skip("Windows has no limit on open files to set.")
    folder = tmp_path_factory.mktemp("connections")
    (keys,) = seed(folder)
    with FewFilesServer(folder, MALLOC_ARENA_MAX="1") as server:
        yield server, keys


@pytest.fixture
def table(running):
    server, keys = running
    return Table(keys, partial(Browser, server.port))


def console(table, **options):
    return table.warden.browser.socket(f"{table.warden.path}socket/", compression="deflate", **options)


def compressed_frame(payload):
    """A client's text frame with the compression bit, and a mask of zeros."""
    size = [0x80 + len(payload)] if len(payload) < 126 else [0x80 + 126, *len(payload).to_bytes(2)]
    return bytes([0xC1, *size, 0, 0, 0, 0]) + payload


def deflated(text, end=zlib.Z_SYNC_FLUSH):
    deflater = zlib.compressobj(wbits=-15)
    return (deflater.compress(text) + deflater.flush(end)).removesuffix(b"\0\0\xff\xff")


@pytest.mark.parametrize("offer", [{}, {"server_max_window_bits": 9}, {"server_no_context_takeover": True}])
def test_any_offer_of_compression_brings_the_same_frames_as_none(table, offer):
    async def scene():
        plain = table.warden.browser.socket(f"{table.warden.path}socket/")
        async with (
            plain as first,
            console(table, extensions=[ClientPerMessageDeflateFactory(**offer)]) as second,
        ):
            assert [len(each.protocol.extensions) for each in (first, second)] == [0, 1]
            await first.recv(), await second.recv()
            for _ in range(8):
                await table.warden.do("roll", {"dice": ["20d6"]})
                assert (await second.recv()).rstrip(" ") == await first.recv()
                await second.send("ping")
                assert await second.recv() == "pong"

    play(table, scene, seconds=40)


def test_the_same_message_is_not_always_the_same_size(table):
    async def scene():
        sizes = set()
        for _ in range(8):
            async with console(table) as opened:
                frame = await opened.recv()
                sizes.add(len(frame) - len(frame.rstrip(" ")))
        assert len(sizes) > 1

    play(table, scene, seconds=40)


@pytest.mark.parametrize(
    ("payload", "times", "code"),
    [
        (deflated(b"x" * (limits.MESSAGE_BYTES + 1)), 1, 1009),
        (deflated(b"x" * 40_000_000), 1, 1009),
        (deflated(b"x" * limits.MESSAGE_BYTES), 700, 1006),
        (deflated(b"ping", zlib.Z_FINISH) + b"x" * 1000, 1, 1007),
        (b"\xff" * 20, 1, 1007),
    ],
    ids=["a byte too long", "far too long", "many at once", "more after its end", "damaged"],
)
def test_what_inflates_too_far_or_not_at_all_closes_its_socket_in_little_memory(
    running, table, payload, times, code
):
    server, _ = running

    async def scene():
        await table.warden.do("roll", {"dice": ["d6"]})
        cap_memory(server, spare_megabytes=25)
        async with console(table) as opened:
            await opened.recv()
            await opened.send("x" * limits.MESSAGE_BYTES)
            assert "could not be read" in await opened.recv()
            opened.transport.write(compressed_frame(payload) * times)
            with pytest.raises(ConnectionClosed):
                while True:
                    await opened.recv()
            assert opened.close_code == code
        await table.warden.do("roll", {"dice": ["d6"]})

    play(table, scene, seconds=40)
    assert "Error" not in server.log


def test_connections_past_the_systems_limit_are_turned_away_and_play_goes_on(running, table):
    server, _ = running

    async def scene():
        with ExitStack() as held:
            for _ in range(120):
                last = held.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=30))
            assert await asyncio.to_thread(last.recv, 1) == b""
            assert (await table.finish_round()).missing == 0
        async with console(table) as opened:
            assert "panels" in await opened.recv()

    play(table, scene, seconds=40)
    assert server.log.count("This system allows Facedown 50 connections") == 1


def test_windows_is_kept_under_what_its_event_loop_can_watch(monkeypatch):
    monkeypatch.setattr(listener, "sys", type("System", (), {"platform": "win32"}))
    assert listener.most_connections() == 448
