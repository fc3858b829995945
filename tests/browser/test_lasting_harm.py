"""A Mothership player fires, reloads, bleeds and rests, within the tap budgets."""

from playwright.sync_api import expect

from tests.browser.test_table import OPEN_PROMPT, ambush

WOUNDS = "d10\tBlunt Force\tBleeding\tGunshot\tFire\tGore\n0-9\tBump\tGash\tHoled. Bleeding +2\tBurn\tMaul"


def test_firing_reloading_bleeding_and_resting(room):
    warden = room.demo()
    warden.page.goto(f"{room.console}tables/wound/")
    warden.page.fill("[name=rows]", WOUNDS)
    warden.tap("Save")
    warden.sees("Saved as 5 tables")
    warden.check_access()
    warden.page.goto(room.console)
    warden.is_live()
    warden.tap("Armoury")
    warden.page.fill("dialog [name=weapons]", "Flare gun 1d5, 1 shot, fire")
    warden.tap("Save", "dialog")

    alice = room.phone("Alice")
    alice.taps_all("Sheet", "Edit the sheet")
    alice.page.fill("dialog [name=weapons]", "")
    alice.page.fill("dialog [name=armor]", "99")
    alice.taps_all("Flare gun", "Save", within="dialog")
    alice.tap("Fire", ".weapon")
    alice.tap("Now")
    with alice.budget(2):
        alice.taps_all("Sheet", "Reload")
    alice.sees("Shots 1/1")
    alice.tap("Now")

    ambush(room)
    with alice.budget(3):
        alice.taps_all("Hunter A", "Seal", within=OPEN_PROMPT)
    warden.tap("Reveal")
    alice.sees("Alice's Flare gun is empty.")

    expect(warden("#roster .toolbar")).to_be_hidden()
    warden.tap("Alice", "#roster")
    warden.page.fill("#roster [name=amount]", "15")
    warden.page.select_option("#roster [name=harm]", "gunshot")
    warden.tap("Damage", "#roster .toolbar")
    alice.sees("Holed. Bleeding +2", "#panel-offers")
    alice.sees("A Wound or Panic row is waiting")
    alice.check_access()
    with alice.budget(1):
        alice.tap("+2 Bleeding")
    alice.sees("Bleeding 2", "#panel-me")

    warden.taps_all("Next round", "Ask the players")
    expect(alice(f"{OPEN_PROMPT} [value='attack:Flare gun']")).to_be_disabled()
    with alice.budget(2):
        alice.taps_all("Reload Flare gun", "Seal", within=OPEN_PROMPT)
    warden.tap("Reveal")
    alice.sees("Alice reloads Flare gun.")
    alice.sees("Alice takes 2 from Bleeding: Health 13 of 15.")
    alice.tap("Sheet")
    alice.check_access()
    alice.taps_all("Stop the bleeding", "Now")
    expect(alice("#panel-me")).not_to_contain_text("Bleeding")
    warden.tap("End scene")

    with warden.budget(2):
        warden.taps_all("Party", "+2 Stress")
    warden.sees("Bob: +2 Stress, now 4.")
    with warden.budget(2):
        warden.tap("Party")
        warden.check_access()
        warden.tap("In comfort", "dialog")
    alice.sees("Rest save [+]")
    alice.tap("Roll", "#panel-calls")
    warden.sees("Alice, Rest save (in comfort):")
