"""A Warden and six players who play Mothership rounds over real sockets, as their browsers would."""

import asyncio
import itertools
import json
import re
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import msgspec
from websockets.asyncio.client import ClientConnection
from websockets.exceptions import WebSocketException

from campaigns.engine.refusal import Refused
from config.bench.browser import Browser
from config.bench.processes import PACKAGES, clean_environment

PLAYERS = 6
TAPS = 10  # in a round
SEALS = 3  # the index of the players' first seal among them
REVEAL = 9  # the index of Reveal
HEARTBEAT = 10

_requests = itertools.count()


class TableKeys(msgspec.Struct, frozen=True, kw_only=True):
    """The ids and cookies needed to play at one seeded table."""

    campaign: str
    join_token: str
    warden: dict[str, str]  # cookies
    players: dict[str, dict[str, str]]  # cookies, by character
    foes: list[str]


def seed(folder: Path, tables: int = 1, events: int = 0, **settings: str) -> list[TableKeys]:
    return set_out("seeding", folder, tables, events, **settings)


def set_out(module: str, folder: Path, *arguments: object, **settings: str) -> list[TableKeys]:
    """Fills the folder by that module's `seed`, and gives the keys of its tables."""
    command = [sys.executable, "-m", "config.bench.seed", module, str(folder), json.dumps(arguments)]
    done = subprocess.run(command, cwd=PACKAGES, env=clean_environment(**settings), capture_output=True)
    if done.returncode:
        raise Refused(f"The tables could not be set out: {done.stderr.decode()}")
    return msgspec.json.decode(done.stdout, type=list[TableKeys])


class CountedConnection(ClientConnection):
    wire_bytes = 0  # both ways, as they go into TCP

    def data_received(self, data: bytes) -> None:
        self.wire_bytes += len(data)
        super().data_received(data)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        data_to_send = self.protocol.data_to_send

        def counted() -> list[bytes]:
            chunks = data_to_send()
            self.wire_bytes += sum(map(len, chunks))
            return chunks

        self.protocol.data_to_send = counted  # type: ignore[method-assign]


class SocketClient:
    """One socket. Like a page, it offers compression, reconnects, and resends what has no answer."""

    def __init__(self, browser: Browser, path: str, cookies: dict[str, str]) -> None:
        self.browser, self.path = browser, path
        browser.cookies |= cookies
        self.panels: dict[str, str] = {}
        self.arrived = 0.0  # when the latest panels arrived
        self.frame_bytes = 0
        self.connections = 0
        self.socket: ClientConnection | None = None
        self._changed = asyncio.Event()
        self._unanswered: dict[str, tuple[str, asyncio.Future[dict[str, str]]]] = {}

    @property
    def wire_bytes(self) -> int:
        return self.socket.wire_bytes if isinstance(self.socket, CountedConnection) else 0

    async def listen(self) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                async with self.browser.socket(
                    f"{self.path}socket/", compression="deflate", create_connection=CountedConnection
                ) as self.socket:
                    self.connections += 1
                    for body, _ in list(self._unanswered.values()):
                        await self.socket.send(body)
                    async for frame in self.socket:
                        self._receive(frame, time.perf_counter())
            self.socket = None
            await asyncio.sleep(0.1)

    async def say(self, text: str) -> None:
        if self.socket:
            with suppress(WebSocketException):
                await self.socket.send(text)

    async def attempt(self, command: str, data: dict[str, list[str]]) -> dict[str, str]:
        """The reply's errors, by field."""
        name = f"{time.time_ns()}-{next(_requests)}"
        body = msgspec.json.encode({"id": name, "command": command, "data": data}).decode()
        reply: asyncio.Future[dict[str, str]] = asyncio.get_running_loop().create_future()
        self._unanswered[name] = body, reply
        try:
            await self.say(body)
            return await reply
        finally:
            del self._unanswered[name]

    async def do(self, command: str, data: dict[str, list[str]]) -> None:
        if errors := await self.attempt(command, data):
            raise Refused(f"The server refused `{command}`: {' '.join(errors.values())}")

    async def sees(self, panel: str, text: str) -> float:
        """Waits until the panel shows this text, and returns the time at which it arrived."""
        while text not in self.panels.get(panel, ""):
            self._changed.clear()
            await self._changed.wait()
        return self.arrived

    def _receive(self, frame: str | bytes, now: float) -> None:
        message: dict[str, Any] = {} if frame == "pong" else msgspec.json.decode(frame)
        if "panels" in message:
            self.panels |= message["panels"]
            self.arrived, self.frame_bytes = now, len(frame)
            self._changed.set()
        elif (waiting := self._unanswered.get(message.get("reply", ""))) and not waiting[1].done():
            waiting[1].set_result(message["errors"])


