from playwright.sync_api import expect

from tests.browser.room import HOST, LAPTOP, Device
from tests.browser.test_table import ambush, attack


def test_a_player_moves_to_a_new_address_and_device_without_the_warden(room):
    warden = room.demo()
    phone = room.phone("Alice")
    phone.taps_all("get your seat key", "Make my key")
    key = phone("#seat-key").input_value()
    phone.check_access()
    phone.tap("Back")
    ambush(room)
    attack(phone, "Hunter A")

    laptop = Device(room, LAPTOP)
    laptop.page.goto(room.join_link.replace(HOST, "127.0.0.1"))
    laptop.sees("On another phone")
    laptop.check_access()
    laptop.page.get_by_label("Seat key").fill(key.lower().replace("-", " "))
    laptop.tap("Back to my seat")
    laptop.is_live()
    expect(laptop(".peek")).to_contain_text("Hunter A")
    expect(warden("#panel-requests")).to_be_empty()

    # Each follows the other's change, in the form as well as on the slip.
    for writer, reader, target in ((laptop, phone, "Hunter B"), (phone, laptop, "Hunter A")):
        writer.tap("Change it")
        attack(writer, target)
        expect(reader(".peek")).to_contain_text(target)
        expect(reader("[data-field=slip-target] label:has(:checked)")).to_contain_text(target)

    laptop.taps_all("Menu", "Seat key")
    expect(laptop("#seat-key")).to_have_value(key)
    laptop.taps_all("Replace the key", "Make a new key")
    phone.sees("This browser has no seat here")
    new_key = laptop("#seat-key").input_value()
    phone.tap("Type a code or key")
    phone.page.fill("[name=code]", new_key)
    phone.tap("Join")
    expect(phone(".peek")).to_contain_text("Hunter A")

    seen = (warden.page.content() + room.server.log).upper().replace("-", "").replace(" ", "")
    assert not any(secret.replace("-", "") in seen for secret in (key, new_key))
