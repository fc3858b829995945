"""A caster's day on a phone, with the taps counted."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_old_school import press

LINES = """Magic missile, rank 1, 1d6+1 damage
Cure light wounds heals 1d6+1
Fireball (2): 2d6, 3 targets, save for half"""


def learn_spells(phone):
    phone.taps_all("Sheet", "Add spells")
    phone.page.fill("dialog [name=spells]", LINES)
    phone.page.fill("dialog [name=slots]", "2, 1")
    phone.tap("Save", "dialog")
    phone.sees("Rank 1 2/2")
    phone.tap("Now")


def test_a_player_casts_outside_a_fight_and_rests(room):
    warden = room.demo("folk")
    sorrel = room.phone("Sorrel")
    learn_spells(sorrel)
    with sorrel.budget(4):
        sorrel.taps_all("Sheet", "Cure light wounds")
        sorrel.tap("Odo", "dialog")
        sorrel.check_access()
        sorrel.tap("Cast", "dialog")
    warden.sees("Sorrel casts Cure light wounds on Odo.")
    sorrel.sees("Rank 1 1/2")
    sorrel.check_access()
    with warden.budget(2):
        warden.taps_all("Time", "A night's rest")
    sorrel.sees("Rank 1 2/2")


@pytest.mark.parametrize("plan", ["Goblins at the ford", "Goblins in the mill"])
def test_a_player_casts_from_the_slip(room, plan):
    warden = room.demo("folk")
    sorrel = room.phone("Sorrel")
    learn_spells(sorrel)
    warden.tap(plan)
    sealed = "mill" in plan
    if not sealed:
        warden.tap("The party has surprise")
    press(warden, [sorrel])
    with sorrel.budget(4):
        action = "Spell" if sealed else "Cast a spell"
        sorrel.taps_all(action, "Magic missile", "Goblin chief", within="#panel-prompts")
        sorrel.check_layout()
        sorrel.tap("Seal" if sealed else "Act", "#panel-prompts .submit")
    for _ in range(2 * sealed):
        press(warden, [sorrel])
    expect(warden("#panel-log")).to_contain_text("damage to Goblin chief.")
    sorrel.tap("Sheet")
    sorrel.sees("Rank 1 1/2")
