"""A round through an HTTPS proxy, on a server with no settings, with one phone on plain http beside it."""

from functools import partial
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
import segno
from playwright.sync_api import expect

from tests.browser.room import HOST, Room
from tests.browser.test_table import ambush, attack
from tests.server.tls_proxy import KINDS, tls_proxy


@pytest.mark.parametrize("kind", KINDS)
def test_a_round_through_an_https_proxy(server, browser, tmp_path, kind):
    with tls_proxy(server.port, KINDS[kind], tmp_path) as port:
        play_through(server, browser, port)


def play_through(server, browser, port):
    trusting = SimpleNamespace(new_context=partial(browser.new_context, ignore_https_errors=True))
    with Room(server, trusting) as room:
        lan, public = room.origin, f"https://{HOST}:{port}"
        room.origin, warden = public, room.warden
        warden.context.clear_cookies()
        warden.page.goto(f"{public}/login/")
        warden.page.fill("[name=username]", "warden")
        warden.page.fill("[name=password]", "a long haul between stars")
        warden.tap("Sign in")
        warden.sees("New campaign")
        room.demo()

        warden.tap("QR code")
        expect(warden("#join-link")).to_have_value(room.join_link)
        drawn = warden("dialog img.qr").evaluate("image => fetch(image.src).then((got) => got.text())")
        assert drawn.split(' d="')[-1].strip() in qr_code(room.join_link)
        warden.press("Escape")

        alice = room.phone("Alice")
        room.join_link = lan + urlsplit(room.join_link).path
        bob = room.phone("Bob")
        for device, secure in ((warden, True), (alice, True), (bob, False)):
            assert {cookie["secure"] for cookie in device.context.cookies()} == {secure}

        ambush(room)
        attack(alice, "Hunter A")
        attack(bob, "Hunter B")
        warden.tap("Reveal")
        for device in (warden, alice, bob):
            device.sees("Attack Hunter A")
            device.is_live()
    assert room.faults == []
    assert "Traceback" not in server.log


def qr_code(text):
    return segno.make(text, error="m").svg_inline(border=3, light="#fff", omitsize=True)
