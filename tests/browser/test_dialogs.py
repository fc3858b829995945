"""How a live screen gets its dialogs, and what it does with a panel that it does not know."""

import json

from playwright.sync_api import expect

from tests.browser.room import PHONE


def test_a_phone_fetches_htmx_for_its_first_dialog_and_tries_again_after_a_failure(room):
    room.demo()
    fetched = []
    alice = room.phone(
        "Alice", lambda device: device.page.on("request", lambda sent: fetched.append(sent.url))
    )
    alice.is_live()
    alice.tap("Sheet")
    assert not any("htmx" in address for address in fetched)
    for lost in ("**/dialogs.js*", "**/htmx*", "**/dialog/**"):
        alice("#toast").evaluate("(toast) => toast.replaceChildren()")
        alice.page.route(lost, lambda route: route.abort(), times=1)
        alice.tap("Edit the sheet")
        alice.sees("The server did not answer. Try again.")
    for _ in range(2):
        alice.tap("Edit the sheet")
        expect(alice("dialog [name=name]")).to_have_value("Alice")
        alice.tap("Close")
    assert sum("htmx" in address for address in fetched) == 2


def test_a_wardens_preview_of_a_phone_opens_no_dialog(room):
    warden = room.demo()
    warden.page.goto(room.origin + warden(".seat-tools a").get_attribute("href"))
    warden.taps_all("Sheet", "Edit the sheet")
    warden.sees("You are only viewing.", "#toast")
    expect(warden("dialog")).to_be_hidden()


def console_to_push_to(room):
    """The console, and a function that pushes it a panel."""
    sockets, revisions = [], iter(range(1000, 2000))
    room.warden.page.route_web_socket(
        "**/socket/*", lambda line: sockets.append(line) or line.connect_to_server()
    )
    warden = room.demo()
    return warden, lambda **panels: sockets[-1].send(
        json.dumps({"revision": next(revisions), "panels": panels})
    )


def test_an_opener_that_is_redrawn_as_another_button_no_longer_opens_its_dialog(room):
    warden, push = console_to_push_to(room)
    push(tools='<button hx-get="dialog/dice/">Before</button>')
    warden.taps_all("Before", "Close")
    push(tools="<button>After</button>")
    warden.page.evaluate("addEventListener('htmx:beforeSend', () => (window.asked = true))")
    warden.tap("After")
    assert warden.page.evaluate("window.asked") is None


def test_a_page_reloads_when_it_is_pushed_a_panel_that_it_has_no_place_for(room):
    warden, push = console_to_push_to(room)
    with warden.page.expect_navigation():
        push(from_a_later_release="<p>New</p>")
    warden.is_live()


def test_every_tool_of_the_console_fits_a_phone(room):
    warden = room.demo()  # in the wider of the two typefaces
    warden.resize(PHONE)
    for tool in warden("#tools [hx-get]:enabled").all():
        tool.dispatch_event("click")
        expect(warden("dialog h2")).to_be_visible()
        warden.check_layout()
        warden.tap("Close")
        expect(warden("dialog h2")).to_have_count(0)