class SocketGroup:
    """The sockets of one table, open for as long as the block lasts."""

    def __init__(self, clients: Sequence[SocketClient]) -> None:
        self.clients = clients
        self.warden, *self.players = clients

    async def __aenter__(self) -> Self:
        self._tasks = [asyncio.create_task(client.listen()) for client in self.clients]
        self._tasks.append(asyncio.create_task(self._beat()))
        try:
            async with asyncio.timeout(60):
                await self.all_see("revealed", "<")
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    @property
    def wire_bytes(self) -> int:
        return sum(client.wire_bytes for client in self.clients)

    async def all_see(self, panel: str, text: str) -> float:
        return max([await client.sees(panel, text) for client in self.clients])

    async def _beat(self) -> None:
        for client in itertools.cycle(self.clients):
            await asyncio.sleep(HEARTBEAT / len(self.clients))
            await client.say("ping")


@dataclass(frozen=True)
class Reveal:
    seconds: float  # from sending it to the last socket having the result
    frame_bytes: int  # to each socket, on average
    missing: int  # confirmed slips that some socket was not shown


class Table(SocketGroup):
    def __init__(self, keys: TableKeys, browser: Callable[[], Browser]) -> None:
        warden = SocketClient(browser(), f"/c/{keys.campaign}/", keys.warden)
        phones = [
            SocketClient(browser(), f"/t/{keys.campaign}/", cookies) for cookies in keys.players.values()
        ]
        super().__init__([warden, *phones])
        self.keys = keys
        self.taps = 0

    @property
    def round(self) -> int:
        return self.taps // TAPS + 1

    @property
    def token(self) -> str:
        """The token of the stage that the Warden is looking at."""
        return str(re.findall(r'name="stage" value="([^"]+)"', self.warden.panels["controls"])[0])

    async def tap(self) -> Reveal | None:
        """The next of a round's ten taps: the Warden's three, the six seals, and Reveal."""
        step, reveal = self.taps % TAPS, None
        if step == 0:
            await self._advance(to=f":{self.round}:0:foes")
        elif step == 1:
            spread = {"slip-action": ["attack:Carbine"], "slip-target": ["*"]}
            await self.warden.do("seal", {"stage": [self.token], "prompts": self.keys.foes, **spread})
        elif step == 2:
            await self._advance(to=f":{self.round}:0:party")
        elif step < REVEAL:
            await self.players[step - SEALS].do("seal", await self.slip(step - SEALS))
        else:
            token, sent = self.token, time.perf_counter()
            await self.warden.do("advance", {"stage": [token]})
            reveal = await self.shown(token, sent)
        self.taps += 1
        return reveal

    async def play_until(self, step: int) -> None:
        while self.taps % TAPS != step:
            await self.tap()

    async def finish_round(self) -> Reveal:
        while (reveal := await self.tap()) is None:
            pass
        return reveal

    async def slip(self, seat: int) -> dict[str, list[str]]:
        """What this player writes this round, once their phone asks for it."""
        await self.players[seat].sees("prompts", self.token)
        return {
            "stage": [self.token],
            "prompts": [list(self.keys.players)[seat]],
            "slip-action": ["attack:Carbine"],
            "slip-target": [self.target(seat, self.round)],
            "slip-priority": ["on"] if (seat + self.round) % 3 == 0 else [],
        }

    def target(self, seat: int, round: int) -> str:
        return self.keys.foes[(seat + round) % len(self.keys.foes)]

    async def shown(self, token: str, sent: float = 0) -> Reveal:
        round_key = token.removesuffix(":0:party")
        last = await self.all_see("revealed", f'id="result-{round_key}-party-')
        cards = [f'"slip up" id="card-{round_key}-0-party-{character}"' for character in self.keys.players]
        missing = sum(any(card not in client.panels["revealed"] for client in self.clients) for card in cards)
        frames = [client.frame_bytes for client in self.clients]
        return Reveal(last - sent, sum(frames) // len(frames), missing)

    async def _advance(self, to: str) -> None:
        await self.warden.do("advance", {"stage": [self.token]})
        await self.warden.sees("controls", f'{to}"')
