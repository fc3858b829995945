"""What was missed: after a closed page, on another device, in a hidden tab and after a short sleep."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from campaigns.table.missed import LINES_AT_ONCE
from tests.browser.room import PHONE, Device
from tests.browser.test_table import ambush, attack

MISSED = "#missed li:not(.when)"
ZONE = "Asia/Kathmandu"
_SEND = """async ([command, texts]) => {
    const headers = { "X-CSRFToken": document.body.dataset.csrf };
    for (const text of texts) {
        const id = String(Math.random()).slice(2);
        const body = JSON.stringify({ id, command, data: { text: [text], sort: ["note"] } });
        await fetch(`${location.pathname.split("/", 3).join("/")}/do/`, { method: "POST", body, headers });
    }
}"""


def tell(device, command, *texts):
    device.page.evaluate(_SEND, [command, texts])


def set_hidden(device, hidden):
    device.page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def leave(device):
    """Leaves the table, and forgets all that the tab knew."""
    device.catch_up()
    with device.page.expect_response("**/seen/"):
        set_hidden(device, True)
    device.page.evaluate("sessionStorage.clear()")
    device.page.goto("about:blank")


def test_a_long_absence_is_told_whole_on_another_device_until_it_is_read(room):
    warden = room.demo()
    alice, bob = room.phone("Alice"), room.phone("Bob")
    table = alice.page.url
    tell(warden, "rule", "Seen before leaving.")
    leave(alice)
    tell(bob, "note", "I hear knocking.")
    bob.page.close()
    ambush(room)
    warden.tap("Alice", "#panel-seats")
    warden.page.goto(room.origin + warden("dialog a:has-text('View their screen')").get_attribute("href"))
    expect(warden("#missed")).to_have_count(0)
    rulings = [f"Knock {number}." for number in range(LINES_AT_ONCE)]
    tell(warden, "rule", *rulings)

    other = Device(room, PHONE, alice.context.cookies())
    other.context.new_cdp_session(other.page).send("Emulation.setTimezoneOverride", {"timezoneId": ZONE})
    other.page.clock.set_system_time(datetime.now() + timedelta(days=3))
    other.page.goto(table)
    expect(other(MISSED).first).to_have_text("Bob: I hear knocking.")
    time = other("#missed time").first
    local = datetime.fromisoformat(time.get_attribute("datetime")).astimezone(ZoneInfo(ZONE))
    expect(time).to_contain_text(f"{local:%a, %b} {local.day}, {local.hour % 12 or 12}:{local:%M}")
    other.check_access()
    other.page.reload()
    other.tap("Read on")
    other.sees(rulings[-1], "#missed")
    told = [text.strip() for text in other(MISSED).all_text_contents()]
    assert told[-len(rulings) :] == [f"The Warden rules: {text}" for text in rulings]
    other.sees("Now: Write a slip for Alice.", "#missed")

    with other.page.expect_response("**/seen/"):
        attack(other, "Hunter A")
    alice.page.goto(table)
    alice.is_live()
    expect(alice("#missed")).to_be_hidden()


def test_a_short_sleep_shows_only_what_is_out_of_view_and_the_warden_catches_up_too(room):
    warden = room.demo()
    alice = room.phone("Alice")
    set_hidden(alice, True)
    tell(warden, "note", "The hatch is warm.")
    tell(warden, "rule", "The lights fail.")
    alice.sees("The lights fail.")
    set_hidden(alice, False)
    expect(alice(MISSED)).to_have_text(["The Warden: The hatch is warm."])
    warden.tap("Warehouse ambush")
    expect(alice("#missed")).to_be_hidden()

    leave(warden)
    tell(alice, "note", "I wait by the hatch.")
    warden.page.goto(room.console)
    expect(warden(MISSED)).to_have_text(["Alice: I wait by the hatch."])
    warden.sees("Now: Press “Begin”.", "#missed")
    warden.check_access()
    with warden.page.expect_response("**/seen/"):
        warden.tap("Got it")
    expect(warden("#missed")).to_be_hidden()


def test_the_box_follows_a_slip_sealed_on_another_device_and_an_undo(room):
    warden = room.demo()
    alice = room.phone("Alice")
    table = alice.page.url
    ambush(room)
    warden.page.goto(room.console + "settings/")
    warden.taps_all("Play by post", "Give slips a deadline", "Save")
    warden.page.goto(room.console)
    leave(alice)
    tell(warden, "rule", "The lights fail.")
    other = Device(room, PHONE, alice.context.cookies())
    for device in (alice, other):
        device.page.goto(table)
        device.sees("Now: Write a slip for Alice.", "#missed")
        device.is_live()

    attack(other, "Hunter A")
    expect(alice("#missed .asked")).to_be_empty()
    warden.tap("Undo")
    expect(alice("#missed li:has(s)")).to_have_text(["The Warden rules: The lights fail. undone"])
