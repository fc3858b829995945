"""An archive that is larger than any other request may be, on a real server."""

import json
import socket
import time
from contextlib import contextmanager
from pathlib import Path

from campaigns.engine import limits
from config.bench.browser import Browser
from config.bench.uploading import post_file, restore_in_parts
from config.folder import DATABASE_FILE
from tests.server.conftest import PASSWORD
from tests.server.running import sqlite_reader

SAMPLE = Path(__file__).parents[1] / "exports/archive/samples/v3-mothership.json"


def long_archive(lines, length):
    archive = json.loads(SAMPLE.read_bytes())
    archive["log"][:0] = [archive["log"][0] | {"text": "x" * length, "scene": "past", "kind": ""}] * lines
    return json.dumps(archive).encode()


def signed_in(server):
    (browser := Browser(server.port)).post("/login/", {"username": "Ash", "password": PASSWORD})
    return browser


@contextmanager
def begun(browser, request, length=0):
    """Sends only a request's headers, and reads only the status of its answer."""
    cookies = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    with socket.create_connection(("127.0.0.1", browser.port), timeout=60) as line:
        line.sendall(
            f"{request} HTTP/1.1\r\nHost: {browser.host}\r\nCookie: {cookies}\r\n"
            f"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: {length}\r\n\r\n".encode()
        )
        yield int(line.recv(12)[9:])


def test_only_a_warden_can_post_a_large_archive_and_it_goes_both_ways_in_less_memory(server, folder):
    warden, stranger, archive = signed_in(server), Browser(server.port), long_archive(6_000, 10_000)
    stranger.cookies["facedown_session"] = "a" * 32
    for browser, path, length in [
        (stranger, "/restore/", len(archive)),
        (warden, "/restore/parts/", len(archive)),
        (warden, "/restore/", 2 * limits.ARCHIVE_BYTES),
    ]:
        with begun(browser, f"POST {path}", length) as status:
            assert status == 413
    before = server.peak_megabytes()

    assert "Restored" in post_file(warden, "/restore/", "archive", archive).text
    ((campaign,),) = sqlite_reader(folder / DATABASE_FILE)("SELECT id FROM campaigns_campaign")
    path = f"/c/{campaign}/archive/download/"
    with begun(warden, f"GET {path}") as stalled:
        assert stalled == 200
        plain = warden.request("GET", path, **{"Accept-Encoding": "identity"})
    assert json.loads(plain.body)["log"] == json.loads(archive)["log"]
    assert warden.get(path).body == plain.body
    assert "Traceback" not in server.log
    if before:
        assert server.peak_megabytes() - before < len(archive) / 1e6


def test_a_kill_in_mid_restore_leaves_nothing_after_the_next_start(server, folder):
    query = sqlite_reader(folder / DATABASE_FILE)
    tables = ("campaigns_campaign", "table_line", "exports_upload", "exports_uploadpart")
    for state in restore_in_parts(signed_in(server), long_archive(30_000, 10)):
        assert state["stage"] != "done"
        if query("SELECT 1 FROM table_line LIMIT 1"):
            break
    server.kill()
    assert query("SELECT COUNT(*) FROM campaigns_campaign WHERE sweep_after IS NOT NULL") == [(1,)]
    server.start()
    until = time.monotonic() + 60
    while any(query(f"SELECT 1 FROM {table} LIMIT 1") for table in tables):
        assert time.monotonic() < until
        time.sleep(0.1)
