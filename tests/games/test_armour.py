from msgspec.structs import replace

from campaigns.games.armour import equipped, typed_over, wearing, with_shield
from campaigns.games.gear import stowed
from campaigns.games.gear_lines import read_gear
from campaigns.games.mothership.spacers import Spacer
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import SHIELD, Shield


def adventurer(gear, **sheet):
    return equipped(Adventurer(id="a", name="A", **sheet), read_gear(gear, old_school=True))


def test_armour_shield_and_dexterity_make_ac():
    knight = adventurer("Chain mail, Shield, Leather", dexterity=16)
    assert (knight.ac, knight.shield) == (17, SHIELD)
    assert [item.worn for item in knight.items] == [True, True, False]
    light = wearing(wearing(knight, "Leather"), "Shield", on=False)
    assert (light.ac, light.shield) == (14, None)
    assert wearing(light, "Leather", on=False).ac == 12


def test_a_ring_adds_to_armour():
    assert adventurer("Leather, Ring AC +1").ac == 13


def test_gear_that_is_not_armour_leaves_a_blank_ac_blank():
    assert adventurer("Rope").ac is None


def test_a_typed_ac_is_kept():
    knight = adventurer("Chain mail", ac=17)
    assert typed_over(knight)
    assert knight.ac == wearing(knight, "Chain mail", on=False).ac == 17


def test_listing_what_a_sheet_already_counted_changes_nothing_and_then_ac_follows():
    knight = adventurer("Rope, Chain mail, Shield", ac=15, shield=SHIELD)
    assert [item.name for item in knight.carried] == ["Rope", "Chain mail", "Shield"]
    assert (knight.ac, wearing(knight, "Shield", on=False).ac) == (15, 14)


def test_a_shield_chosen_on_the_sheet_keeps_its_dice_when_put_away():
    buckler = Shield("Buckler", 4, 8)
    knight = adventurer("Rope", ac=11, shield=buckler)
    assert [item.name for item in knight.items] == ["Rope"]
    bare = wearing(knight, "Buckler", on=False)
    assert (bare.ac, bare.shield) == (10, None)
    assert wearing(bare, "Buckler").shield == buckler


def test_armour_destroyed_in_a_round_is_not_mended_by_putting_it_on_again():
    marine = equipped(Spacer(id="m", name="M"), read_gear("Vaccsuit AP 3, Vest AP 1", old_school=False))
    assert marine.armor == 3
    hit = replace(marine, armor=0)
    assert [item.destroyed for item in hit.carried] == [True, False]
    changed = wearing(hit, "Vest")
    assert (changed.armor, wearing(changed, "Vaccsuit").armor) == (1, 0)


def test_choosing_a_shield_on_the_sheet_moves_ac_only_where_armour_is_listed():
    assert with_shield(adventurer("Chain mail"), SHIELD).ac == 15
    assert with_shield(adventurer("Chain mail, Shield"), None).ac == 14
    assert with_shield(adventurer("Rope", ac=10), SHIELD).ac == 10


def test_a_new_suit_is_not_listed_with_a_destroyed_one():
    (suit,) = read_gear("Vaccsuit AP 3", old_school=False)
    gear = stowed((replace(suit, destroyed=True),), suit)
    assert [(item.name, item.destroyed) for item in gear] == [("Vaccsuit", True), ("Vaccsuit (2nd)", False)]
