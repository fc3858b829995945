"""The Mothership demo in real browsers, with the things that go wrong at real tables."""

from playwright.sync_api import expect

from tests.browser.room import PHONE, Device

OPEN_PROMPT = "#panel-prompts .prompt:not(.is-down)"


def ambush(room):
    """Starts the warehouse ambush and asks the players."""
    warden = room.warden
    with warden.budget(2):
        warden.tap("Warehouse ambush")
        warden.tap("Begin")
    for target in ("Alice", "Bob"):
        warden.tap(target, OPEN_PROMPT)
    warden.tap("Ask the players")


def attack(player, target):
    player.tap(target, "[data-field=slip-target]")
    player.tap("Seal")
    player.sees("Hold to peek")


class Wire:
    """Stands between a page and its socket, to cut, stall or refuse it."""

    def __init__(self, blocked=False):
        self.blocked, self.links, self.stalled = blocked, [], set()

    def __call__(self, device):
        device.page.route_web_socket("**/socket/*", self.connect)

    def connect(self, page_side):
        if self.blocked:
            page_side.close()
            return
        server_side = page_side.connect_to_server()
        self.links.append(page_side)
        server_side.on_message(lambda text: page_side in self.stalled or page_side.send(text))


def test_both_demo_scenes_with_a_reload_and_a_dropped_socket(room):
    warden, wire = room.demo(), Wire()
    alice, bob, screen = room.phone("Alice"), room.phone("Bob", wire), room.screen()
    assert alice.page.evaluate("isSecureContext") is False
    screen.check_access()
    ambush(room)
    alice.sees("Hunter A is aiming at YOU")
    expect(alice.page).to_have_title("● Your move · The Long Haul")

    # A half-made choice outlives someone else's seal and a reload.
    with alice.budget(3 + 2):
        alice.tap("Boarding axe")
        alice.tap("Hunter A", "[data-field=slip-target]")
        alice.tap("Light")
        alice.tap("Try for Priority")
        scrolled = alice.page.evaluate("scrollY")
        with bob.budget(3):
            attack(bob, "Hunter B")
        expect(alice(".slip.down")).to_have_count(1)
        assert alice.page.evaluate("[scrollY, document.activeElement.name]") == [scrolled, "slip-priority"]
        alice.page.reload()
        alice.is_live()
        alice.check_access()
        alice.tap("Seal")
    written = "Attack Hunter A with Boarding axe. Take light cover. Try for Priority."
    expect(alice(".peek")).to_contain_text(written)
    expect(screen(".slip.down")).to_have_count(2)
    assert not any(written in one.page.content() for one in (warden, bob, screen))
    warden.check_access()

    wire.links[-1].close()
    with warden.budget(1):
        warden.tap("Reveal")
    for one in (warden, alice, bob, screen):
        one.sees(written)
        one.sees("Alice, Speed check for Priority")
        one.check_access()
    bob.is_live()
    expect(alice("#news")).to_contain_text("Speed check for Priority")

    results = alice(".results").first.inner_text()
    with warden.budget(1):
        warden.tap("Undo")
    alice.sees("Undone: Reveal")
    warden.tap("Reveal")
    expect(alice(".results").first).to_have_text(results, use_inner_text=True)

    warden.tap("Tick Hunters ×2")
    expect(warden("#roster input:checked")).to_have_count(2)
    warden.tap("Tick all", ".side.foes")
    expect(warden("#roster input:checked")).to_have_count(3)
    warden.page.fill("#roster input[name=amount]", "9")
    warden.tap("Damage")
    warden.tap("End scene")
    bob.sees("The crew fought")

    warden("#panel-plans form button").last.click()
    warden("#advance .primary").click()
    warden.tap("Pursue", OPEN_PROMPT)
    warden.tap("2", f"{OPEN_PROMPT} [data-field=slip-fuel]")
    warden.tap("Seal", OPEN_PROMPT)
    bob.tap("Evade")
    bob.tap("4", "[data-field=slip-fuel]")
    alice.sees("leans to")
    with alice.budget(3):
        alice.tap("Evade")
        alice.tap("3", "[data-field=slip-fuel]")
        alice.tap("Seal")
    bob.sees("Hold to peek")
    written = bob(".peek .face").evaluate("face => face.lastChild.textContent")
    assert written not in warden.page.content()
    bob.page.reload()
    warden.tap("Reveal")
    for one in (warden, alice, bob, screen):
        one.sees(written, ".slips")
        expect(one(".die")).to_have_count(2)


