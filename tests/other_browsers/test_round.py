"""A round of the Mothership demo in Firefox and in WebKit: `make test-browsers`."""

import re

import pytest

from tests.browser.room import LAPTOP, PHONE, TV
from tests.browser.seeded import SeededServer
from tests.other_browsers.firefox import firefox
from tests.other_browsers.person import Person
from tests.other_browsers.proxy import proxy_to
from tests.other_browsers.webkit import webkit

pytestmark = pytest.mark.other_browsers

OPEN_PROMPT = "#panel-prompts .prompt:not(.is-down)"


@pytest.fixture
def server(tmp_path):
    with SeededServer(tmp_path / "served") as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture(params=[firefox, webkit])
def arrive(request, server, tmp_path):
    with proxy_to(server.port) as proxy_port, request.param(tmp_path, proxy_port) as open_window:
        yield lambda name, size: Person(open_window(size), name)


def open_demo(warden, server):
    """Gives the paths of the join link and the table screen."""
    warden.visit(server.warden_path)
    warden.fill("[name=username]", "warden")
    warden.fill("[name=password]", "a long haul")
    warden.follow("Make my account")
    warden.follow("Add the Mothership demo")
    warden.is_live()
    invitation = warden.run("() => fetch('invitation/').then((response) => response.text())")
    return re.findall(r'(/j/[^"]+)"', invitation)[0], re.findall(r'"(/screen/[^"]+)"', invitation)[0]


def test_a_round_with_a_dialog_and_a_form_that_is_answered_in_place(server, arrive):
    warden, screen = arrive("Warden", LAPTOP), arrive("Screen", TV)
    alice, bob = arrive("Alice", PHONE), arrive("Bob", PHONE)
    join_path, screen_path = open_demo(warden, server)
    screen.visit(screen_path)
    for player in (alice, bob):
        player.visit(join_path)
        player.follow(player.name)
        player.is_live()
    assert alice.run("() => isSecureContext") is False

    alice.tap("Sheet")
    assert alice.run("() => typeof htmx") == "undefined"
    alice.tap("Edit the sheet")
    alice.fill("dialog [name=name]", "Alys")
    alice.tap("Save", "dialog")
    warden.sees("Alys", ".left")

    warden.tap("Warehouse ambush")
    warden.tap("Begin")
    for target in ("Alys", "Bob"):
        warden.tap(target, OPEN_PROMPT)
        warden.sees(f"Attack {target}", ".prompt.is-down")
    warden.tap("Ask the players")
    alice.tap("Hunter A", "[data-field=slip-target]")
    alice.tap("Seal")
    alice.sees("Hold to peek")
    with alice.holding(".peek"):
        alice.sees("Attack Hunter A", ".peek .face")
    alice.does_not_see(".peek .face")
    bob.sees("Alys", ".slip.down")
    bob.tap("Something else")
    bob.fill("[name=slip-text]", "kill the lights")
    bob.tap("Seal")
    bob.sees("Hold to peek")
    for other in (warden, alice, screen):
        other.sees("Bob", ".slip.down")
        assert "kill the lights" not in other.run("() => document.body.innerHTML")

    for name in ("Menu", "Dramatic", "Menu"):
        warden.tap(name, ".bar")
    warden.tap("Reveal")
    for person in (warden, alice, bob, screen):
        person.sees("Results", "#panel-heading")
        person.sees("kill the lights", ".slip.up")
        person.sees("Alys", ".results .result summary")
        person.check()

    warden.visit(warden.run("() => location.pathname") + "settings/")
    warden.run("() => (window.isSamePage = true)")
    warden.fill("[name=name]", "the short haul")
    warden.tap("Save")
    warden.sees("Saved.")
    assert warden.run("() => [window.isSamePage, document.title]") == [True, "Settings of the short haul"]
    warden.check()
