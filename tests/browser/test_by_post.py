"""A fight in which no two people are ever online together."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from config.folder import DATABASE_FILE
from tests.browser.room import HOST, Room
from tests.browser.seeded import SeededServer


def test_three_rounds_by_post_with_a_restart_across_a_deadline(browser, tmp_path):
    with SeededServer(tmp_path) as server, Room(server, browser) as room:
        warden, addresses = room.new_campaign(), {}
        away = room.origin + "/healthz"  # a page with no socket

        def leave(device):
            addresses[device] = device.page.url
            device.page.goto(away)

        @contextmanager
        def visit(device):
            assert {other.page.url for other in room.devices} == {away}
            device.page.goto(addresses[device])
            device.is_live()
            yield
            leave(device)

        def seal(device, text):
            device.tap("Something else")
            device.page.fill("[name=slip-text]", text)
            device.tap("Seal")

        def stored(statement):
            with closing(sqlite3.connect(tmp_path / DATABASE_FILE)) as database, database:
                return database.execute(statement).fetchall()

        warden.page.goto(room.console + "settings/")
        warden.taps_all("Play by post", "Give slips a deadline", "The same again", "Save")
        warden.sees("Saved.")
        warden.page.goto(room.console)
        leave(warden)
        leave(ash := room.phone("Ash"))
        leave(bo := room.phone("Bo"))
        zone = "Asia/Kathmandu"
        bo.context.new_cdp_session(bo.page).send("Emulation.setTimezoneOverride", {"timezoneId": zone})

        # Round 1: every slip comes in.
        with visit(warden):
            warden.press("f")
            warden.page.fill("dialog [name=name]", "Thing")
            warden.press("Enter")
            expect(warden("#missed")).to_be_hidden()
            warden.taps_all("Begin", "Ask the players")
            warden.sees("in 48 hours")
            warden.tap("Change the deadline")
            warden.page.fill("[name=hours]", "12")
            warden.tap("Extend by that")
            warden.sees("in 60 hours")
            warden.check_access()
        with visit(ash):
            expect(ash("#missed")).to_be_visible()
            seal(ash, "Bar the door")
            expect(ash("#missed")).to_be_hidden()
            expect(ash(".peek")).to_be_in_viewport()
        with visit(bo):
            due = datetime.fromisoformat(bo("[data-deadline]").get_attribute("datetime"))
            expect(bo("[data-deadline]")).to_contain_text(
                f"{due.astimezone(ZoneInfo(zone)):%I:%M}".lstrip("0")
            )
            bo.check_access()
            seal(bo, "Hold the lamp")
            bo.sees("Ash: Bar the door")

        # Round 2: Bo never comes, and the time runs out while the server is off.
        with visit(warden):
            warden.taps_all("Next round", "Ask the players")
        with visit(ash):
            seal(ash, "Weld it shut")
        server.kill()
        stored(
            "UPDATE table_table SET due = datetime(due, '-3 day'), deadline = datetime(deadline, '-3 day')"
        )
        server.start()
        with visit(warden):
            warden.sees("Time is up. The same again for Bo.")
            warden.sees("Ash: Weld it shut")
            warden.taps_all("Next round", "Ask the players", "Pause")

        # Round 3: paused until the Warden is back.
        for device, text in ((bo, "Run"), (ash, "Follow")):
            with visit(device):
                seal(device, text)
                device.sees("The deadline is paused")
        with visit(warden):
            warden.tap("Resume")
        with visit(bo):
            bo.sees("Ash: Follow")
        reveals = stored("SELECT label FROM table_step WHERE label LIKE 'Reveal%' ORDER BY id")
    assert reveals == [(f"Reveal (round {number})",) for number in (1, 2, 3)]
    assert room.faults == []
    assert "Traceback" not in server.log


def test_notifications_are_offered_once_where_a_browser_can_have_them(room):
    warden = room.demo()
    warden.page.goto(room.console + "settings/")
    warden.taps_all("Play by post", "Give slips a deadline", "Save")
    warden.sees("Saved.")
    expect(room.phone("Bob")("#notifications-offer")).to_be_hidden()
    room.join_link = room.join_link.replace(HOST, "localhost")  # which browsers treat as they do https
    alice = room.phone("Alice")
    alice.taps_all("Notify me", "Back")
    alice.is_live()
    expect(alice("#notifications-offer")).to_be_hidden()
