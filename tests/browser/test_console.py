"""The console at a glance: what is in view, how many taps a change takes, and where the tools lie."""

import pytest
from playwright.sync_api import expect

from tests.browser.room import PHONE, TABLET
from tests.cast import message

SLIP = ".prompt :is(.option, summary, button):visible"

# Those that are not wholly in the window, or have something else over their middle or a corner.
_NOT_IN_VIEW = """all => all.filter((part) => {
    const { left, right, top, bottom } = part.getBoundingClientRect();
    const points = [[left + 4, top + 4], [right - 4, bottom - 4], [(left + right) / 2, (top + bottom) / 2]];
    return points.some((point) => !part.contains(document.elementFromPoint(...point)));
}).map((part) => part.textContent)"""

_PLACES = """all => Object.fromEntries(all.map((tool) => {
    const { x, y, width, height } = tool.getBoundingClientRect();
    return [tool.id, [x, y, width, height]];
}))"""

_POST = """body => fetch("do/", {
    method: "POST", body, headers: { "X-CSRFToken": document.body.dataset.csrf },
}).then((response) => response.json())"""


def do(warden, command, **data):
    assert warden.page.evaluate(_POST, message(command, **data))["errors"] == {}
    warden.catch_up()


def not_in_view(device, selector, count=None):
    device.catch_up()
    if count:
        expect(device(selector)).to_have_count(count)
    assert device(selector).count()
    return device(selector).evaluate_all(_NOT_IN_VIEW)


def tile(warden, name):
    return warden("#roster li").filter(has_text=name)


def change(warden, name, row, button):
    with warden.budget(2):
        warden.tap(name, "#roster")
        warden.tap(warden(f"#roster [aria-label={row}]").get_by_role("button", name=button, exact=True))
    expect(warden("#roster .toolbar")).to_be_hidden()


def five_against_nine(room, demo):
    warden = room.demo(demo)
    if demo == "folk":
        warden.tap("Goblins in the mill")
    else:
        warden.tap("Warehouse ambush")
        for name in ("Kowalski", "Ines Okonkwo"):
            do(warden, "add_character", name=name)
        do(warden, "add_foes", name="Gaunt", count=6, max_health=20, max_wounds=2)
    warden.tap("Begin")
    return warden


@pytest.mark.parametrize(
    ("demo", "character", "foe", "hurt", "healed", "condition"),
    [
        ("folk", "Odo", "Goblin chief", "Hp 6/9", "Hp 8/9", "asleep"),
        ("mothership", "Bob", "Gaunt 6", "Health 17/20", "Health 19/20", "stunned"),
    ],
)
def test_five_against_nine_are_in_view_and_two_taps_from_a_change(
    room, demo, character, foe, hurt, healed, condition
):
    warden = five_against_nine(room, demo)
    change(warden, foe, "Damage", "3")
    expect(tile(warden, foe)).to_contain_text(hurt)
    change(warden, foe, "Heal", "2")
    expect(tile(warden, foe)).to_contain_text(healed)
    if demo == "mothership":
        change(warden, character, "Stress", "+2")
        expect(tile(warden, character)).to_contain_text("Stress 4/20")
    change(warden, character, "Condition", condition)
    expect(tile(warden, character)).to_contain_text(condition)
    change(warden, character, "Condition", f"Lift {condition}")
    expect(tile(warden, character)).not_to_contain_text(condition)
    with warden.budget(2):
        warden.taps_all(foe, "Another", within="#roster")
        warden("#new-condition").fill("on fire")
        warden.press("Enter")
    expect(tile(warden, foe)).to_contain_text("on fire")
    expect(warden("#roster .toolbar")).to_be_hidden()

    everyone = warden("#roster [name=who]").evaluate_all("boxes => boxes.map((box) => box.value)")
    do(warden, "afflict", who=everyone, condition="dazed")
    do(warden, "hurt", who=everyone[6:8], amount=99)
    warden("#scene").evaluate("scene => scene.scrollTo(0, scene.scrollHeight)")
    glance = "#roster li, .seats li, #advance .next"
    assert not_in_view(warden, glance, 14 + 5 + 1) == []
    for seat, row in zip(warden(".seats li").all(), warden("#roster .party li").all(), strict=True):
        assert seat.get_attribute("id").removeprefix("seat") == row.get_attribute("id").removeprefix("figure")
        assert seat.bounding_box()["y"] == row.bounding_box()["y"]

    warden.tap(character, "#roster")
    assert not_in_view(warden, glance) == []
    warden.check_access()
    for size in (TABLET, PHONE):
        warden.resize(size)
        warden.check_layout()
    warden.press("Escape")
    expect(warden("#roster .toolbar")).to_be_hidden()


def test_thirty_foes_are_in_view_and_two_hundred_scroll_beside_the_scene(room):
    warden = room.demo("folk")
    do(warden, "start_fight", name="Rat", count=30, max_hp=4)
    assert not_in_view(warden, "#roster li", 35) == []
    do(warden, "add_foes", name="Bat", count=160, max_hp=2)
    change(warden, "Bat 160", "Damage", "2")
    warden.sees("159 of 160 fighting", "#roster")
    assert not_in_view(warden, "#advance .next, #panel-tools > .tool-group") == []


def test_tools_keep_their_places_and_ships_stay_in_view(room):
    def places():
        warden.tap("More tools")
        found = warden("#tools button").evaluate_all(_PLACES)
        warden.press("Escape")
        return found

    warden = room.demo()
    between_scenes = places()
    assert len(between_scenes) == 12
    expect(warden("#tool-cover")).to_be_disabled()
    warden.taps_all("Warehouse ambush", "Begin")
    assert places() == between_scenes
    expect(warden("#tool-cover")).to_be_enabled()
    warden.press("b")
    warden.sees("Bestiary", "#dialog-title")
    warden.taps_all("Close", "End scene", "Patrol chase", "Begin at firing range")
    assert places() == between_scenes

    with warden.budget(2):
        warden.tap("Patrol", "#panel-ship_roster")
        warden.tap("Take a hit")
    warden.tap("Close")
    expect(warden("#panel-ship_roster li").last).to_contain_text("Hits 1/10")
    warden("#scene").evaluate("scene => scene.scrollTo(0, scene.scrollHeight)")
    assert not_in_view(warden, ".left li[id^=figure], #advance .next", 3 + 2 + 1) == []


def test_the_note_box_helps_until_it_has_been_used(room):
    warden = room.new_campaign()
    warden.sees("Type what happens")
    expect(warden("#note-box .kinds")).to_be_hidden()
    warden("#note-text").fill("A door, ajar")
    warden.taps_all("Clue", "Add", within="#note-box")
    warden.sees("A door, ajar", ".recent")
    room.new_campaign()
    expect(warden(".note-help")).to_be_attached()
    expect(warden(".note-help")).to_be_hidden()


def test_a_speed_dice_slip_fits_a_phone_with_eight_goblins_to_choose_from(room):
    warden = room.demo("folk")
    phones = [room.phone(name) for name in ("Wren", "Odo", "Brother Aldous")]
    warden.taps_all("Goblins in the mill", "Begin")
    for phone in phones:
        phone.sees("Goblin chief", ".slip-form")
        assert not_in_view(phone, SLIP) == []
        phone.taps_all("Brace", "Seal")
    while warden("#panel-heading").filter(has_text="round 2").count() == 0:
        warden.tap(warden("#advance .next"))
        warden.catch_up()
    for phone in phones:
        phone.sees("Same again")
        assert not_in_view(phone, SLIP) == []
