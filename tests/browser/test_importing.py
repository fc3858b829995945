from playwright.sync_api import expect

from tests.imports.kit import INPUTS

ROOM = """B4. Pump room. Ankle-deep water hides three Hull Leeches [C:55 Rasp 2d10 DMG I:30 AP:5
W:3(20)] and their keeper. The valve on the far wall is stuck.

Mad Plumber [C:high Wrench 1d10 DMG I:45 W:2(10)]"""


def test_from_an_adventures_text_to_a_fight(room):
    warden = room.demo()
    alice = room.phone("Alice")
    with warden.budget(4):
        warden.tap("New fight")
        warden.tap("Paste stat blocks")
        warden.page.fill("[name=text]", ROOM)
        warden.check_access()
        warden.tap("Read it")
        warden.sees("“high” is not a whole number")
        warden.check_access()
        warden.tap("Start the fight")
    warden.is_live()
    alice.sees("Hull Leech 3")
    alice.sees("Mad Plumber")


def test_a_chosen_file_is_read_at_once_and_corrected_on_a_narrow_screen(room):
    warden = room.demo()
    warden.page.set_viewport_size({"width": 360, "height": 740})
    warden.page.goto(room.console + "import/")
    warden.page.set_input_files("[name=file]", INPUTS / "foundry-mothership.json")
    warden.tap("Correct")
    warden.check_access()
    warden.page.fill("[name='0-name']", "Rook")
    warden.page.keyboard.press("Enter")
    expect(warden(".reading b").first).to_have_text("Rook")
    warden.tap("Add to the campaign")
    warden.is_live()
    warden.sees("Rook joins the party.")


def test_a_dropped_file_is_read_and_so_is_a_paste_longer_than_a_field_may_be(room):
    warden = room.demo()
    warden.page.goto(room.console + "import/")
    # Chromium's own drag from the desktop, which drops only where the page has allowed it.
    browser = warden.context.new_cdp_session(warden.page)
    dragged = {"items": [], "files": [str(INPUTS / "foundry-mothership.json")], "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 20, "y": 300, "data": dragged})
    warden.sees("Read: 1 character")

    warden.page.goto(room.console + "import/")
    warden("[name=text]").evaluate(
        "box => { box.hidden = true; box.value = 'Drone [C:30 W:1]\\n' + 'It hums along.\\n'.repeat(80000); }"
    )
    warden.tap("Read it")
    warden.sees("Read: 1 foe")
