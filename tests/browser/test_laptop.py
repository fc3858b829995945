"""A player on a laptop."""

from playwright.sync_api import expect

from tests.browser.room import LAPTOP, PHONE
from tests.browser.test_table import ambush, attack

SIDE_BY_SIDE = ("#panel-prompts", "#panel-sheet", "#panel-log")


def test_the_scene_the_sheet_and_the_talk_stand_side_by_side_and_a_phone_keeps_its_tabs(room):
    room.demo()
    alice = room.phone("Alice")
    ambush(room)
    alice.tap("Dice", ".tabs")
    for size in ((900, 700), LAPTOP):
        alice.resize(size)
        expect(alice(".tabs")).to_be_hidden()
        edge = 0
        for panel in SIDE_BY_SIDE:
            expect(alice(panel)).to_be_in_viewport()
            box = alice(panel).bounding_box()
            assert box["x"] >= edge
            edge = box["x"] + box["width"]
        alice.check_access()

    alice(".jumps a").filter(has_text="Dice").focus()
    alice.press("Enter")
    alice.press("Tab")
    alice.page.keyboard.type("3d6")
    alice.press("Enter")
    alice.sees("3d6", "#panel-log")
    expect(alice("#roller output")).to_be_in_viewport()
    attack(alice, "Hunter A")

    alice.resize(PHONE)
    expect(alice(".panel").filter(visible=True)).to_have_count(2)
    expect(alice("#panel-dice")).to_be_visible()
    expect(alice(".jumps")).to_be_hidden()
