"""Times every page's way back after a restart."""

import asyncio
import random
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from websockets.exceptions import WebSocketException

from config.bench.browser import Browser
from config.bench.processes import Server
from config.bench.tables import HEARTBEAT, TableKeys, seed

TABLES = 100
GIVE_UP = 25  # seconds after the server is ready
STAY = 1  # seconds for which all must then stay live
# The first release's timings. Its pages are the least patient, and stay open across an upgrade.
PATIENCE, POLL, LONGEST_WAIT = 4, 2, 8


class Page:
    """A page that has just lost its socket. It retries with back-off, and polls until one is open."""

    def __init__(self, port: int, path: str, cookies: dict[str, str], chance: random.Random) -> None:
        self.browser, self.path, self.chance = Browser(port), path, chance
        self.browser.cookies |= cookies
        self.live_since: float | None = None
        self._open = False
        self._failures = 0
        self._dropped = asyncio.Event()

    async def run(self) -> None:
        async with asyncio.TaskGroup() as tasks:
            tasks.create_task(self._keep_polling())
            while True:
                self._open, self.live_since = False, None
                self._dropped.set()
                await asyncio.sleep(min(LONGEST_WAIT, 0.1 * 2**self._failures) * (1 + self.chance.random()))
                self._failures += 1
                with suppress(OSError, WebSocketException, TimeoutError):
                    await self._listen()

    async def _listen(self) -> None:
        now = asyncio.get_running_loop().time
        async with (
            asyncio.timeout(2 * PATIENCE) as watchdog,
            self.browser.socket(f"{self.path}socket/", compression="deflate") as socket,
        ):
            self._open, next_beat = True, now() + self.chance.uniform(0, HEARTBEAT)
            while True:
                try:
                    async with asyncio.timeout_at(next_beat):
                        frame = await socket.recv(decode=False)
                except TimeoutError:
                    await socket.send("ping")
                    watchdog.reschedule(now() + PATIENCE)
                    next_beat += HEARTBEAT
                    continue
                watchdog.reschedule(None)
                if b'"panels"' in frame:
                    self._failures, self.live_since = 0, self.live_since or time.monotonic()

    async def _keep_polling(self) -> None:
        """Polls on a timer and at each failure of the socket, but never twice at once."""
        phase = self.chance.uniform(0, POLL)
        while True:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._dropped.wait(), POLL - (time.monotonic() + phase) % POLL)
            if not self._open:
                with suppress(OSError, TimeoutError):
                    await asyncio.wait_for(self._poll(), 2 * PATIENCE)
            self._dropped.clear()

    async def _poll(self) -> None:
        headers = self.browser.headers() | {"Connection": "close"}
        lines = [f"GET {self.path}now/ HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
        reader, writer = await asyncio.open_connection("127.0.0.1", self.browser.port)
        try:
            writer.write("\r\n".join([*lines, "", ""]).encode())
            await reader.read()
        finally:
            writer.close()


def _pages(port: int, tables: list[TableKeys]) -> list[Page]:
    chance = random.Random(0)
    return [
        Page(port, f"/{screen}/{keys.campaign}/", cookies, chance)
        for keys in tables
        for screen, cookies in [("c", keys.warden), *(("t", cookies) for cookies in keys.players.values())]
    ]


async def measure(scratch: Path, tables: int = TABLES) -> dict[str, Any]:
    """`restart_s` runs from the new server being ready to the last socket having its panels."""
    keys = await asyncio.to_thread(seed, scratch / "restart", tables)
    with Server(scratch / "restart") as server:
        pages = _pages(server.port, keys)
        server.kill()
        killed = time.monotonic()
        running = [asyncio.create_task(page.run()) for page in pages]
        try:
            await asyncio.to_thread(server.start)
            ready = time.monotonic()
            threads = await _watch(server, pages, ready + GIVE_UP)
            back = [page.live_since for page in pages if page.live_since]
        finally:
            server.kill()
            for task in running:
                task.cancel()
            await asyncio.wait(running)
    return {
        "restart_s": round(max(back) - ready, 1) if len(back) == len(pages) else GIVE_UP,
        "restart_down_s": round(ready - killed, 1),
        "restart_sockets": len(pages),
        "restart_sockets_back": len(back),
        "restart_threads": threads,
    }


async def _watch(server: Server, pages: list[Page], deadline: float) -> int | None:
    """Waits until every page has stayed live, or the deadline. Gives the most threads that the server had."""
    threads = 0
    while (now := time.monotonic()) < deadline and any(
        (page.live_since or now) > now - STAY for page in pages
    ):
        threads = max(threads, server.threads() or 0)
        await asyncio.sleep(0.05)
    return threads or None
