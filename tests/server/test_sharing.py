"""`facedown serve --share`, with a stand-in for cloudflared. The real one is never on the path."""

import os
import queue
import re
import signal
import sys
from contextlib import contextmanager

import pytest

from config.bench.browser import Browser
from config.bench.processes import Server
from config.server import tunnel
from tests.server.conftest import PASSWORD
from tests.server.running import facedown, refusal

PUBLIC = "https://four-plain-words-here.trycloudflare.com"
OPENS = f"""
log("INF Requesting new quick Tunnel on trycloudflare.com...")
log("INF |  {PUBLIC}      |")
log("INF more than a pipe holds\\n" * 5000)
log('ERR Request failed dest={PUBLIC}/j/a-secret-token/')
signal.pause()
"""
FAILS = """
log('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": no such host')
sys.exit(1)
"""


@pytest.fixture
def stand_in(tmp_path, monkeypatch):
    """Installs a `cloudflared` with this body. It notes its process id and its arguments."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(body):
        (tmp_path / "stand_in.py").write_text(
            "import os, signal, sys\n"
            "signal.signal(signal.SIGINT, signal.SIG_DFL)\n"
            f"open({str(tmp_path / 'ran')!r}, 'w').write(' '.join([str(os.getpid()), *sys.argv[1:]]))\n"
            "def log(line): print(line, file=sys.stderr, flush=True)\n" + body
        )
        program = tmp_path / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{tmp_path}/stand_in.py" "$@"\n')
        program.chmod(0o755)

    return install


class SharedServer(Server):
    def arguments(self):
        return [*super().arguments(), "--share"]

    def says(self, start):
        return next(line for line in self.process.stdout if line.startswith(start))

    @property
    def tunnel_id(self):
        return int((self.folder.parent / "ran").read_text().split()[0])


@contextmanager
def shared(folder, **settings):
    # A shell's background jobs ignore Ctrl-C, and the server would inherit that.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with SharedServer(folder, **settings) as server:
        try:
            yield server
        finally:
            server.process.terminate()
            server.process.wait(30)
        assert server.log == ""


def console_on_localhost(server):
    """Gives a function that reads the start of the join link."""
    warden = Browser(server.port)
    warden.post("/login/", {"username": "Ash", "password": PASSWORD})
    console = warden.post("/demo/", {"demo": "mothership"}).path
    return lambda: re.findall(r'"(http[^"]+)/j/', warden.get(f"{console}invitation/").text)[0]


def is_running(process_id):
    try:
        os.kill(process_id, 0)
    except ProcessLookupError:
        return False
    return True


def test_invitations_carry_the_tunnels_address_for_as_long_as_it_lives(stand_in, folder, tmp_path):
    stand_in(OPENS)
    with shared(folder, FACEDOWN_PROXIES="192.0.2.1") as server:
        assert server.says("Friends:").split() == ["Friends:", f"{PUBLIC}/"]
        assert (tmp_path / "ran").read_text().endswith(f"--url http://127.0.0.1:{server.port}")
        invited_to = console_on_localhost(server)
        assert invited_to() == PUBLIC
        assert f"{PUBLIC}/" in facedown("login", "--new", "Bex", "--data-dir", folder).stdout
        by_tunnel = Browser(server.port).request("GET", "/login/", **{"X-Forwarded-Proto": "https"})
        assert "Secure" in by_tunnel.headers["Set-Cookie"]

        os.kill(server.tunnel_id, signal.SIGKILL)
        message = server.says("Not shared:")
        assert "its address is dead" in message
        assert "a-secret-token" not in message
        assert invited_to() == f"http://127.0.0.1:{server.port}"


@pytest.mark.parametrize(
    ("stop", "reaches_both", "first"),
    [
        (signal.SIGINT, True, ""),
        (signal.SIGTERM, False, "signal.signal(signal.SIGTERM, signal.SIG_IGN)"),
    ],
    ids=["Ctrl+C", "SIGTERM, with a tunnel that is slow to go"],
)
def test_the_tunnel_stops_quietly_with_the_server(stand_in, folder, stop, reaches_both, first):
    stand_in(first + OPENS)
    with shared(folder) as server:
        server.says("Friends:")
        server.process.send_signal(stop)
        if reaches_both:
            os.kill(server.tunnel_id, stop)
        assert server.process.wait(30) == 0
        assert not is_running(server.tunnel_id)
        assert "Not shared" not in server.process.stdout.read()
        assert (folder / "address").read_text() == f"http://localhost:{server.port}\n"


def test_without_cloudflared_it_says_how_to_get_it_and_serves(stand_in, folder):
    with shared(folder) as server:
        assert "cloudflared is not installed. Install it" in server.says("Not shared:")
        assert Browser(server.port).get("/healthz").status == 200


@pytest.mark.parametrize(
    ("body", "patience", "says"),
    [
        (FAILS, 60, "could not open a tunnel.*no such host"),
        ("signal.pause()", 0, "gave no address"),
    ],
    ids=["fails", "says nothing"],
)
def test_a_tunnel_that_does_not_open_gets_one_message(stand_in, monkeypatch, body, patience, says):
    stand_in(body)
    monkeypatch.setattr(tunnel, "SECONDS_TO_OPEN", patience)
    heard = queue.Queue()
    opening = tunnel.Tunnel("http://127.0.0.1:8000", heard.put, heard.put)
    opening.start()
    try:
        assert re.search(says, heard.get(timeout=30))
    finally:
        opening.stop()
    assert heard.empty()


def test_sharing_is_refused_beside_a_public_address(stand_in, tmp_path):
    result = facedown("serve", "--share", "--data-dir", tmp_path, FACEDOWN_PUBLIC_URL="https://table.test")
    assert "FACEDOWN_PUBLIC_URL" in refusal(result)