def test_phones_with_a_late_a_stalled_and_a_blocked_socket(room):
    warden, late, stalled = room.demo(), Wire(blocked=True), Wire()
    alice, bob = room.phone("Alice", late), room.phone("Bob", stalled)
    imre = room.phone("Dr. Imre", Wire(blocked=True))
    bob.is_live()
    alice.page.route("**/now/", lambda route: route.abort())
    ambush(room)
    late.blocked = False
    alice.sees("Hunter A is aiming at YOU")

    attack(imre, "Hunter A")
    stalled.stalled.add(stalled.links[-1])
    warden.tap("Reveal")
    warden.tap("Roll dice")
    warden.tap("d20")
    alice.sees("The Warden rolls")
    warden.tap("Close", "dialog")
    warden.tap("Bob", "#roster")
    warden.page.fill("#roster input[name=amount]", "1")
    warden.tap("Damage")
    imre.sees("Dr. Imre, attack on Hunter A")
    with bob.budget(0):
        bob.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        bob.sees("Dr. Imre, attack on Hunter A")
        bob.sees("1d20", "#missed")


def test_a_new_campaign_an_improvised_mob_and_real_dice(room):
    warden = room.warden
    warden.page.goto(room.origin)
    warden.check_access()
    with warden.budget(2):
        warden.tap("Create")
        warden.tap("QR code")
    expect(warden("dialog .qr")).not_to_have_js_property("naturalWidth", 0)
    warden.tap("Close")
    room.opened()
    ash, kit = room.phone("Ash"), room.phone("Kit")
    with warden.budget(8):
        warden.tap("New fight")
        for name, typed in {
            "name": "Crawler",
            "count": "8",
            "combat": "0",
            "max_wounds": "9",
            "weapons": "Bite",
        }.items():
            warden.page.fill(f"dialog [name={name}]", typed)
        warden.check_access()
        warden.tap("Start the fight")
        warden.sees("has no damage", "[data-field=weapons]")
        warden.page.fill("dialog [name=weapons]", "Bite d1-1 melee")
        warden.tap("Start the fight")
        warden.tap("Begin")
    with warden.budget(2):
        warden.tap("Spread over the party")
        warden.tap("Declare")
    warden.tap("Ask the players")

    ash.tap("Dice")
    ash.tap("Use real dice")
    ash.tap("Now")
    ash.tap("Seal")
    ash.sees("Choose a target", "[data-field=slip-target]")
    attack(ash, "Crawler 3")
    warden.tap("Reveal")
    kit.sees("Waiting for dice from Ash")
    ash("#panel-wanted input[name$=combat]").fill("40")
    ash.taps_all("00", "Enter")
    ash.sees("Tap both the tens and the units")
    ash.tap("0", "#panel-wanted .faces + .faces")
    ash.page.evaluate("scrollTo(0, 200)")
    ash.tap("Enter")
    ash.page.wait_for_function("scrollY === 0")
    ash.tap("7", "#panel-wanted")
    ash.tap("Enter")
    kit.sees("Ash hits Crawler 3: 1d10 = 7.")

    with warden.budget(1 + 1):
        warden.tap("Next round")
        warden.tap("Same again")
    warden.tap("Ask the players")
    with ash.budget(1):
        ash.tap("Same again")
    expect(ash(".peek")).to_contain_text("Attack Crawler 3")

    new_phone = Device(room, PHONE)
    new_phone.page.goto(room.join_link)
    new_phone.tap("Kit")
    new_phone.sees("Asking the Warden")
    warden.tap("Allow")
    new_phone.sees("Slips down")
    expect(kit("#panel-me")).to_have_count(0)
    warden.tap("Kit", "#panel-seats")
    warden.tap("Remove this phone")
    expect(new_phone("#panel-me")).to_have_count(0)


def test_a_round_by_keyboard_alone_that_reveals_by_itself(room):
    warden = room.new_campaign()
    warden.page.goto(room.console + "settings/")
    warden.tap("Reveal by itself")
    warden.tap("Save")
    warden.page.goto(room.console)
    warden.is_live()
    ash = room.phone("Ash")

    def tab_to(device, selector):
        for _ in range(60):
            if device.page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            device.page.keyboard.press("Tab")
        raise AssertionError(f"The keyboard never reached {selector}")

    warden.page.keyboard.press("f")
    expect(warden("dialog [name=name]")).to_be_focused()
    warden.page.keyboard.type("Thing\n")
    for heading in ("Get ready", "The foes declare"):
        warden.sees(heading)
        expect(warden("dialog")).to_be_hidden()
        warden.settle()
        warden.press("r")
    ash.sees("Slips down")
    tab_to(ash, "[name=slip-action]")
    ash.page.keyboard.press("ArrowRight")
    tab_to(ash, "[name=slip-text]")
    ash.page.keyboard.type("Bar the door\n")
    ash.sees("Turning them over")
    warden.sees("Ash: Bar the door")
    warden.page.keyboard.press("u")
    ash.sees("Undone: Reveal")


