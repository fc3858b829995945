from playwright.sync_api import expect

from tests.browser.room import PHONE

PROMPTS = "#panel-prompts"


def throw(phone, *faces):
    """Gives the real dice that are asked for."""
    form = phone("#panel-wanted")
    expect(form.locator(".field")).to_have_count(len(faces))
    for field, face in zip(form.locator(".field").all(), faces, strict=True):
        if not (rows := field.locator(".faces").all()):
            field.locator("input").fill(str(face))
        for row, value in zip(rows, divmod(face, 10) if rows[1:] else [face], strict=False):
            row.locator(f"[value='{value}']").check()
    phone.tap(form.locator("button.primary"))


def declare_and_check(warden, alice, again=False):
    alice.sees("Intents, in the open")
    for device, intent in ((alice, "Escape"), (warden, "Board")):
        with device.budget(1 if again else 2):
            for name in ["Same again"] if again else [intent, "Declare"]:
                device.tap(name, PROMPTS)
    warden.tap("Roll the checks")
    throw(alice, 64)
    alice.sees("Who gives way?")
    warden.sees("Who gives way?")
    warden.tap("Take", PROMPTS)
    warden.tap("Seal", PROMPTS)


def test_freighter_against_patrol_from_the_chase_to_the_boarding(room):
    warden = room.demo()
    alice, bob, screen = room.phone("Alice"), room.phone("Bob"), room.screen()
    # With the freighter on real dice, the story comes out the same whatever the patrol rolls.
    warden.tap("Alice", "#panel-seats")
    warden.tap(warden("dialog").get_by_role("button", name="real dice"))
    with warden.budget(2):
        warden.tap("Patrol chase")
        warden.tap("Begin at firing range")

    warden.sees("Seal your own slip first")
    for name in ("Pursue", "5", "Seal"):
        warden.tap(name, PROMPTS)
    alice.sees("chance in 100 to escape Patrol")
    with alice.budget(3):
        alice.tap("Evade", PROMPTS)
        alice.tap("2", PROMPTS)
        bob.tap("Hold", PROMPTS)
        alice.sees("leans to: Hold")
        alice.check_access()
        alice.page.reload()
        alice.is_live()
        alice.tap("Seal", PROMPTS)
    bob.sees("Hold to peek")
    warden.tap("Reveal")
    screen.sees("Waiting for dice from Alice")
    assert "2 fuel" not in warden("#panel-revealed").text_content() + screen.page.content()
    throw(alice, 1)
    screen.sees("Patrol catches Freighter")
    with warden.budget(1):
        warden.tap("To combat")

    warden.tap("Open fire")
    throw(alice, 10)
    bob.sees("Hull breach")
    declare_and_check(warden, alice)
    bob.tap("Let them board us", PROMPTS)
    alice.sees("leans to: Let Patrol board us")
    assert "leans" not in warden.page.content() + screen.page.content()
    for device in (alice, warden, screen):
        device.check_access()
    hits = int(alice(".options.large .option").first.inner_text().split()[1])
    with alice.budget(2):
        alice.tap(f"Take {hits} hits ({hits + 1} of 10 in all)", PROMPTS)
        alice.tap("Seal", PROMPTS)
    warden.tap("Reveal")
    throw(alice, *[1] * hits)
    bob.sees("Round 2 opens with")

    warden.tap("Freighter", "#panel-scene")
    warden.sees("Repair everything")
    warden.check_access()
    warden.tap("Repair a hit")
    bob.sees(f"{hits} of 10 hits")
    warden.sees(f"{hits} of 10 hits", "dialog")
    warden.tap("Repair Hull breach")
    expect(warden(".damage-list")).not_to_contain_text("Hull breach")
    warden.tap("Close")
    warden.tap("Next round")
    throw(alice, 2, 3)
    declare_and_check(warden, alice, again=True)
    alice.tap("Freighter", "#panel-scene")
    alice.tap("Bob", "dialog")
    alice.sees("Bob seals for the crew")
    with bob.budget(2):
        bob.tap("Let them board us", PROMPTS)
        bob.tap("Seal", PROMPTS)
    warden.tap("Reveal")
    screen.sees("Patrol boards Freighter.")

    warden.tap("Continue as a fight")
    bob.sees("Boarding action")
    expect(bob("#panel-me")).to_contain_text("Stress 4")
    warden.tap("Add foes")
    warden("dialog [name=name]").fill("Marine")
    warden.page.keyboard.press("Enter")
    bob.sees("Marine")


def test_the_warden_declares_for_a_fleet_as_for_a_mob(room):
    warden = room.demo()
    alice, screen = room.phone("Alice"), room.screen()
    warden.tap("New ship")
    for name, value in {"name": "Drone", "copies": "11", "combat": "0", "hull": "20"}.items():
        warden(f"dialog [name={name}]").fill(value)
    warden.taps_all("Save", "Ship encounter", "Start a combat", "Open fire")
    with warden.budget(2):
        warden.taps_all("Board", "Declare", within=PROMPTS)
    screen.sees("Board, attacking Freighter")
    warden.taps_all("Roll the checks", "Reveal", "Next round")
    with warden.budget(1):
        warden.tap("Same again")
    warden.tap("Roll the checks")
    alice.sees("We let Drone 1–11 board us.")
    screen.sees("Drone 11", ".crowd")
    screen.page.wait_for_function(
        "(main) => main.scrollHeight <= main.clientHeight + 2", arg=screen("main").element_handle()
    )


def test_ships_and_a_table_from_nothing(room):
    warden = room.new_campaign()
    alice = room.phone("Alice")
    warden.tap("New ship")
    warden("dialog [name=name]").fill("Marigold")
    warden("dialog [name=fuel]").fill("6")
    warden.check_access()
    warden.tap("Save", "dialog")
    alice.sees("Marigold")
    with warden.budget(8):
        warden.tap("Ship encounter")
        warden("dialog [name=name]").fill("Raider")
        warden.tap("Start a chase")
        warden.tap("Begin at detection range")
    warden.sees("What is Raider's Fuel?")
    throw(warden, 30, 40, 5)
    alice.tap("Try another Speed")
    alice.tap("70s")
    alice.sees("if their Speed is in the 70s", "dialog")
    alice.check_access()

    warden.resize(PHONE)
    warden.tap("Raider", "#panel-scene")
    warden.sees("Every player may see")
    assert warden("dialog").evaluate("(one) => one.scrollWidth - one.clientWidth") == 0
    warden.taps_all("Fuel", "Disclose", within="#disclose")
    alice.tap("Close")
    alice.sees("Fuel 5/5", "#panel-scene")

    warden.tap("Menu")
    warden.tap("Your own tables")
    warden.tap("Megadamage")
    warden("textarea").fill("1-4 Sparks\n4-10 Fire")
    warden.tap("Save")
    warden.sees("Lines 1 and 2 overlap: both cover 4.")
    expect(warden("textarea")).to_have_value("1-4 Sparks\n4-10 Fire")
    warden.check_access()
