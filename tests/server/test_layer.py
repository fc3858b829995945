import asyncio

from config.layers import LocalLayer


def test_a_burst_arrives_whole_and_in_order_at_the_members_only():
    async def play():
        layer = LocalLayer()
        member, leaver = await layer.new_channel(), await layer.new_channel()
        await layer.group_add("table", member)
        await layer.group_add("table", leaver)
        await layer.group_discard("table", leaver)
        for number in range(500):
            await layer.group_send("table", {"number": number})
        await layer.send(leaver, {"number": "first"})
        return [(await layer.receive(member))["number"] for _ in range(500)], await layer.receive(leaver)

    assert asyncio.run(play()) == (list(range(500)), {"number": "first"})


def test_a_consumer_that_crashes_leaves_nothing_behind():
    layer = LocalLayer()

    async def consumer():
        await layer.group_add("table", await layer.new_channel())
        raise RuntimeError

    async def play():
        await asyncio.gather(consumer(), return_exceptions=True)
        await layer.group_send("table", {})

    asyncio.run(play())
    assert (layer.channels, layer._members, layer._groups_of) == ({}, {}, {})
