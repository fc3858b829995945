"""A caster's evening on a phone, from the first dice to a new level, with the taps counted."""

from playwright.sync_api import expect

from tests.browser.test_old_school import press

DRAFT, SHEET, SLIP = ".making", "#panel-sheet", "#panel-prompts"


def make_a_magic_user(phone):
    with phone.budget(8):
        phone.tap("Roll the dice")
        phone.check_access()
        phone.taps_all("Magic-user", "Next", within=DRAFT)
        phone(f"{DRAFT} [name=spells]").fill("Magic missile, 1d6+1\nCure light wounds heals 1d6+1")
        phone.tap("Next", DRAFT)
        expect(phone(f"{DRAFT} [name=gear]")).to_be_in_viewport()
        phone.tap("Dagger", DRAFT)
        phone.check_access()
        phone.taps_all("Next", "Ready to play", within=DRAFT)


def win_a_fight_with_a_spell(warden, phone, procedure):
    sealed = procedure == "Speed dice"
    warden.taps_all("New fight", procedure)
    for name, value in {"name": "Rat", "max_hp": "2", "morale": "7"}.items():
        warden(f"dialog [name={name}]").fill(value)
    warden.tap("Start the fight")
    if not sealed:
        warden.tap("The party has surprise")
    press(warden, [phone])
    phone.tap("Now", ".tabs")
    with phone.budget(4):
        phone.taps_all("Spell" if sealed else "Cast a spell", "Magic missile", "Rat", within=SLIP)
        phone.check_layout()
        phone.tap("Seal" if sealed else "Act", f"{SLIP} .submit")
    for _ in range(2 * sealed):
        press(warden, [phone])
    phone.sees("Rat is down.")
    warden.tap("End scene")


def rest(warden, phone):
    phone.tap("Sheet", ".tabs")
    phone.sees("Rank 1 slots 0/1")
    with warden.budget(2):
        warden.taps_all("Time", "A night's rest")
    phone.sees("Rank 1 slots 1/1")


def test_a_caster_is_made_and_played_through_a_check_fights_rests_and_a_level(room):
    warden = room.new_campaign("B/X")
    ash = room.phone("Ash")
    make_a_magic_user(ash)

    ash.tap("Sheet", ".tabs")
    ash.check_access()
    with ash.budget(2):
        ash.tap("INT", SHEET)
        ash.tap("Roll", "dialog")
    ash.sees("Ash, Intelligence check", "dialog")
    ash.tap("Done", "dialog")

    for procedure in ("Morale as initiative", "Speed dice"):
        win_a_fight_with_a_spell(warden, ash, procedure)
        rest(warden, ash)

    ash.taps_all("Dice", "Use real dice", "Sheet")
    with ash.budget(3):
        ash.tap("Cure light wounds", SHEET)
        ash.tap("Ash", "dialog")
        ash.check_access()
        ash.tap("Cast", "dialog")
    expect(ash("[data-command=spell_faces]")).to_be_in_viewport()
    ash.tap("Let the app roll")
    warden.sees("Ash casts Cure light wounds on Ash.")

    warden.uses_tool("Award XP")
    warden("#award-xp [name=amount]").fill("3,200")
    warden.tap("Share it out")
    ash("#panel-making [name=face]").fill("3")
    with ash.budget(1):
        ash.tap("Enter", "#panel-making")
    with warden.budget(2):
        warden.tap("Ash to level 2")
        warden.sees("a real d4 = 3", "dialog")
        warden.check_access()
        warden.tap("Grant the level")
    ash.sees("spells a day 2 (was 1)")
