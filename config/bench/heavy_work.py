"""One table taps steadily while the server does heavy work for others. How long is its worst tap?"""

import asyncio
import html
import re
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from campaigns.engine.refusal import Refused
from config.backups import read_only
from config.bench.browser import Browser
from config.bench.processes import Server
from config.bench.tables import Table, TableKeys, set_out
from config.bench.uploading import post_file, restore_in_parts
from config.folder import DATABASE_FILE

SECONDS_BETWEEN_TAPS = 0.05
SECONDS_FOR_A_WORK = 120
IDLE_SECONDS = 2
BEASTS = 5_000  # the most that one import takes


async def measure(scratch: Path) -> dict[str, Any]:
    folder, path = scratch / "heavy", scratch / "heavy-archive.json"
    steady, long, horde = await asyncio.to_thread(set_out, "heavy_seeding", folder, str(path))
    archive = path.read_bytes()
    with Server(folder) as server:

        def warden_of(keys: TableKeys) -> Browser:
            browser = Browser(server.port)
            browser.cookies |= keys.warden
            return browser

        browser, in_a_thread = partial(Browser, server.port), partial(partial, asyncio.to_thread)
        async with Table(steady, browser) as table, Table(horde, browser) as great_fight:
            works: dict[str, Callable[[], Awaitable[None]]] = {
                "restore": in_a_thread(_restore, warden_of(horde), archive),
                "download": in_a_thread(_download, warden_of(long), long.campaign, archive),
                "delete": in_a_thread(_delete, warden_of(long), long.campaign, folder),
                "import": in_a_thread(_import, warden_of(horde), horde.campaign),
                "round": partial(_play_round, great_fight),
            }
            await table.finish_round()  # The first of each tap compiles its templates.
            idle, _ = await _worst_tap(table, asyncio.sleep(IDLE_SECONDS))
            timed = {name: await _worst_tap(table, work()) for name, work in works.items()}
    return {
        "worst_tap_ms": max(worst for worst, _ in timed.values()),
        "worst_tap_ms_by_work": {name: worst for name, (worst, _) in timed.items()},
        "worst_tap_ms_when_idle": idle,
        "work_seconds": {name: seconds for name, (_, seconds) in timed.items()},
        "archive_mb": round(len(archive) / 1e6, 1),
    }


async def _worst_tap(table: Table, work: Awaitable[None]) -> tuple[int, float]:
    """Plays rounds until the work is done. Gives the slowest tap in ms, and the work's seconds.

    A tap lasts until it is answered, and a reveal until all seven sockets have its result.
    """
    working, worst, began = asyncio.ensure_future(work), 0.0, time.perf_counter()
    async with asyncio.timeout(SECONDS_FOR_A_WORK):
        while not working.done():
            sent = time.perf_counter()
            await table.tap()
            worst = max(worst, time.perf_counter() - sent)
            await asyncio.wait([working], timeout=SECONDS_BETWEEN_TAPS)
    await working
    return round(worst * 1000), round(time.perf_counter() - began, 1)


def _restore(warden: Browser, archive: bytes) -> None:
    *_, last = restore_in_parts(warden, archive)
    if not last["message"].startswith("Restored"):
        raise Refused(f"The archive was not restored: {last['message']}")


def _download(warden: Browser, campaign: str, archive: bytes) -> None:
    if warden.get(f"/c/{campaign}/archive/download/").body != archive:
        raise Refused("The download is not the campaign's archive.")


def _delete(warden: Browser, campaign: str, folder: Path) -> None:
    """Lasts until the campaign's last row is gone, which is after the page has answered."""
    if "Deleted" not in warden.post(f"/c/{campaign}/delete/", {"sure": "on"}).text:
        raise Refused("The campaign was not deleted.")
    with read_only(folder / DATABASE_FILE) as database:
        query, until = "SELECT 1 FROM campaigns_campaign WHERE id = ?", time.monotonic() + SECONDS_FOR_A_WORK
        while database.execute(query, [campaign]).fetchall() and time.monotonic() < until:
            time.sleep(0.1)


def _import(warden: Browser, campaign: str) -> None:
    """Reads a bestiary of the greatest length, shows its preview, and keeps it."""
    names = ("".join(chr(ord("a") + int(digit)) for digit in f"{number:04}") for number in range(BEASTS))
    stats = "AC 6 [13], HD 1 (4hp), Att 2 × claw (1d4), THAC0 19 [0], ML 7, XP 5"
    text = "\n\n".join(f"8 Imp {name.title()}: {stats}" for name in names)
    preview = post_file(warden, f"/c/{campaign}/import/", "file", text.encode())
    kept = warden.post(preview.path, _controls(preview.text) | {"do": "keep"})
    if "Now in the bestiary" not in kept.text:
        raise Refused("The bestiary was not imported.")


def _controls(page: str) -> dict[str, str]:
    """What the page's form would send as it stands."""
    values = {}
    for tag, text in re.findall(r"<(?:input|textarea)\s([^>]*)>([^<]*(?=</textarea))?", page):
        attributes = dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', tag))
        is_tick = attributes.get("type") in ("checkbox", "radio")
        if "name" in attributes and (not is_tick or "checked" in attributes):
            value = attributes.get("value", "on" if is_tick else text.removeprefix("\n"))
            values[attributes["name"]] = html.unescape(value)
    return values


async def _play_round(table: Table) -> None:
    """The horde attacks at one tap, and each hero at theirs, in whichever order the dice give the sides."""
    heroes, foes = list(table.keys.players), table.keys.foes
    waiting = [(table.warden, foes, heroes[0])]
    waiting += [(phone, [hero], foe) for phone, hero, foe in zip(table.players, heroes, foes, strict=False)]
    while waiting:
        token = table.token
        if token.split(":")[1] not in ("0", "1"):
            raise Refused("The great fight's round ended before everyone had acted.")
        for actor in list(waiting):
            client, prompts, target = actor
            slip = {"slip-weapon": ["Club"], "slip-action": ["attack"], "slip-target": [target]}
            if not await client.attempt("seal", {"stage": [token], "prompts": prompts, **slip}):
                waiting.remove(actor)
        if waiting and not await table.warden.attempt("advance", {"stage": [token]}):
            while table.token == token:
                await asyncio.sleep(0.01)
