import asyncio

from campaigns.table import queue
from campaigns.table.queue import TapQueue


def served(*taps, gives_up="", seconds=None, wardens=None):
    """The order in which these taps are taken up, when all arrive while the first is being served.

    A tap's letter is its table, and "!" makes it urgent. `seconds` is how long each tap of a table takes.
    """
    order, now = [], [0.0]
    turns = TapQueue(lambda: now[0])

    async def tap(name):
        async with turns.take(name[0], warden=(wardens or {}).get(name[0], ""), urgent=name.endswith("!")):
            order.append(name)
            await asyncio.sleep(0)
            now[0] += (seconds or {}).get(name[0], 0)

    async def play():
        tasks = {name: asyncio.create_task(tap(name)) for name in taps}
        await asyncio.sleep(0)
        if gives_up:
            tasks[gives_up].cancel()
        await asyncio.wait(tasks.values(), timeout=5)

    asyncio.run(play())
    return order


def test_a_reveal_goes_ahead_of_other_tables_and_never_of_its_own_slips():
    assert served("a1", "b1", "c1", "b2", "c2!", "c3") == ["a1", "c1", "c2!", "b1", "c3", "b2"]


def test_tables_take_turns_however_many_taps_each_has_waiting():
    assert served("a1", "a2", "a3", "b1", "b2", "c1") == ["a1", "b1", "c1", "a2", "b2", "a3"]


def test_a_flood_of_reveals_stops_going_first():
    flood = [f"a{number}!" for number in range(50)]
    assert served(*flood, "b1", seconds={"a": 0.04}).index("b1") == 3


def test_a_flood_spread_over_one_wardens_tables_stops_going_first():
    tables = "cdefghijkl"
    flood = [f"{table}{number}!" for number in range(5) for table in tables]
    order = served(*flood, "b1", seconds=dict.fromkeys(tables, 0.04), wardens=dict.fromkeys(tables, "Ash"))
    assert order.index("b1") == 3


def test_a_table_with_long_taps_of_its_own_takes_turns_with_a_flood():
    order = served("a1!", "a2!", "a3!", "a4!", "b1", "b2", "b3", seconds={"a": 0.2, "b": 0.2})
    assert order == ["a1!", "b1", "a2!", "b2", "a3!", "b3", "a4!"]


def test_a_flood_is_forgotten_while_others_keep_the_server_busy():
    others = [f"{table}{number}" for number in range(20) for table in "bcdefghijklmnopqrstu"]
    seconds = dict.fromkeys("bcdefghijklmnopqrstu", 0.02) | {"a": 60}
    assert 20 < served("a1!", "a2!", *others, seconds=seconds).index("a2!") < 110


def test_a_socket_that_goes_holds_nobody_up():
    assert served("a1", "b1!", "c1", gives_up="b1!") == ["a1", "c1"]
    assert served("a1", "b1", gives_up="a1") == ["a1", "b1"]


def test_a_tap_that_is_kept_waiting_is_told_so_and_keeps_its_place(monkeypatch):
    monkeypatch.setattr(queue, "LONG_WAIT", 0.001)
    turns, order = TapQueue(), []

    async def play():
        told = asyncio.Semaphore(0)

        async def tell():
            told.release()

        async def tap(name, meanwhile=None):
            async with turns.take("b", meanwhile=meanwhile):
                order.append(name)

        async with turns.take("a"):
            taps = asyncio.gather(tap("first", tell), tap("second"))
            for _ in range(3):
                await told.acquire()
            assert order == []
        await taps

    asyncio.run(play())
    assert order == ["first", "second"]
