import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.games.gear_lines import read_gear, write_item

TORCHES = Item("Torch", 6, uses=6, light=True)
CHAIN = Item("Chain mail", weight=400, armour=14)
LINES = {
    "Torch x6": TORCHES,
    "6 torches": TORCHES,
    "- Torches (6)": TORCHES,
    "six torches.": TORCHES,
    "6x Torch": TORCHES,
    "torch × 6": TORCHES,
    "Torch×6": TORCHES,
    "Torches: 6": TORCHES,
    "Torch\t6": TORCHES,
    "3 rations": Item("Rations", 3),
    "3 days rations": Item("Rations", 3),
    "7 days' iron rations": Item("Iron rations", 7),
    "Quiver of 20 arrows": Item("Arrows", 20),
    "a case with 12 quarrels": Item("Quarrels", 12),
    "Case of 12 bottles": Item("Case of 12 bottles"),
    "Rations, iron x7": Item("Rations, iron", 7),
    "Rope 50', 50 coins": Item("Rope 50'", weight=50),
    "50' rope (wt 50)": Item("50' rope", weight=50),
    "10 foot pole": Item("10 foot pole"),
    "Pole, 10’": Item("Pole, 10’"),
    "Bag of 50 coins": Item("Bag of 50 coins"),
    "12 spikes, 60 cn in all": Item("Spikes", 12, 5),
    "Anvil, 1,200 coins": Item("Anvil", weight=1200),
    "Stimpak (2 uses)": Item("Stimpak", uses=2),
    "Wand (3/10 charges)": Item("Wand", uses=10, used=7),
    "Vaccsuit AP 3": Item("Vaccsuit", armour=3),
    "Battle dress (7 AP, worn)": Item("Battle dress", armour=7, worn=True),
    "Chain mail": CHAIN,
    "chain mail AC 5 [14]": CHAIN,
    "Chain mail (AC 5)": CHAIN,
    "Plate +1": Item("Plate +1", weight=500, armour=17),
    "Silver plate": Item("Silver plate"),
    "Leather pouch": Item("Leather pouch"),
    "a shield": Item("Shield", weight=100, armour=1, shield=True),
    "Shield (+1 AC)": Item("Shield", weight=100, armour=1, shield=True),
    "Shield AC 1": Item("Shield", weight=100, armour=1, shield=True),
    "Scroll of shield": Item("Scroll of shield"),
    "Ring, AC +1": Item("Ring", armour=1, stacks=True),
    "Lantern": Item("Lantern", uses=24, light=True, refills=True),
    "Lantern oil x2": Item("Lantern oil", 2),
    "Glowstone (12 turns), lit": Item("Glowstone", uses=12, light=True, lit=True),
    "Two handed saw": Item("Two handed saw"),
    "<b>Box</b>": Item("<b>Box</b>"),
}


@pytest.mark.parametrize("line", LINES)
def test_a_line_is_read_as_written_and_written_back(line):
    assert read_gear(line, old_school=True) == (LINES[line],)
    for old_school in (True, False):
        written = write_item(LINES[line], old_school=old_school)
        assert read_gear(written, old_school=old_school) == (LINES[line],)


def test_a_list_may_have_commas_headings_and_blank_lines():
    text = (
        "Backpack:\n\nGear: tinderbox, rope, 50', 50 coins; 6 torches, and a mirror (steel, small)\r\n* Chalk"
    )
    assert read_gear(text, old_school=True) == (
        Item("Tinderbox"),
        Item("Rope, 50'", weight=50),
        TORCHES,
        Item("Mirror (steel, small)"),
        Item("Chalk"),
    )


def test_mothership_has_no_usual_numbers():
    assert read_gear("Cutting torch\nChain", old_school=False) == (Item("Cutting torch"), Item("Chain"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("Torch x0", "Torch: the quantity can be from 1 to 9,999"),
        ("Wand (5 of 3 uses)", "Wand: the number of uses left can be from 0 to 3"),
        ("50 gp", "is money"),
        ("(2 uses)", "Say what"),
        ("3 spikes, 10 coins in all", "give the weight of one"),
        ("n" * 81, "at most 80 characters"),
        ("9" * 5000, "at most 400 characters"),
    ],
)
def test_a_refusal_names_its_cause(line, message):
    with pytest.raises(Refused, match=message):
        read_gear(line, old_school=True)


WORDS = [*"(),;x“”+-: \n", "Torch", "Shield", "3", "0", " uses", " coins", "AC ", "AP", " of ", "worn", "lit"]


@given(st.lists(st.sampled_from(WORDS), max_size=10).map("".join))
def test_whatever_is_read_can_be_written_and_read_again(text):
    try:
        items = read_gear(text, old_school=True)
    except Refused:
        return
    for item in items:
        (again,) = read_gear(write_item(item, old_school=True), old_school=True)
        assert (again.name, again.quantity, again.uses) == (item.name, item.quantity, item.uses)
