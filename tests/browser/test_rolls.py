"""Rolling from the sheet, on a phone and from the console, and printing it."""

import re

from playwright.sync_api import expect

from tests.browser.room import PHONE

RESULT = "dialog output"


def test_a_player_rolls_in_two_taps_with_app_dice_or_real_ones(room):
    warden = room.demo()
    alice = room.phone("Alice")
    alice.tap("Sheet", ".tabs")
    alice.check_access()
    with alice.budget(2):
        alice.tap("Fear", "#panel-sheet")
        alice.sees("Under 38: 4% critical success", "dialog")
        alice.tap("Roll", "dialog")
    expect(alice(RESULT)).to_contain_text(re.compile(r"Alice, Fear save: \d\d against 38\."))
    alice.tap("Done", "dialog")
    with alice.budget(2):
        alice.tap("Firearms", "#panel-sheet")
        alice.tap("Combat", "dialog")
    expect(alice(RESULT)).to_contain_text("against 55 (40 + 15)")
    told = alice(RESULT).inner_text()
    alice.taps_all("Done", "Take back", "Dice")
    with alice.budget(1):
        alice.tap("Again")
    expect(alice("#roller output")).to_have_text(told)

    alice.taps_all("Use real dice", "Sheet", "Speed")
    alice.tap("[+]", "dialog")
    expect(alice("dialog .percentile").filter(visible=True)).to_have_count(2)
    alice.check_access()
    alice.tap("Neither", "dialog")
    for place in ("tens", "units"):
        alice.tap(alice(f"dialog [name$='/0/{place}'][value='7']"))
    alice.tap("Enter", "dialog")
    expect(alice(RESULT)).to_contain_text("77 against 35. Critical failure: +1 Stress.")
    alice.tap("Make the Panic check", "dialog")
    alice.tap(alice("dialog [value='20']"))
    alice.tap("Enter", "dialog")
    expect(alice(RESULT)).to_contain_text("Holds it together")
    expect(warden("#panel-calls")).to_be_empty()


def test_the_warden_plays_a_sheet_gives_a_condition_and_prints_it_on_one_page(room):
    warden = room.demo("folk")
    warden.opens_sheet("Wren")
    warden.tap("Conditions", "dialog")
    warden.page.fill("#new-condition", "Dazed")
    warden.taps_all("Disadvantage", "Saves", "Turns", within="dialog")
    warden.check_access()
    warden.tap("Add", "dialog")
    warden.sees("[-] on saves, 1 turn left", "dialog")
    warden.check_access()
    with warden.budget(2):
        warden.tap("Doom", "dialog")
        warden.tap("Roll", "dialog")
    expect(warden(RESULT)).to_contain_text("Wren, Doom save (Dazed [-]): 1d20 [-]")
    warden.taps_all("Done", "Lift", within="dialog")
    expect(warden("dialog .condition")).to_have_count(0)

    warden.tap("Edit the sheet", "dialog")
    warden.page.fill("dialog [name=notes]", "A long tale of the road to Lankshorn.\n" * 120)
    warden.tap("Save", "dialog")
    warden.sees("A long tale", "dialog .sheet")
    warden.tap("Print", "dialog")
    warden.page.wait_for_selector("html[style*=font-size] #page")  # Its script has fitted it.
    warden.sees("Notes")
    warden.resize(PHONE)
    expect(warden("#page")).to_be_in_viewport(ratio=1)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", warden.page.pdf(format=paper))) == 1
