import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.engine.refusal import Refused
from campaigns.games.loot import Loot, read_loot
from campaigns.games.money import BX, CREDITS
from tests.games.test_money import seeded


@pytest.mark.parametrize(
    "line",
    [
        "3 silver cups, 15 gp each",
        "- 3 silver cups (15gp each).",
        "2. 3x silver cups @ 15 GP",
        "3 × silver cups – 15 gp apiece",
        "3 silver cups worth 15 gold each",
        "3 silver cups, each worth 15 gp",
        "3 silver cups at 15 gp",
        "3 silver cups: 45 gp in all",
        "3 silver cups, 15 gp (each)",
        "3 silver cups 15gp/ea",
        "Three silver cups worth 15 gp each",
        "3 x 15gp silver cups",
        "three 15 gp silver cups",
        "silver cups (3), 15 gp each",
        "Bag of 3 silver cups worth about 15 gp each",
        "3 silver cups (15 gp each, 45 gp total)",
        "3 silver cups @ 15 gp = 45 gp",
        "silver cups x3, 14 gp 10 sp each",
        "silver cups (x3), 14 gp, 10 sp each",
        "\ufeff**3 silver cups**\t15 gp ea.\r",
    ],
)
def test_one_item_however_it_is_typed(line):
    assert read_loot(line, BX) == (Loot(name="silver cups", quantity=3, value=1500),)


@pytest.mark.parametrize(
    ("line", "fields"),
    [
        ("Pearl necklace, 1,200 gp", {"name": "Pearl necklace", "value": 120_000}),
        ("Locked iron box", {"name": "Locked iron box"}),
        ("Locked iron box, ?", {"name": "Locked iron box"}),
        ("2 gold rings", {"name": "gold rings", "quantity": 2}),
        ("Ring of 3 wishes (magic)", {"name": "Ring of 3 wishes", "magical": True}),
        ("Sword +1, 500 gp", {"name": "Sword +1", "value": 50_000, "magical": True}),
        ("Wand (7 charges)", {"name": "Wand (7 charges)"}),
        ("Scroll (2 spells)", {"name": "Scroll (2 spells)"}),
        ("Two handed sword, 15 gp", {"name": "Two handed sword", "value": 1500}),
        ("Bag of pearls, 5 gp", {"name": "Bag of pearls", "value": 500}),
        ("10 foot pole, 1 gp", {"name": "10 foot pole", "value": 100}),
        ("Tapestry, torn (80 gp)", {"name": "Tapestry, torn", "value": 8000}),
        ("3 dice, 1 gp in all", {"name": "3 dice", "value": 100}),
        (
            "Idol (250 gp, weight 100), appraised, carried by Zoë",
            {"name": "Idol", "value": 25_000, "weight": 100, "appraised": True, "holder": "Zoë"},
        ),
        ("200 gp in gems", {"name": "gems", "value": 20_000}),
        ("100 gp worth of spices", {"name": "spices", "value": 10_000}),
        ("Torc of 500 gp value", {"name": "Torc", "value": 50_000}),
        ("Silver box: 40 gp", {"name": "Silver box", "value": 4000}),
        ("Old coin, 5 gp", {"name": "Old coin", "value": 500}),
        ("Cup and a saucer, 30 gp", {"name": "Cup and a saucer", "value": 3000}),
        ("Crown with 3 rubies, 500 gp", {"name": "Crown with 3 rubies", "value": 50_000}),
        ("Lead weight 5 gp", {"name": "Lead weight", "value": 500}),
        ("Sword carried by a king, 50 gp", {"name": "Sword carried by a king", "value": 5000}),
        ("3 100gp gems", {"name": "gems", "quantity": 3, "value": 10_000}),
        ("Potion x2 100gp each", {"name": "Potion", "quantity": 2, "value": 10_000}),
        ("4 pelts weight 20 100 gp each", {"name": "pelts", "quantity": 4, "value": 10_000, "weight": 20}),
        (
            "Idol 250gp 100cn magic carried by Zoë",
            {"name": "Idol", "value": 25_000, "weight": 100, "magical": True, "holder": "Zoë"},
        ),
        (
            "Bell 8 gp weighs 1,000 coins left at the barrow",
            {"name": "Bell", "value": 800, "weight": 1000, "place": "the barrow"},
        ),
        ("Bell, 900 cn, left at the barrow", {"name": "Bell", "weight": 900, "place": "the barrow"}),
    ],
)
def test_details(line, fields):
    assert read_loot(line, BX) == (Loot(**fields),)


@pytest.mark.parametrize("line", ["Sack of 500 gp", "a leather pouch with 500 gp", "500gp in a chest"])
def test_money_in_a_sack_is_loose_money(line):
    assert read_loot(line, BX) == read_loot("500 gp", BX)


