"""A round with no pointer."""

from playwright.sync_api import expect


def tab_to(device, selector, most):
    """Presses Tab until that control has the focus, at most so many times."""
    device.catch_up()
    expect(device(selector).first).to_be_visible()
    for _ in range(most):
        device.press("Tab")
        if device(f"{selector}:focus").count():
            return
    raise AssertionError(f"{selector} is more than {most} presses away.")


def test_a_round_by_keyboard_never_loses_its_place(room):
    warden = room.demo()
    alice = room.phone("Alice")
    warden.tap("Warehouse ambush")
    warden.sees("Begin")
    warden.press("r")
    warden.sees("The foes declare")
    tab_to(warden, ".prompt [name=slip-target]", most=8)
    warden.press("Space")
    warden.press("Enter")
    expect(warden(".slip.up")).to_have_count(1)
    warden.press("r")

    tab_to(alice, ".prompt [name=slip-target]", most=3)
    alice.press("Space")
    alice.press("Enter")
    tab_to(alice, ".peek", most=1)
    expect(alice(".peek .face")).to_have_css("opacity", "1")

    warden.press("r")
    warden.sees("Next round")
    warden.press("r")
    tab_to(warden, ".again", most=6)
