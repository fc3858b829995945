"""What is measured with one table playing. Things that are compared take turns, so that noise hits both."""

import asyncio
import re
import time
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from urllib.parse import urljoin, urlsplit

from campaigns.engine.refusal import Refused
from config.bench.browser import Browser, Page
from config.bench.processes import Server
from config.bench.tables import PLAYERS, REVEAL, Reveal, SocketClient, SocketGroup, Table, TableKeys

WARM_UP = 5
SETTLE = 0.01
SECONDS = 30  # after which a slow machine plays no more rounds

# Whatever a page, a style sheet or a module makes the browser fetch.
_FETCHES = re.compile(
    r"""(?:<(?:link|script|img)\b[^>]*?(?:href|src)=|url\(|^import [^"]*)"([^"]+)\"""", re.M
)


class BareServer(Server):
    def arguments(self) -> list[str]:
        return ["config.bench.bare"]


@dataclass(frozen=True)
class Quiet:
    """What was measured on a server with no other load."""

    reveals: list[Reveal]
    long_reveals: list[Reveal]
    bare_seconds: list[float]
    page_ratios: dict[str, float]  # each page's load time in the long campaign, over that in the new one
    round_bytes: list[int]  # on the wire, both ways, for all of the new campaign's sockets


async def measure_quiet(bare_port: int, new: Table, long: Table, rounds: int) -> Quiet:
    bare = SocketGroup([SocketClient(Browser(bare_port), "/", {}) for _ in range(PLAYERS + 1)])
    reveals, long_reveals, bare_seconds, wire_bytes = [], [], [], []
    deadline = time.monotonic() + SECONDS
    async with bare, new, long:
        for number in range(WARM_UP + rounds):
            if number > 2 * WARM_UP and time.monotonic() > deadline:
                break
            async with asyncio.timeout(60):
                reveals.append(await settled_round(new))
                long_reveals.append(await settled_round(long))
                bare_seconds.append(await _broadcast(bare, f"{reveals[-1].frame_bytes}:{number}:"))
            wire_bytes.append(new.wire_bytes)
    pages = {
        "console": _page_ratio(long.warden, new.warden, len(reveals) // 2),
        "phone": _page_ratio(long.players[0], new.players[0], len(reveals) // 2),
    }
    round_bytes = [after - before for before, after in pairwise(wire_bytes[WARM_UP - 1 :])]
    return Quiet(reveals[WARM_UP:], long_reveals[WARM_UP:], bare_seconds[WARM_UP:], pages, round_bytes)


async def settled_round(table: Table) -> Reveal:
    await table.play_until(REVEAL)
    await asyncio.sleep(SETTLE)
    return await table.finish_round()


async def _broadcast(bare: SocketGroup, mark: str) -> float:
    # The table's server has just handled the seals, so this one is woken too before it is timed.
    await bare.warden.say(f"0:before {mark}")
    await bare.all_see("revealed", f"before {mark}")
    await asyncio.sleep(SETTLE)
    sent = time.perf_counter()
    await bare.warden.say(f"{mark}timed")
    return await bare.all_see("revealed", f"{mark}timed") - sent


def _page_ratio(long: SocketClient, new: SocketClient, loads: int) -> float:
    pairs = [(_load_seconds(long), _load_seconds(new)) for _ in range(WARM_UP + loads)][WARM_UP:]
    return median(times[0] for times in pairs) / median(times[1] for times in pairs)


def _load_seconds(client: SocketClient) -> float:
    started = time.perf_counter()
    _found(client.browser.get(client.path))
    return time.perf_counter() - started


async def first_visit_bytes(port: int, keys: TableKeys) -> int:
    """A phone with an empty cache opens the join link, sits down in mid-fight, and gets its first frame."""
    browser, link = Browser(port), f"/j/{keys.join_token}/"
    pages = [_found(browser.get(link)), _found(browser.post(link, {"name": "Latecomer"}))]
    seen = set()
    for page in pages:  # It grows as it is read.
        text = page.text if page.headers.get_content_maintype() == "text" else ""
        for address in _FETCHES.findall(text):
            target = urlsplit(urljoin(page.path, address))
            if not target.scheme and target.path not in seen:
                seen.add(target.path)
                pages.append(_found(browser.get(target.path)))
    async with browser.socket(f"/t/{keys.campaign}/socket/") as socket:
        frame = await socket.recv(decode=False)
    return sum(page.transferred for page in pages) + len(frame)


def _found(page: Page) -> Page:
    if page.status != 200:
        raise Refused(f"{page.path} answered {page.status}.")
    return page
