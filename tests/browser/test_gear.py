from playwright.sync_api import expect


def row(device, name):
    return device(".gear li").filter(has_text=name)


def add(device, lines):
    device.tap("Add gear")
    device("dialog [name=lines]").fill(lines)
    device.tap(device("dialog .primary"))


def test_gear_is_listed_handed_over_dropped_and_undone_on_phones(room):
    warden = room.new_campaign("Dolmenwood")
    wren, osric = room.phone("Wren"), room.phone("Osric")
    for phone in (wren, osric):
        phone.tap("Sheet", ".tabs")

    add(wren, "3 rations\nTorch x0")
    wren.sees("Torch: the quantity can be from 1", "dialog")
    expect(wren("dialog [name=lines]")).to_have_value("3 rations\nTorch x0")
    wren.tap("Close")
    with wren.budget(2):
        add(wren, "3 rations\nRope 50', 50 coins\nChain mail, Shield, Sling")
    wren.sees("Load 550 · Speed 30")
    wren.sees("AC 15 (Chain mail 14, Shield +1)")
    wren.check_access()

    with wren.budget(1):
        wren.tap(row(wren, "Rations").locator("form button"))
    wren.sees("Rations ×2", ".gear")
    with wren.budget(2):
        wren.tap("Rope", ".gear")
        wren.sees("Hand to", "dialog")
        wren.check_access()
        wren.tap("Osric", "dialog")
    osric.sees("Rope 50'", ".gear")
    assert "Rations" not in osric.page.content()

    wren.tap("Pass a weapon")
    wren.tap("Drop", "dialog")
    with osric.budget(2):
        osric.tap("On the ground: 1")
        osric.tap("Pick up", "dialog")
    osric.sees("Sling", "#panel-sheet")

    wren.tap("Undo…")
    wren.tap(wren("dialog li").filter(has_text="uses Rations").locator("button"))
    wren.sees("Rations ×3", ".gear")
    expect(row(wren, "Rope")).to_have_count(0)

    warden.opens_sheet("Wren")
    warden.tap("Rations", "dialog .gear")
    warden.tap("Change it")
    warden("dialog [name=quantity]").fill("7")
    warden.tap("Save", "dialog")
    for device in (warden, wren):
        device.sees("Rations ×7", ".gear")


def test_a_torch_burns_down_on_every_screen_at_a_tap_a_turn(room):
    warden = room.new_campaign("B/X")
    wren, screen = room.phone("Wren"), room.screen()
    expect(warden("#panel-turns")).to_be_hidden()
    with warden.budget(2):
        warden.tap("Time")
        warden.tap("Count dungeon turns")
    wren.tap("Sheet", ".tabs")
    add(wren, "Torch x2")
    with wren.budget(1):
        wren.tap("Light", ".gear")
    wren.tap("Now", ".tabs")

    for left in (5, 4, 3, 2, 1):
        with warden.budget(1):
            warden.tap("A turn passes")
        for device in (warden, wren, screen):
            expect(device("#panel-turns")).to_contain_text(f"Wren's Torch {left}/6")
    warden.tap("Rest a turn")
    warden.sees("Wandering check, 1 in 6", "#panel-turns")
    for device in (wren, screen):
        device.sees("Wren's Torch goes out.")
        assert "Wandering" not in device.page.content()
    for device in (warden, wren):
        device.check_access()

    warden.tap("Lights and checks")
    warden.tap(warden("dialog .gear button"))
    warden.sees("Put out", "dialog")
    warden.check_access()
    expect(screen("#panel-turns")).to_contain_text("Wren's Torch 6/6")