@pytest.mark.parametrize(
    ("line", "remark"),
    [
        ("300 GP from the ferryman", "from the ferryman"),
        ("300 gold for the mule", "for the mule"),
        ("300gp (under the altar)", "under the altar"),
        ("300 gp - taken from the ogre", "taken from the ogre"),
        ("300 gp in the well", "in the well"),
        ("Reward: 300 gp", "Reward"),
        ("Found ~300 gp", "Found"),
        ("Iron-bound chest containing 300 gp", "Iron-bound chest"),
        ("3 sacks of 100 gp each", ""),
    ],
)
def test_money_with_a_remark_is_loose_money(line, remark):
    (heap,) = read_loot(line, BX)
    assert (heap.coin, heap.name, heap.quantity, heap.notes) == (True, "gp", 300, remark)


@pytest.mark.parametrize(
    ("line", "apart"),
    [
        ("Bag with 30 gp and a key", ["30 gp", "a key"]),
        ("Bag with a key and 30 gp", ["a key", "30 gp"]),
        ("Pouch containing 12 sp, a whistle and 2 candles", ["12 sp", "a whistle", "2 candles"]),
        ("Chest: 40 gp, 2 gems (10 gp each) and a dagger +1", ["40 gp", "2 gems at 10 gp", "a dagger +1"]),
        ("Silver box (100 gp) holding 50 sp", ["Silver box, 100 gp", "50 sp"]),
        ("500 sp, 20 gp, and a ring (50 gp)", ["500 sp", "20 gp", "a ring, 50 gp"]),
        ("a ring, 50 gp, and 200 sp", ["a ring, 50 gp", "200 sp"]),
        ("3 gems (50gp, 100gp, 50gp)", ["2 gems, 50 gp each", "gems, 100 gp"]),
        ("30 gp and a wand, magic, held by Zoë", ["30 gp, held by Zoë", "a wand, magic, held by Zoë"]),
    ],
)
def test_several_things_on_a_line_are_read_as_if_each_had_its_own(line, apart):
    assert list(read_loot(line, BX)) == [loot for part in apart for loot in read_loot(part, BX)]


def test_loose_money_is_a_heap_of_each_coin():
    heaps = read_loot("1,200 gp and 50 silver pieces, held by Bram", BX)
    assert [(heap.name, heap.quantity, heap.value, heap.weight) for heap in heaps] == [
        ("gp", 1200, 100, 1),
        ("sp", 50, 10, 1),
    ]
    assert all(heap.coin and heap.holder == "Bram" for heap in heaps)
    assert [(heap.quantity, heap.weight) for heap in read_loot("2kcr", CREDITS)] == [(2000, 0)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("3 cups, 45 gp", "for one or for all 3"),
        ("Cup, -15 gp", "negative"),
        ("-15 gp", "negative"),
        ("Cup, 15 zp", "“zp” is not a coin"),
        ("Cup 15zp", "“zp” is not a coin"),
        ("2 cups worth 15 ducats each", "“ducats” is not a coin"),
        ("Cup, 15", "which coin"),
        ("Cup, 12 gp 5", "which coin"),
        ("Cup, 10-20 gp", "more than one"),
        ("Cup, 1d6 x 10 gp", "Roll .* first"),
        ("Cup, 1.200 gp", "thousands or a decimal"),
        ("Cup 5 gp, plate 6 gp", "two prices"),
        ("3 gems @ 50 gp = 160 gp", "3 at 50 gp is not 160 gp"),
        ("Necklace with 50 gp gems", "its price, or coin"),
        ("Belt with 4 rubies, 50 gp each", "How many"),
        ("Total: 1,200 gp", "twice"),
        ("8 gp " * 70 + "x", "at most 100"),
        ("0 cups", "from 1 to"),
        ("x" * 81, "at most 80"),
        ("x" * 401, "at most 400"),
    ],
)
def test_a_refusal_names_its_cause(line, cause):
    with pytest.raises(Refused, match=cause):
        read_loot(line, BX)


@seeded
@given(st.integers(2, 5000), st.sampled_from(["gold rings", "Zoë’s <b>pins"]), st.integers(0, 10**9))
def test_a_written_line_reads_back(quantity, name, value):
    line = f"{quantity:,} {name}, {BX.write(value)} each"
    assert read_loot(line, BX) == (Loot(name=name, quantity=quantity, value=value),)


@seeded
@given(
    st.text()
    | st.lists(
        st.sampled_from([*"013 ,.(-)x", "gp", "cup", " each", "wt ", " and ", "bag of ", " from "])
    ).map("".join)
)
def test_any_line_is_sound_loot_or_is_refused(line):
    with contextlib.suppress(Refused):
        for loot in read_loot(line, BX):
            assert loot.name
            assert loot.quantity > 0
            assert (loot.value or 0) >= 0
