"""Sockets and polls when the server is busy, and when one viewer has too many of them."""

import asyncio
import json

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.layers import get_channel_layer
from channels.testing import HttpCommunicator, WebsocketCommunicator

from campaigns.engine import limits
from campaigns.table import dispatch, queue
from campaigns.table.consumer import CROWDED_OUT, DISMISSED
from campaigns.table.dispatch import _check_rate as really_check_rate
from campaigns.table.models import Seat
from campaigns.table.queue import tap_queue
from config import turns
from config.asgi import application
from tests.cast import message
from tests.table.test_sockets import connect, frames, wired  # noqa: F401

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def cast(wired):  # noqa: F811
    return wired


@pytest.mark.parametrize("who", ["alice", "warden", "screen"])
def test_one_socket_too_many_is_let_in_and_the_idlest_gives_way(cast, monkeypatch, who):
    monkeypatch.setattr(limits, "SCREEN_SOCKETS" if who == "screen" else "SOCKETS", 2)

    @async_to_sync
    async def play():
        sockets = [await connect(person) for person in (cast.bob, *[getattr(cast, who)] * 2)]
        bob, used, idle = sockets
        await frames(idle)
        await used.send_to(message("roll", dice="no dice"))
        await frames(used)
        sockets.append(newest := await connect(getattr(cast, who)))
        assert await frames(newest)
        assert await idle.receive_output(timeout=10) == {"type": "websocket.close", "code": CROWDED_OUT}
        await idle.disconnect()
        await sync_to_async(cast.warden.do)("roll", dice="d6")
        for socket in (bob, used, newest):
            assert any(
                "latest" in frame["panels"] or "log" in frame["panels"] for frame in await frames(socket)
            )
            await socket.disconnect(timeout=10)

    play()
    assert not Seat.objects.exclude(socket="").exists()


def test_pushes_that_have_piled_up_go_as_one_frame_and_a_dismissal_among_them_as_none(cast):
    def push(revision, **panels):
        return {"type": "push", "revision": revision, "panels": panels, "offline": False}

    @async_to_sync
    async def play():
        alice, layer = await connect(cast.alice), get_channel_layer()
        await frames(alice)
        for piled in (push(901, log="a", me="a"), push(903, log="c"), push(902, log="b", roster="b")):
            await layer.group_send(cast.alice.group, piled)
        assert await frames(alice) == [{"revision": 2, "panels": {"log": "c", "me": "a", "roster": "b"}}]
        for piled in (push(904, log="d"), {"type": "dismiss"}, push(905, log="secret")):
            await layer.group_send(cast.alice.group, piled)
        assert await alice.receive_output(timeout=10) == {"type": "websocket.close", "code": DISMISSED}
        await alice.disconnect()

    play()


def test_the_push_of_a_long_tap_lets_another_table_go_first(cast, monkeypatch):
    monkeypatch.setattr(queue, "LONGEST_TURN", 0)
    late = {"type": "push", "revision": 901, "panels": {"log": "late"}, "offline": False}

    @async_to_sync
    async def play():
        alice = await connect(cast.alice)
        await frames(alice)

        async def other_tap():
            async with tap_queue.take("a table that has had no turn"):
                return await alice.receive_nothing()

        async with tap_queue.take(cast.id):
            other = asyncio.create_task(other_tap())
            await get_channel_layer().group_send(cast.alice.group, late)
            assert await alice.receive_nothing(timeout=2 * queue.BURST)
        assert await other
        assert await frames(alice) == [{"revision": 2, "panels": {"log": "late"}}]
        await alice.disconnect()

    play()


def test_a_socket_that_waits_to_be_admitted_hears_only_that_the_server_is_alive(cast, monkeypatch):
    monkeypatch.setattr(queue, "LONG_WAIT", 0.01)

    async def first_word(socket):
        while (output := await socket.receive_output(timeout=10)).get("text") == "pong":
            pass
        return output

    @async_to_sync
    async def play():
        async with tap_queue.take("another table"):
            alice = await connect(cast.alice)
            stranger = WebsocketCommunicator(application, f"{cast.alice.path}socket/")
            await stranger.connect(timeout=10)
            await stranger.send_to(message("roll", dice="d6"))
            assert [await socket.receive_from(timeout=10) for socket in (alice, stranger)] == ["pong"] * 2
        assert "prompts" in json.loads((await first_word(alice))["text"])["panels"]
        assert await first_word(stranger) == {"type": "websocket.close"}
        for socket in (alice, stranger):
            await socket.disconnect(timeout=10)

    play()


def test_polls_and_posts_wait_their_turn_and_are_turned_away_if_that_is_long(cast, monkeypatch):
    async def status(path, method="GET"):
        request = HttpCommunicator(application, method, path, headers=[(b"host", b"localhost")])
        response = await request.get_response(timeout=10)
        await request.wait(timeout=10)
        return response["status"]

    @async_to_sync
    async def play():
        async with tap_queue.take("another table"):
            patient = asyncio.create_task(status(f"{cast.screen.path}now/"))
            assert await status(cast.screen.path) == 200
            monkeypatch.setattr(turns, "LONGEST_WAIT", 0.01)
            assert await status(f"{cast.alice.path}now/") == 503
            assert await status(f"{cast.warden.path}as/{cast.alice.id}/now/") == 503
            assert await status(f"{cast.warden.path}do/", "POST") == 503
            assert not patient.done()
        assert await patient == 200

    monkeypatch.setattr(turns, "LONGEST_WAIT", 60)
    play()


def test_a_warden_is_held_to_a_pace_at_each_table_apart(make_table, monkeypatch):
    flooded, other = make_table(), make_table()
    monkeypatch.setattr(dispatch, "_check_rate", really_check_rate)
    monkeypatch.setattr(dispatch, "_recent", {})
    monkeypatch.setattr(dispatch, "time", type("Stopped", (), {"monotonic": lambda: 0}))
    for _ in range(limits.WARDEN_ACTIONS_A_SECOND):
        assert "stage" in flooded.warden.attempt("advance")
    assert flooded.warden.attempt("advance") == {"": "Slow down: a Warden can do 100 things a second."}
    flooded.alice.do("roll", dice="d6")
    other.warden.do("roll", dice="d6")
