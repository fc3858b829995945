"""The consumer and the lock, with real threads and a real channel layer."""

import json
import re
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels.layers import get_channel_layer
from channels.testing import WebsocketCommunicator
from django.db import connection

from campaigns.table import push
from campaigns.table.consumer import DISMISSED
from campaigns.table.models import Step
from config.asgi import application
from tests.cast import Person, message

pytestmark = pytest.mark.django_db(transaction=True)
_really_send = push._send


async def connect(person, query=""):
    cookies = "; ".join(f"{name}={cookie.value}" for name, cookie in person.client.cookies.items())
    socket = WebsocketCommunicator(
        application, f"{person.path}socket/{query}", [(b"cookie", cookies.encode())]
    )
    connected, _ = await socket.connect(timeout=10)
    return socket if connected else None


async def frames(socket):
    """Everything sent so far. The pong marks the end, so nothing waits on a clock."""
    found = []
    for _ in range(2):
        await socket.send_to("ping")
        while (text := await socket.receive_from(timeout=10)) != "pong":
            found.append(json.loads(text))
    return found


@pytest.fixture
def wired(fight, monkeypatch):
    monkeypatch.setattr(push, "_send", _really_send)
    return fight


def test_a_socket_gets_the_present_then_only_what_changes_for_it(wired):
    @async_to_sync
    async def play():
        alice, warden = await connect(wired.alice), await connect(wired.warden)
        (first,) = await frames(alice)
        assert (first["revision"], "aiming at YOU" in first["panels"]["prompts"]) == (1, True)
        assert 'class="online"' in (await frames(warden))[-1]["panels"]["seats"]
        await warden.send_to(message("add_foes", name="Lurker", hidden=True))
        await warden.send_to(message("roll", dice="d6", secret=True))
        await frames(warden)
        assert await frames(alice) == []
        await warden.send_to(message("roll", dice="d6"))
        await frames(warden)
        (second,) = await frames(alice)
        assert (second["revision"], set(second["panels"])) == (2, {"log", "latest"})
        await alice.disconnect()
        assert "data-since" in (await frames(warden))[-1]["panels"]["seats"]
        await warden.disconnect()

    play()


def test_the_first_frame_does_not_repeat_the_panels_that_the_page_came_with(wired):
    (digests,) = re.findall(r'panel-digests" content="(.*?)"', wired.alice.page())
    wired.warden.do("roll", dice="d6")

    @async_to_sync
    async def play():
        alice = await connect(wired.alice, f"?{digests}")
        (first,) = await frames(alice)
        assert first["panels"]["prompts"] is None
        assert {key for key, html in first["panels"].items() if html} == {"log", "latest"}
        await alice.disconnect()

    play()


def test_an_older_push_and_a_malformed_message_change_nothing(wired):
    @async_to_sync
    async def play():
        alice = await connect(wired.alice)
        await frames(alice)
        stale = {"type": "push", "revision": 1, "panels": {"log": "old"}, "offline": False}
        await get_channel_layer().group_send(wired.alice.group, stale)
        await alice.send_to("{")
        await alice.send_to(bytes_data=b"\x00")
        assert [frame.get("errors") for frame in await frames(alice)] == [
            {"": "That message could not be read."}
        ] * 2
        await alice.disconnect()

    play()


def test_a_removed_seat_is_cut_off_and_cannot_come_back(wired):
    @async_to_sync
    async def play():
        bob = await connect(wired.bob)
        await frames(bob)
        await sync_to_async(wired.warden.do)("remove_seat", seat=wired.bob.seat)
        assert await bob.receive_output(timeout=10) == {"type": "websocket.close", "code": DISMISSED}
        await bob.disconnect()
        assert await connect(wired.bob) is None

    play()


def test_a_seat_is_connected_while_either_of_its_devices_is(wired):
    laptop = wired.alice.second_device()

    @sync_to_async
    def is_connected():
        return f'id="seat-{laptop.id}" class="online"' in wired.warden.panels()["seats"]

    @async_to_sync
    async def play():
        for closed_first in (0, 1):
            sockets = []
            for device in (wired.alice, laptop):
                sockets.append(await connect(device))
                await frames(sockets[-1])
            await sockets.pop(closed_first).disconnect()
            await frames(sockets[0])
            assert await is_connected()
            await sockets[0].disconnect()
            assert not await is_connected()

    play()


def test_a_device_that_is_signed_out_loses_its_socket(wired):
    laptop = wired.alice.second_device()

    @async_to_sync
    async def play():
        socket = await connect(laptop)
        await frames(socket)
        await sync_to_async(wired.alice.key)("replace", sign_out_others="on")
        assert await socket.receive_output(timeout=10) == {"type": "websocket.close", "code": DISMISSED}
        await socket.disconnect()
        assert await connect(laptop) is None

    play()


def test_a_device_that_is_signed_out_while_it_connects_is_sent_nothing(wired, monkeypatch):
    laptop, layer = wired.alice.second_device(), get_channel_layer()
    join_group = layer.group_add

    async def join_too_late(group, channel):
        await sync_to_async(wired.alice.key)("replace", sign_out_others="on")
        await join_group(group, channel)

    monkeypatch.setattr(layer, "group_add", join_too_late)

    @async_to_sync
    async def play():
        socket = await connect(laptop)
        first = await socket.receive_output(timeout=10)
        # Before asserting: a failure that left the consumer in mid-push would hang the run.
        await socket.disconnect(timeout=10)
        assert first == {"type": "websocket.close", "code": DISMISSED}

    play()


def at_once(*sends):
    line = threading.Barrier(len(sends))

    def run(send):
        person, body = send
        line.wait()
        try:
            return person.client.post(f"{person.path}do/", body, content_type="application/json").json()[
                "errors"
            ]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(sends)) as pool:
        return list(pool.map(run, sends))


def test_racing_seals_and_a_double_reveal_resolve_once(fight):
    for name in ("Dr. Imre", "Dee", "Eve"):
        fight.join(name)
    stage = fight.token
    seals = [
        (player, message("seal", stage=stage, prompts=player.id, **{"slip-action": "move"}))
        for player in fight.players
    ]
    assert at_once(*seals, seals[0]) == [{}] * 6
    assert sum(slip.stage == "party" for slip in fight.current_stage.record.slips.values()) == 5
    replies = at_once(*((fight.warden, message("advance", stage=stage)) for _ in range(3)))
    assert replies.count({}) == 1
    assert Step.objects.filter(label="Reveal (round 1)").count() == 1


def test_a_seal_racing_the_reveal_is_either_in_it_or_refused(fight):
    stage = fight.token
    seal = message(
        "seal", stage=stage, prompts=fight.alice.id, **{"slip-action": "other", "slip-text": "Just in"}
    )
    sealed, revealed = at_once((fight.alice, seal), (fight.warden, message("advance", stage=stage)))
    assert revealed == {}
    assert ("Alice: Just in" in fight.bob.reads("log")) == (sealed == {})


def test_the_phone_on_the_console_has_a_socket_for_its_warden_alone(wired):
    wired.campaign.seats.all().delete()
    wired.warden.do("open_console_phone", character=wired.alice.id)
    path = f"/t/{wired.id}-console/"

    @async_to_sync
    async def play():
        assert await connect(Person(wired, path, wired.bob.client)) is None
        phone = await connect(Person(wired, path, wired.warden.client))
        assert "Alice" in (await frames(phone))[0]["panels"]["me"]
        await phone.disconnect()

    play()
