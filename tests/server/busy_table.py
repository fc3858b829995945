"""A table that plays by post, whispers and shows pictures all at once, and knows what was confirmed."""

import asyncio
import json
from contextlib import suppress
from datetime import datetime
from http.client import HTTPException
from itertools import count

from config.bench.tables import PLAYERS, REVEAL, TAPS, Table
from tests.pictures.files import opened, plain
from tests.server.running import check_history

SHORT_DEADLINE = 0.05 / 3600  # hours


class BusyTable(Table):
    """The last player never seals. The Warden reveals the odd rounds, and a deadline the even ones."""

    def __init__(self, keys, browser):
        super().__init__(keys, browser)
        self.hurried = 0  # the last round whose deadline was confirmed as brought forward
        self.whispered = 0
        self.uploaded = []  # keys
        self.showings = 0

    def reader(self, number):
        return list(self.keys.players)[number % PLAYERS]

    async def keep_playing(self):
        while True:
            if self.taps % TAPS == REVEAL - 1:
                self.taps += 1
            elif self.taps % TAPS == REVEAL and self.round % 2 == 0:
                token = self.token
                move = {"wait": [f"{token} slips"], "hours": [str(SHORT_DEADLINE)], "from_now": ["on"]}
                await self.warden.do("move_deadline", move)
                self.hurried = self.round
                await self.shown(token)
                self.taps += 1
            else:
                await self.tap()
            await asyncio.sleep(0.01)  # A seat may act 20 times a second.

    async def keep_whispering(self):
        for number in count():
            await self.warden.do("whisper", {"to": [self.reader(number)], "text": [f"Psst {number}."]})
            self.whispered += 1
            await asyncio.sleep(0.1)

    async def keep_showing(self):
        await asyncio.to_thread(self.warden.browser.get, self.warden.path)  # for the cookie that a POST needs
        for number in count():
            while not (key := await asyncio.to_thread(self._upload, number)):
                await asyncio.sleep(0.1)
            self.uploaded.append(key)
            await self.warden.do("show_item", {"item": [key], "to": ["everyone"]})
            self.showings += 1
            await asyncio.sleep(0.3)

    def _upload(self, number):
        """The picture's key, or None if the server did not answer. Its width says which it is."""
        browser = self.warden.browser
        head = b'--edge\r\nContent-Disposition: form-data; name="picture"; filename="a.png"\r\n\r\n'
        body = head + plain(size=(number + 1, 40)) + b"\r\n--edge--\r\n"
        headers = {
            "Content-Type": "multipart/form-data; boundary=edge",
            "X-CSRFToken": browser.cookies["csrftoken"],
        }
        with suppress(OSError, HTTPException):
            if answer := browser.request("POST", f"{self.warden.path}pictures/add/", body, **headers).text:
                return json.loads(answer)["key"]
        return None

    def check(self, query):
        """All that was confirmed is stored once. What was on its way is stored whole, or not at all."""
        check_history(self, query, sealing=PLAYERS - 1)
        ((digests,),) = query("SELECT digests FROM campaigns_campaign")
        self._check_deadlines(query)
        self._check_whispers(query, json.loads(digests))
        self._check_pictures(query, json.loads(digests))

    def _check_deadlines(self, query):
        reveals = query("SELECT round, created FROM table_step WHERE label LIKE 'Reveal%' ORDER BY id")
        times_up = query("SELECT created FROM table_line WHERE text LIKE 'Time is up%' ORDER BY id")
        assert times_up == [(created,) for key, created in reveals if int(key.rpartition(":")[2]) % 2 == 0]
        ((number, stage),) = query("SELECT round, stage FROM combat_fight")
        ((due, deadline),) = query("SELECT due, deadline FROM table_table")
        assert due == deadline and (due is not None) == (stage == "party")
        moves = query("SELECT created FROM table_line WHERE text LIKE 'The Warden gives%' ORDER BY id")
        assert len(moves) in (self.hurried // 2, self.round // 2)
        if due:
            left = datetime.fromisoformat(due) - datetime.fromisoformat(
                moves[-1][0] if moves else "2000-01-01"
            )
            assert (left.total_seconds() < 1) == (len(moves) > len(times_up)), number

    def _check_whispers(self, query, digests):
        stored = query('SELECT text, characters, "key" FROM talk_message ORDER BY id')
        assert len(stored) - self.whispered in (0, 1)
        assert [row[:2] for row in stored] == [(f"Psst {n}.", self.reader(n)) for n in range(len(stored))]
        on_screens = digests.get("talk", {}).get("private", [])
        assert stored[-1][2] in on_screens[0]
        for character, phone in zip(self.keys.players, self.players, strict=True):
            screen = "".join(phone.panels.values())
            assert [text for text, reader, _ in stored if text in screen and reader != character] == []

    def _check_pictures(self, query, digests):
        stored = query('SELECT "key", "full", small FROM pictures_picture ORDER BY id')
        keys = [key for key, *_ in stored]
        assert self.uploaded in (keys, keys[:-1])
        for number, (_, *files) in list(enumerate(stored))[-2:]:
            assert [opened(file).convert("RGB").size for file in files] == [(number + 1, 40)] * 2
        lines = query("SELECT data, step_id FROM table_line WHERE kind = 'shown' ORDER BY id")
        shown = [json.loads(data)["shown_key"] for data, _ in lines]
        assert len(shown) - self.showings in (0, 1) and shown == keys[: len(shown)]
        steps = query("SELECT id FROM table_step WHERE label = 'Showing a picture' ORDER BY id")
        assert steps == [(step,) for _, step in lines]
        assert [showing["key"] for showing in digests.get("pictures", [])] == shown[-1:]
