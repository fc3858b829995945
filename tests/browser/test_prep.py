from playwright.sync_api import expect

from tests.browser.room import PHONE

PASTED = """8 goblins, hp 3, 4, 2, 5, 1, 6, 4, 3, AC 6 [13], HD 1-1, Att 1 × spear (1d6), ML 7 (9 with chief)

Goblin Chief: AC 5 [14], HD 3 (15hp), Att 1 × club (1d6)

3 Cave Newts: AC 9 [10], HD 2, Att 1 × bite (1d2), ML 6"""


def paste_into_a_new_fight(room, text):
    warden = room.warden
    warden.page.goto(room.console + "fights/")
    warden.page.fill("[name=name]", "Ambush")
    warden.taps_all("Prepare it", "Paste stat blocks")
    warden.page.fill("[name=text]", text)
    warden.tap("Read it")


def start(room):
    room.warden.tap("Save the fight")
    room.warden.page.goto(room.console)
    room.warden.is_live()
    room.warden.tap("Ambush")


def test_a_pasted_mob_and_its_chief_are_prepared_updated_and_fought(room):
    warden = room.demo("folk")
    wren = room.phone("Wren")
    paste_into_a_new_fight(room, PASTED)
    warden.tap("start again")
    expect(warden("[name=text]")).to_have_value(PASTED)
    warden.taps_all("Read it", "Leads the Goblins", "Roll 2d8")
    warden.check_access()
    warden.tap("Add to the prepared fight")
    warden.sees("3, 4, 2, 5, 1, 6, 4, 3", "[aria-label=Goblin]")
    warden.sees("with Goblin", "[aria-label='Goblin Chief']")

    warden.tap("Paste stat blocks")
    warden.page.fill("[name=text]", PASTED.replace("ML 7", "ML 8"))
    warden.tap("Read it")
    warden.sees("Morale 8 (was 7)")
    size = warden.page.viewport_size
    warden.resize(PHONE)
    warden.check_layout()
    warden.page.set_viewport_size(size)
    warden.tap("Update it", "#entry-0")
    warden.tap("Add to the prepared fight")
    warden.sees("Updated in Ambush: Goblin.")
    start(room)
    wren.sees("Goblin 8")
    wren.sees("Goblin Chief")


def test_a_renamed_foes_old_name_reaches_no_player(room):
    warden = room.demo("folk")
    watchers = [room.phone("Wren"), room.screen()]
    paste_into_a_new_fight(room, "2 Doppelgangers: AC 5 [14], HD 4 (18hp), Att 1 × bite (1d12), ML 10")
    warden.taps_all("Add to the prepared fight", "Edit")
    warden.page.fill("[name=name]", "Pilgrim")
    warden.tap("Save")
    start(room)
    warden.tap("Roll initiative")
    for device in watchers:
        device.sees("Pilgrim 2")
        assert "doppel" not in device.page.content().lower()


def test_the_roller_says_how_it_read_a_roll(room):
    warden = room.demo("folk")
    wren = room.phone("Wren")
    wren.tap("Dice")
    for typed, answer in (
        ("6x3d6", "For 6 rolls, type 6#3d6."),
        ("/r 6#4d6 drop lowest", "6 rolls of 4d6kh3"),
    ):
        wren.page.fill("#roller [name=dice]", typed)
        wren.tap("Roll", "#roller")
        wren.sees(answer, "#roller")
        wren.check_layout()
    warden.sees("Wren rolls: 6 rolls of 4d6kh3")