def test_a_horde_stays_readable_on_a_phone_and_the_table_screen(room):
    warden = room.demo()
    alice, screen = room.phone("Alice"), room.screen(lambda device: device.page.clock.install())
    warden.tap("New fight")
    for name, typed in {"name": "Gaunt", "count": "90", "combat": "0", "weapons": "Claws d1-1"}.items():
        warden.page.fill(f"dialog [name={name}]", typed)
    warden.taps_all("Start the fight", "Begin", "Bob", "Declare", "Ask the players", within="main, dialog")
    screen.sees("Gaunt 1–90", "#panel-roster")
    alice.tap("Gaunt 77")
    alice.sees("Gaunt 77: aiming at Bob")
    alice.check_access()
    alice.tap("Seal")
    warden.tap("Reveal")

    alice.sees("Alice, attack on Gaunt 77")
    far_down = "Gaunt 45, attack on Bob"
    expect(alice(".results").get_by_text(far_down)).to_be_hidden()
    alice.tap("Show everyone's results")
    alice.sees(far_down, ".results")

    first, later = (screen(".result").filter(has_text=text) for text in ("Alice, attack", "Gaunt 14, attack"))
    expect(first).to_be_in_viewport()
    expect(later).not_to_be_in_viewport()
    assert screen("main").evaluate("main => +main.style.getPropertyValue('--zoom')") >= 0.8
    screen.page.clock.fast_forward(9000)
    expect(later).to_be_in_viewport()
    expect(screen(".slip.up").first).to_be_in_viewport()


def test_open_declarations_a_review_an_amendment_and_a_called_save(room):
    warden = room.demo()
    for page, choices in {
        "settings/": ["Review first"],
        "house-rules/": ["The players", "Open, and"],
    }.items():
        warden.page.goto(room.console + page)
        warden.taps_all(*choices, "Save")
    warden.page.goto(room.console)
    warden.is_live()
    alice = room.phone("Alice")
    warden.taps_all("Warehouse ambush", "Begin")
    alice.taps_all("Hunter A", "+15")
    alice.sees("With it, an attack has 55% to hit.")
    alice.tap("Declare")
    warden.tap("Now the foes")
    with warden.budget(2):
        warden.taps_all("Alice", "Bob", within=OPEN_PROMPT)
    alice.sees("Hunter A is aiming at YOU")
    # Adding Priority is her choice, so nobody waits for it.
    expect(warden("#advance .primary")).to_have_text("Resolve")
    warden.tap("Resolve")
    alice.sees("The Warden is looking over the results.")

    warden.tap("Amend", ".controls")
    warden.check_access()
    warden("[role=group][aria-label='Alice, attack'] input").fill("00")
    warden.taps_all("Work it out again", "Show the table")
    alice.sees("Alice, attack on Hunter A: 00 against 55 (40 + 15). Critical success.")

    warden.tap("Call for a check")
    warden.taps_all("Fear save", "Call for it", within="dialog")
    warden.tap("Alice, Bob and Dr. Imre")
    warden.check_access()
    faces = warden("#calls input[name*=fear]")
    for place, face in enumerate(("777", "1", "2")):
        faces.nth(place).fill(face)
    # Enter answers for its own row, and the other rows keep what was typed.
    faces.nth(1).press("Enter")
    alice.sees("Bob, Fear save: 01 against 27. Success.")
    expect(faces).to_have_count(2)
    warden.settle()
    warden.tap(warden("[aria-label='Roll for Dr. Imre']"))
    alice.sees("Dr. Imre, Fear save: 02 against")
    warden.tap("Roll for whoever is left")
    warden.sees("not 777")
    alice.tap("Roll", "#panel-calls")
    expect(faces).to_have_count(0)

    # Neither the face nor its refusal comes back with the next call.
    warden.tap("Call for a check")
    warden.taps_all("Fear save", "Call for it", within="dialog")
    expect(faces).to_have_count(3)
    expect(faces.first).to_have_value("")
    expect(warden("#calls .refusal")).to_have_count(0)

    # Nor does a refusal outlast its own row while others are still to roll.
    if not faces.first.is_visible():
        warden.tap(warden("#calls summary"))
    faces.first.fill("777")
    warden.tap("Roll for whoever is left")
    warden.sees("not 777")
    alice.tap(alice("#panel-calls form").filter(has_text="Fear save").locator("button.primary"))
    expect(faces).to_have_count(2)
    expect(warden("#calls .refusal")).to_have_count(0)
