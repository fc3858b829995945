from playwright.sync_api import expect

DRAFT = ".making"


def test_a_dolmenwood_character_is_rolled_from_nothing_and_again_after_a_death(room):
    warden = room.new_campaign("Dolmenwood")
    phone = room.phone("Wren")
    phone.taps_all("Roll it all", "Ready to play")
    assert phone.taps <= 6
    expect(phone("#panel-me")).to_contain_text("Hp")

    warden.tap("Party", "#tools")
    warden.taps_all("Wren", "Death", "Apply", within="dialog")
    with phone.budget(6):
        phone("#begin-anew [name=name]").fill("Osric")
        phone.taps_all("Roll it all", "Ready to play")
    warden.sees("Osric is ready to play")
    expect(phone("#panel-me .me").first).to_contain_text("Osric")


def test_the_warden_makes_a_knight_with_real_dice_for_someone_with_no_phone(room):
    warden = room.new_campaign("Dolmenwood")
    warden.tap("Add a character")
    warden("#add-character [name=name]").fill("Odo")
    warden.tap(warden("#add-character button"))
    warden.taps_all("Make Odo", "Real dice")
    warden(f"{DRAFT} [name=constitution]").fill("6 6 4")
    warden.taps_all("Next", "Breggle", "Knight", within=DRAFT)
    warden.check_access()
    warden.tap("Next", DRAFT)
    warden(f"{DRAFT} [name=face]").fill("5")
    warden.taps_all("Next", "Plate mail", "Lance", "Next", "Ready to play", within=DRAFT)
    warden.sees("Odo is ready to play: breggle knight.")
    expect(warden("#panel-roster")).to_contain_text("Hp 7/7")
