import asyncio

from campaigns.table.queue import TapQueue


def served(*taps, gives_up=""):
    """The order in which these taps are taken up, when all arrive while the first is being served."""
    turns, order = TapQueue(), []

    async def tap(name):
        async with turns.take(name[0], urgent=name.endswith("!")):
            order.append(name)
            await asyncio.sleep(0)

    async def play():
        tasks = {name: asyncio.create_task(tap(name)) for name in taps}
        await asyncio.sleep(0)
        if gives_up:
            tasks[gives_up].cancel()
        await asyncio.wait(tasks.values(), timeout=5)

    asyncio.run(play())
    return order


def test_a_reveal_goes_ahead_of_other_tables_and_never_of_its_own_slips():
    assert served("a1", "b1", "c1", "b2", "c2!", "c3") == ["a1", "c1", "c2!", "b1", "b2", "c3"]


def test_a_socket_that_goes_holds_nobody_up():
    assert served("a1", "b1!", "c1", gives_up="b1!") == ["a1", "c1"]
    assert served("a1", "b1", gives_up="a1") == ["a1", "b1"]
