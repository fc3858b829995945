"""A newcomer with no group, from the home page to a reveal."""

import pytest
from playwright.sync_api import expect

from tests.browser.seeded import SeededServer


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its own, since the home page stops offering a demo that another test has added."""
    with SeededServer(tmp_path_factory.mktemp("alone")) as running:
        yield running


@pytest.mark.parametrize(("demo", "target"), [("mothership", "Hunter A"), ("folk", "Goblin chief")])
def test_a_first_reveal_alone_is_five_taps(room, demo, target):
    warden = room.warden
    warden.page.goto(room.origin)
    phone = warden.page.frame_locator(".console-phone iframe")
    with warden.budget(5):
        warden.tap(warden(f"[name=alone][value={demo}]"))
        room.opened()
        expect(phone.locator("#signal")).to_have_attribute("data-state", "live")
        warden.tap(phone.locator("[data-field=slip-target] label.option").filter(has_text=target))
        warden.tap(phone.get_by_role("button", name="Seal", exact=True))
        expect(warden(".slip.empty")).to_have_count(0)
        marks = phone.locator(".back .by-stand-in")
        assert set(marks.evaluate_all("all => all.map((m) => m.offsetWidth < m.parentNode.offsetWidth)")) == {
            True
        }
        warden.tap("Reveal")
        warden.sees("(stand-in) declared", "#panel-log")
    expect(phone.locator("#panel-log")).to_contain_text("Speed dice." if demo == "folk" else "against")
    expect(warden(".console-phone iframe")).to_be_in_viewport(ratio=1)
    expect(warden("#note-text")).to_be_in_viewport(ratio=1)
    warden.check_access()
    room.phone("Somebody new")
    expect(warden(".console-phone")).to_have_count(0)
