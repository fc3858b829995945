"""axe-core and the layout, on each page of a campaign's menu and each dialog that the idle console opens."""

import pytest

from tests.browser.room import LAPTOP, PHONE, TABLET, Device


def check_at_every_size(device):
    for size in (LAPTOP, TABLET, PHONE):
        device.resize(size)
        device.check_layout()
    device.check_access()


# The folk tale's light form is checked wherever it is played.
@pytest.mark.parametrize("demo", ["mothership", "folk"])
def test_every_menu_page_and_dialog_is_accessible(room, demo):
    warden = room.demo(demo)
    warden.page.emulate_media(color_scheme="dark")
    check_at_every_size(warden)
    openers = warden("[hx-get]").filter(visible=True).all()
    dialogs = {one.get_attribute("hx-get").partition("?")[0]: one for one in openers}
    for opener in dialogs.values():
        warden.tap(opener)
        warden("#dialog-title").wait_for()
        check_at_every_size(warden)
        warden.tap("Close", "dialog")
    for tool in warden("#more-tools button:enabled").all():
        warden.taps_all("More tools", tool)
        warden("#dialog-title").wait_for()
        check_at_every_size(warden)
        warden.tap("Close", "dialog")
    pages = warden(".menu a").evaluate_all("links => links.map((link) => link.href)")
    assert min(len(dialogs), len(pages)) >= 8
    for page in pages:
        assert warden.page.goto(page).ok
        check_at_every_size(warden)


def test_the_pages_before_a_seat_are_accessible(room):
    room.demo("folk")
    room.phone("Wren")
    stranger = Device(room, PHONE)
    for page in (room.origin, f"{room.origin}/join/", f"{room.origin}/nowhere/", room.join_link):
        stranger.page.goto(page)
        stranger.check_access()
    stranger.tap("Wren")
    stranger.sees("Asking the Warden")
    stranger.check_access()
