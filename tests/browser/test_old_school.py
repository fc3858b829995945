"""Five characters against eight goblins and a chief, with the taps counted."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import LAPTOP, PHONE

PARTY = ("Wren", "Odo", "Tansy", "Brother Aldous", "Sorrel")
OPEN = "#panel-prompts .prompt:not(.is-down)"
# The Warden's most for a round. With no phones they also tap once for each of the five.
MORALE_TAPS, SPEED_TAPS, FOR_THE_PARTY = 6, 6, 5


def write_slips(device):
    """Attacks with each slip that is asked for: the same again, or else at the first target offered."""
    while device(OPEN).count():
        id = device(OPEN).first.get_attribute("id")
        ask = device(f'[id="{id}"]:not(.is-down)')
        if ask.locator(".again").count():
            device.tap(ask.locator(".again"))
        else:
            targets = ask.locator("[data-field=slip-target] .option").filter(visible=True)
            aimed = targets.count()
            sent = aimed and ask.locator("[data-sends]").count()
            if aimed:
                device.tap(targets.first)
            if not sent:
                device.tap(ask.locator(".submit button"))
        expect(ask).to_have_count(0)


def press(warden, phones):
    """The primary button; then waits for everyone to reach the next stage."""
    before = warden("#panel-heading").text_content()
    warden.tap(warden("#advance .primary"))
    expect(warden("#panel-heading")).not_to_have_text(before)
    for phone in phones:
        expect(phone("#panel-heading")).to_have_text(warden("#panel-heading").text_content())


def play_round(warden, phones, number):
    press(warden, phones)
    heading = warden("#panel-heading")
    while "is over" not in (before := heading.text_content()):
        for device in (warden, *phones):
            write_slips(device)
            # A turn that was ordered by hand ends by itself.
            for other in (warden, *phones):
                expect(other("#panel-heading")).to_have_text(device("#panel-heading").text_content())
        if heading.text_content() == before:
            press(warden, phones)
    expect(heading).to_contain_text(f"Round {number} is over")


@pytest.mark.parametrize("seated", [True, False], ids=["phones", "no phones"])
@pytest.mark.parametrize(
    ("plan", "budget"), [("Goblins at the ford", MORALE_TAPS), ("Goblins in the mill", SPEED_TAPS)]
)
def test_two_rounds_of_the_goblin_fight(room, plan, budget, seated):
    warden = room.demo("folk")
    phones = [room.phone(name) for name in PARTY if seated]
    with warden.budget(2):
        warden.tap(plan)
    warden.sees("A fight is coming")
    for number in (1, 2):
        before = [phone.taps for phone in phones]
        with warden.budget(budget + (0 if seated else FOR_THE_PARTY)):
            play_round(warden, phones, number)
        assert all(phone.taps - taps <= 2 for phone, taps in zip(phones, before, strict=True))
    for device in (warden, *phones[:1]):
        expect(device("#panel-log")).to_contain_text("attacks")
        device.is_live()
        device.check_access()


def test_manoeuvres_reach_the_count_track_on_all_three_screens(room):
    warden = room.demo("folk")
    wren, odo, screen = room.phone("Wren"), room.phone("Odo"), room.screen()
    wren.page.emulate_media(color_scheme="dark")
    warden.tap("Goblins in the mill")
    warden.tap("Begin")
    wren.tap("More")
    wren.sees("Needs a shield with Block")
    wren.tap("More")
    with wren.budget(4):
        for choice in ("Dagger", "Parry", "Goblin chief", "Seal"):
            wren.tap(choice)
    for choice in ("Cleave", "Goblin 1", "Goblin 2", "Goblin 3", "Seal"):
        odo.tap(choice)
    odo.sees("Longsword cleaves up to 2, not 3.")
    odo.check_access()
    odo.tap("Goblin 3")
    odo.tap("Seal")
    mob = '.prompt[aria-label^="Goblins"]'
    with warden.budget(2):
        warden.taps_all("Spread them out", "Seal", within=mob)
    expect(warden(f"{mob}.is-down")).to_be_visible()
    tansy = room.phone("Tansy")
    tansy.taps_all("Item", "Odo", "Seal")
    with odo.budget(2):
        odo.taps_all("Join Tansy", "Seal")
    expect(odo("#panel-prompts details[open] .slip-form")).to_have_count(0)
    chief = '.prompt[aria-label^="Goblin chief"]'
    warden.tap("Odo", chief)
    expect(warden(f"{chief}.is-down")).to_be_visible()
    warden.tap("Reveal")
    screen.sees("the parry is wasted")
    screen.sees("Use an item, together with Odo", ".count-track")
    warden.tap(warden('button[aria-label="Change Goblin chief\'s action"]'))
    warden.tap("Wren", "dialog")
    warden.tap("Change the target")
    for device in (warden, wren, screen):
        expect(device(".count-track .friend").filter(has_text="Parry Goblin chief")).to_contain_text(
            "against"
        )
        device.check_access()
    warden.tap("Next count")
    expect(screen(".counts .result").first).to_be_visible()
    expect(screen("#count-1")).to_be_hidden()
    screen.check_access()


def test_an_improvised_fight_is_ordered_by_hand_and_its_xp_goes_to_one(room):
    warden = room.demo("folk")
    wren = room.phone("Wren")
    with warden.budget(8):
        warden.taps_all("Fight from the bestiary", "Weir-wife", "Order by hand", "Start the fight")
    warden.tap(warden('[aria-label="Weir-wife first"]'))
    expect(wren(".turns li").first).to_have_text("Weir-wife")
    warden.check_access()
    warden.uses_tool("Fight options")
    warden.resize(PHONE)
    expect(warden("dialog").get_by_text("Order by hand")).to_be_in_viewport(ratio=1)
    warden.tap("Close")
    warden.resize(LAPTOP)
    warden.tap("Begin")
    warden.tap("Brother Aldous", "#panel-prompts")
    with wren.budget(3):
        wren.tap("Act")
    warden.sees("Turn: Odo", "#panel-heading")
    warden.uses_tool("Rout check")
    warden.taps_all("They run", "End scene")
    warden.taps_all("All or none", "Wren", "Award it", within="#panel-party-due")
    wren.sees("50 to Wren")


@pytest.mark.parametrize(
    ("demo", "plan", "name", "most"),
    [("folk", "Goblins in the mill", "Odo", 175_000), ("mothership", "Warehouse ambush", "Bob", 125_000)],
)
def test_a_phones_first_visit_in_mid_fight_is_light_even_with_htmx(room, demo, plan, name, most):
    warden = room.demo(demo)
    warden.tap(plan)
    warden.tap("Begin")
    fetched, frames = [], []

    def listen(device):
        device.page.on("requestfinished", lambda request: fetched.append(request))
        device.page.on("websocket", lambda line: line.on("framereceived", lambda frame: frames.append(frame)))

    phone = room.phone(name, listen)
    phone.is_live()
    phone.tap("Sheet")
    phone.tap(phone("#panel-sheet [hx-get]").filter(visible=True).first)
    expect(phone("dialog")).to_be_visible()
    phone.page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in fetched]
    weight = sum(one["responseBodySize"] + one["responseHeadersSize"] for one in sizes) + sum(
        map(len, frames)
    )
    print(f"{weight / 1000:.0f} KB")
    assert sum("woff2" in request.url for request in fetched) >= 2
    assert any("htmx" in request.url for request in fetched)
    assert weight < most


def from_roster(warden, button, *names, amount=None):
    for name in names:
        warden("#roster .option").filter(has_text=name).locator("input").check()
    if amount:
        warden("#roster input[name=amount]").fill(str(amount))
    warden.tap(button, "#roster .toolbar")


@pytest.mark.parametrize("plan", ["Goblins at the ford", "Goblins in the mill", "The thing in the weir"])
def test_a_fight_is_played_until_one_side_is_down(room, plan):
    warden = room.demo("folk")
    phones = [room.phone("Wren"), room.phone("Odo")]
    warden.tap(plan)
    warden.sees("A fight is coming")
    if "Goblins" in plan:
        from_roster(
            warden, "Damage", "Goblin chief", *(f"Goblin {number}" for number in range(1, 6)), amount=9
        )
    for number in range(1, 15):
        play_round(warden, phones, number)
        if not all(warden(f".side.{side} li:not(.out)").count() for side in ("foes", "party")):
            break
    else:
        pytest.fail("Both sides still stand.")
    warden.tap("End scene")
    for device in (warden, *phones):
        expect(device("#panel-log")).to_contain_text("The party fought")


def test_hand_edits_keep_their_place_in_a_round_of_turns(room):
    warden = room.demo("folk")
    wren, odo = room.phone("Wren"), room.phone("Odo")
    warden.tap("Goblins at the ford")
    from_roster(warden, "Damage", "Goblin chief", "Wren", amount=9)
    odo.sees("Their leader fell +1")
    warden.taps_all("The foes have surprise", "Roll initiative")
    warden.sees("Turn: Goblins", "#panel-heading")
    warden.taps_all("Odo", "Act", within="#panel-prompts")
    from_roster(warden, "Damage", "Goblin 7", "Goblin 8", amount=9)
    from_roster(warden, "Heal", "Wren", amount=2)
    warden.tap("Amend")
    die = warden('dialog [aria-label^="Goblin 1"] input').first
    die.fill("2" if die.input_value() == "1" else "1")
    warden.tap("Work it out again")
    expect(odo("#panel-log")).to_contain_text("The Warden amends a die")
    expect(odo("#panel-revealed")).to_contain_text("Goblin 8 attacks Odo")
    warden.tap("Add foes")
    warden("dialog [name=name]").fill("Ogre")
    warden.press("Enter")
    from_roster(warden, "Act now", "Ogre")
    warden.sees("Turn: Goblins and Ogre", "#panel-heading")
    press(warden, [wren])
    wren.sees("Something else")
