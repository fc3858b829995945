"""A Mothership character is made on a phone and played from the sheet, within the tap budgets."""

import re

from playwright.sync_api import expect

from tests.browser.test_making import DRAFT
from tests.browser.test_table import OPEN_PROMPT, ambush

SHEET, RESULT = "#panel-sheet", "dialog output"
WOUNDS = "d10\tBlunt Force\tBleeding\tGunshot\tFire\tGore\n0-9\tBump\tGash\tHoled. Bleeding +2\tBurn\tMaul"


def test_a_marine_is_made_and_played_through_a_check_a_fight_with_a_reload_and_a_rest(room):
    warden = room.demo()
    paste_wounds_and_stock_a_flare_gun(room, warden)
    ines = room.phone("Ines")
    make_a_marine(warden, ines)
    roll_and_fire_from_the_sheet(ines)
    fight_bleed_and_reload(room, warden, ines)
    rest(warden, ines)


def paste_wounds_and_stock_a_flare_gun(room, warden):
    warden.page.goto(f"{room.console}tables/wound/")
    warden.page.fill("[name=rows]", WOUNDS)
    warden.tap("Save")
    warden.sees("Saved as 5 tables")
    warden.check_access()
    warden.page.goto(room.console)
    warden.is_live()
    warden.uses_tool("Armoury")
    warden.page.fill("dialog [name=weapons]", "Flare gun 1d5, 1 shot, fire")
    warden.tap("Save", "dialog")


def make_a_marine(warden, ines):
    ines.check_access()
    with ines.budget(9):
        ines.tap("Roll the dice")
        expect(ines(".pips i")).to_have_count(17)
        warden.sees("Strength 2d10+25 (", "#panel-log")
        ines.check_access()
        ines.taps_all("Marine", "Next", "Firearms", within=DRAFT)
        ines.page.reload()
        ines.is_live()
        expect(ines("[name=skills][value=Firearms]")).to_be_checked()
        ines.check_access()
        ines.tap("Next", DRAFT)
        expect(ines(f"{DRAFT} > h2")).to_be_in_viewport()
        ines("[name=other_weapons]").fill("Wrench")
        ines(f"{DRAFT} [name=gear]").fill("Vaccsuit AP 3, flare gun")
        ines.tap("Next", DRAFT)
        ines.sees("has no damage")
        ines("[name=other_weapons]").fill("")
        ines.taps_all("Next", "Ready to play", within=DRAFT)
    warden.sees("Ines is ready to play: marine.")


def roll_and_fire_from_the_sheet(ines):
    ines.tap("Sheet", ".tabs")
    ines.sees("Marine · Armour 3")
    with ines.budget(2):
        ines.tap("Firearms", SHEET)
        ines.tap("Combat", "dialog")
    expect(ines(RESULT)).to_contain_text(re.compile(r"\(Firearms\): \d\d against \d\d \(\d\d \+ 15\)"))
    ines.tap("Done", "dialog")
    ines.tap("Fire", ".weapon")
    ines.sees("Shots 0/1")
    ines.tap("Now")
    with ines.budget(2):
        ines.taps_all("Sheet", "Reload")
    ines.sees("Shots 1/1")
    ines.tap("Now")


def fight_bleed_and_reload(room, warden, ines):
    ambush(room)
    with ines.budget(3):
        ines.taps_all("Hunter A", "Seal", within=OPEN_PROMPT)
    warden.tap("Reveal")
    ines.sees("Ines's Flare gun is empty.")

    health = int(re.search(r"Health\s+(\d+)", ines("#panel-me").inner_text())[1])
    expect(warden("#roster .toolbar")).to_be_hidden()
    warden.tap("Ines", "#roster")
    warden.page.fill("#roster input[name=amount]", str(health))
    warden.page.select_option("#roster [name=harm]", "gunshot")
    warden.tap("Damage", "#roster .toolbar")
    ines.sees("Holed. Bleeding +2", "#panel-offers")
    ines.sees("A Wound or Panic row is waiting")
    ines.check_access()
    with ines.budget(1):
        ines.tap("+2 Bleeding")
    ines.sees("Bleeding 2", "#panel-me")
    expect(ines("#panel-offers_ahead")).to_be_empty()

    warden.taps_all("Next round", "Ask the players")
    expect(ines(f"{OPEN_PROMPT} [value='attack:Flare gun']")).to_be_disabled()
    with ines.budget(2):
        ines.taps_all("Reload Flare gun", "Seal", within=OPEN_PROMPT)
    warden.tap("Reveal")
    ines.sees("Ines reloads Flare gun.")
    ines.sees(f"Ines takes 2 from Bleeding: Health {health - 2} of {health}.")
    warden.tap("End scene")
    ines.sees("Still bleeding: Ines.")
    ines.tap("Sheet")
    expect(ines(f"{SHEET} [name=harm]")).to_be_hidden()
    ines(f"{SHEET} [name=amount]").fill("1")
    expect(ines(f"{SHEET} [name=harm]")).to_be_visible()
    ines.check_access()
    ines.taps_all("Heal", "Stop the bleeding", within=SHEET)
    expect(ines("#panel-me")).not_to_contain_text("Bleeding")


def rest(warden, ines):
    with warden.budget(2):
        warden.taps_all("Party", "+2 Stress")
    warden.sees("Ines: +2 Stress")
    with warden.budget(2):
        warden.tap("Party")
        warden.check_access()
        warden.tap("In comfort", "dialog")
    with ines.budget(2):
        ines.tap("Rest", SHEET)
        ines.tap("Roll", "dialog")
    expect(ines(RESULT)).to_contain_text("Ines, Rest save (in comfort):")
