import re

import pytest

from campaigns.engine.creatures import Side
from campaigns.engine.sheet_entries import Item
from campaigns.games.mothership.spacers import Weapon as SpacersWeapon
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import Weapon, weapon_named
from campaigns.party.rules.ground import Dropped
from campaigns.party.rules.load import loads
from tests.cast import text_of
from tests.permissions.kit import MARKER


def add(person, lines, **more):
    return person.do("add_gear", who=person.id, lines=lines, **more)


def gear(table, name):
    return {item.name: item.quantity for item in table.piece(name).items}


def undoable(person, who):
    """The keys of the steps that the sheet offers to undo, newest first."""
    return re.findall(r'name="step" value="(.*?)"', person.dialog("gear-undo", who))


def test_a_pasted_list_gives_gear_weapons_armour_and_a_load(wood):
    add(
        wood.alice,
        "Torch x6\n3 rations, Rope 50', 50 coins\n- Chain mail\nSling, Flail d8\nAxe d6 Heavy, Thrown",
    )
    add(wood.alice, "2 torches; Potion of healing 1d6+1")
    alice = wood.piece("Alice")
    assert gear(wood, "Alice") == {
        "Torch": 8,
        "Rations": 3,
        "Rope 50'": 1,
        "Chain mail": 1,
        "Potion of healing 1d6+1": 1,
    }
    assert [weapon.name for weapon in alice.weapons] == ["Sling", "Flail", "Axe"]
    assert alice.ac == 14
    assert "Load 450 · Speed 30" in wood.alice.reads("sheet")
    assert "Speed 30" in wood.warden.dialog("travel")


def test_a_bad_line_adds_nothing_and_is_named(wood):
    refusal = wood.alice.attempt("add_gear", who=wood.alice.id, lines="Rope\nTorch x0")
    assert refusal == {"lines": "Torch: the quantity can be from 1 to 9,999."}
    assert gear(wood, "Alice") == {}


def test_using_counts_uses_and_then_quantity(table):
    add(table.alice, "Hypospray x2 (2 uses)")
    said = [table.alice.do("use_gear", who=table.alice.id, item="Hypospray").split(": ")[1] for _ in range(4)]
    assert said == ["1 use left.", "1 left.", "1 use left.", "none left."]
    assert "no longer has that" in table.alice.attempt("use_gear", who=table.alice.id, item="Hypospray")[""]


def test_the_released_gear_weight_counts_once(wood):
    wood.edit("Alice", gear=560)
    add(wood.alice, "Chain mail", weighed=True)
    assert (loads(wood.board)[wood.alice.id], wood.piece("Alice").gear) == (560, 160)
    add(wood.alice, "Anvil, 100 coins")
    wood.alice.do("hand_gear", who=wood.alice.id, item="Chain mail", to=wood.bob.id)
    assert loads(wood.board) == {wood.alice.id: 260, wood.bob.id: 400}
    assert (wood.piece("Alice").ac, wood.piece("Bob").ac) == (10, None)


def test_treasure_is_in_the_same_list_and_load_without_its_secret_value(wood):
    add(wood.alice, "Rope, 50 coins")
    wood.warden.do("add_treasure", lines="Idol, 777 gp, weight 400, carried by Alice")
    sheet = wood.alice.reads("sheet")
    assert "Idol treasure · not appraised" in sheet
    assert "Load 450 · Speed 30" in sheet
    assert "777" not in sheet + wood.alice.dialog("carried", "treasure-1")
    assert "Alice has it" in wood.bob.dialog("carried", "treasure-1")


def test_gear_is_private_until_it_is_handed_over(wood):
    add(wood.alice, "Vial of hemlock x3, Chalk")
    wood.alice.do("use_gear", who=wood.alice.id, item="Vial of hemlock")
    wood.alice.do("undo_gear", who=wood.alice.id, step=undoable(wood.alice, wood.alice.id)[0])
    wood.alice.do("hand_gear", who=wood.alice.id, item="Chalk", to=wood.bob.id)
    for other in (wood.bob, wood.screen):
        everything = "".join(wood.everything_for(other))
        assert "Alice hands Chalk to Bob." in everything
        assert "hemlock" not in everything
    assert "hemlock" not in wood.bob.dialog("gear-item", f"{wood.alice.id} Vial of hemlock")
    assert gear(wood, "Bob") == {"Chalk": 1}


def test_a_player_handles_only_their_own_gear(wood):
    add(wood.alice, "Torch, Chain mail")
    before, theirs = wood.board, undoable(wood.alice, wood.alice.id)[0]
    names = "add_gear use_gear cross_off_gear wear_gear follow_gear change_gear hand_gear drop_gear"
    for command in (*names.split(), "pick_up_gear", "light", "refill", "undo_gear"):
        data = {"item": "Torch", "lines": "Rock", "to": wood.bob.id, "dropped": "x", "step": theirs}
        assert wood.bob.attempt(command, who=wood.alice.id, **data) == {
            "": "You can change only your own character."
        }
    assert wood.bob.attempt("undo_gear", who=wood.bob.id, step=theirs)
    assert wood.board == before


def test_a_hidden_foes_gear_stays_the_wardens_and_nobody_can_hand_to_it(wood):
    wood.put(Adventurer(id="ogre", name="Ogre", side=Side.FOES, hidden=True))
    wood.warden.do("add_gear", who="ogre", lines="Torch, Key")
    wood.warden.do("begin_turns")
    wood.warden.do("light", who="ogre", item="Torch", on=True)
    wood.warden.do("hand_gear", who="ogre", item="Key", to=wood.alice.id)
    assert wood.alice.attempt("hand_gear", who=wood.alice.id, item="Key", to="ogre")
    wood.warden.do("pass_days", days=1)
    everything = "".join(wood.everything_for(wood.alice))
    assert "Alice now has Key." in everything
    assert "Ogre" not in everything


def test_part_of_a_line_is_handed_over_and_a_part_used_one_keeps_its_own_line(table):
    for name, person in (("Alice", table.alice), ("Bob", table.bob)):
        table.edit(name, items=())
        add(person, "Hypospray x3 (2 uses)")
        person.do("use_gear", who=person.id, item="Hypospray")
    hand = {"who": table.alice.id, "item": "Hypospray", "to": table.bob.id}
    assert table.alice.attempt("hand_gear", count=4, **hand) == {
        "count": "Hypospray: choose from 1 to 3, not 4."
    }
    table.alice.do("hand_gear", count=1, **hand)
    table.alice.do("hand_gear", count=1, in_hand=True, **hand)
    assert table.piece("Alice").items == (Item("Hypospray", uses=2),)
    assert table.piece("Bob").items == (
        Item("Hypospray", 4, uses=2, used=1),
        Item("Hypospray (2nd)", uses=2, used=1),
    )


def test_what_is_dropped_is_picked_up_once_and_only_where_it_lies(wood):
    add(wood.alice, "Rope, Pole")
    for name in ("Rope", "Pole"):
        wood.alice.do("drop_gear", who=wood.alice.id, item=name)
    rope, pole = (piece.id for piece in wood.board.all(Dropped))
    assert "On the ground: 2" in wood.bob.reads("sheet")
    wood.bob.do("pick_up_gear", who=wood.bob.id, dropped=rope)
    assert (
        "no longer on the ground" in wood.alice.attempt("pick_up_gear", who=wood.alice.id, dropped=rope)[""]
    )
    wood.warden.do("set_out", destination="Mossgate", days=1)
    assert "left behind" in wood.bob.attempt("pick_up_gear", who=wood.bob.id, dropped=pole)[""]
    wood.warden.do("pick_up_gear", who=wood.bob.id, dropped=pole)
    assert gear(wood, "Bob") == {"Rope": 1, "Pole": 1}


def test_a_second_weapon_of_one_name_survives_editing_the_sheet(wood):
    for name in ("Alice", "Bob"):
        wood.edit(name, weapons=(weapon_named("Dagger"),))
    wood.alice.do("hand_gear", who=wood.alice.id, item="Dagger", weapon=True, to=wood.bob.id)
    line = "Dagger (2nd) 1d4 Parry(d6)"
    assert line in wood.bob.dialog("sheet", wood.bob.id)
    wood.bob.do(
        "edit_sheet",
        who=wood.bob.id,
        other_weapons=f"{line}\nCosh d4",
        **{"initial-other_weapons": line},
        name="Bob",
        weapons="dagger",
    )
    assert wood.piece("Bob").weapons[1] == Weapon("Dagger (2nd)", "1d4", parry=6)
    wood.bob.do("hand_gear", who=wood.bob.id, item="Dagger (2nd)", weapon=True, to=wood.alice.id)
    assert wood.piece("Alice").weapons == (weapon_named("Dagger"),)


def test_a_dropped_gun_keeps_its_shots(table):
    gun = SpacersWeapon("Zip gun", shots=5, spent=2)
    table.edit("Alice", weapons=(gun,))
    table.alice.do("drop_gear", who=table.alice.id, item="Zip gun", weapon=True)
    table.bob.do("pick_up_gear", who=table.bob.id, dropped=table.piece("Zip gun").id)
    assert (table.piece("Alice").weapons, table.piece("Bob").weapons[-1]) == ((), gun)


def test_a_slip_sealed_with_a_weapon_that_is_handed_over_is_asked_for_again(table):
    table.start("Warehouse ambush")
    table.advance()
    table.advance()
    weapon = table.piece("Alice").weapons[0].name
    foe = next(piece for piece in table.board if getattr(piece, "side", "") is Side.FOES and not piece.hidden)
    table.alice.seal(action=f"attack:{weapon}", target=foe.id)
    table.alice.do("hand_gear", who=table.alice.id, item=weapon, weapon=True, to=table.bob.id)
    assert "is no longer a choice" in table.alice.reads("prompts")


def test_the_wardens_undo_takes_back_one_item_around_a_players_later_ones(wood):
    wood.warden.do("add_gear", who=wood.alice.id, lines="Cursed ring")
    add(wood.alice, "Arrows x20")
    wood.alice.do("use_gear", who=wood.alice.id, item="Arrows")
    wood.undo()
    assert gear(wood, "Alice") == {"Arrows": 19}


def test_the_sheet_undoes_any_one_change_unless_the_same_line_has_changed_since(wood):
    add(wood.alice, "Potion, Arrows x20, Rope")
    wood.alice.do("use_gear", who=wood.alice.id, item="Potion")
    wood.alice.do("hand_gear", who=wood.alice.id, item="Rope", to=wood.bob.id)
    wood.alice.do("use_gear", who=wood.alice.id, item="Arrows")
    add(wood.bob, "Chalk")
    wood.warden.do("cross_off_gear", who=wood.alice.id, item="Arrows", count=9)
    arrow, rope, potion, _ = undoable(wood.alice, wood.alice.id)
    for step in (potion, rope):
        wood.alice.do("undo_gear", who=wood.alice.id, step=step)
    assert (gear(wood, "Alice"), gear(wood, "Bob")) == ({"Potion": 1, "Arrows": 10, "Rope": 1}, {"Chalk": 1})
    assert "in the way" in wood.alice.attempt("undo_gear", who=wood.alice.id, step=arrow)[""]
    for step in (potion, undoable(wood.warden, wood.alice.id)[0]):
        assert wood.alice.attempt("undo_gear", who=wood.alice.id, step=step) == {
            "": "That can no longer be undone."
        }


def test_a_typed_ac_stays_until_the_gears_is_chosen(wood):
    wood.edit("Alice", ac=17, dexterity=13)
    wood.house_rules(armour_class="descending")
    assert "keeps AC 2 [17], as typed" in add(wood.alice, "Leather")
    assert "The gear gives AC 6 [13] (Leather 12, DEX +1)" in wood.alice.reads("sheet")
    wood.alice.do("follow_gear", who=wood.alice.id)
    wood.alice.do("wear_gear", who=wood.alice.id, item="Leather")
    assert wood.piece("Alice").ac == 11


def test_ac_that_came_from_gear_follows_a_first_dex(wood):
    add(wood.alice, "Chain mail")
    wood.alice.do("edit_sheet", who=wood.alice.id, name="Alice", dexterity=16)
    assert wood.piece("Alice").ac == 16


def change(person, item, **fields):
    """Sends the dialog's form with these fields changed from what it first showed."""
    form = person.dialog("gear-item", f"{person.id} {item}").partition("change_gear")[2]
    shown = dict(re.findall(r'name="(initial-\w+)"(?: value="(.*?)")?', form))
    kept = {name.removeprefix("initial-"): value for name, value in shown.items()}
    return lambda: person.attempt("change_gear", who=person.id, item=item, **shown, **kept | fields)


def test_destroyed_armour_is_mended_by_hand(table):
    table.edit("Alice", armor=0, items=())
    add(table.alice, "Vaccsuit AP 3")
    table.edit("Alice", armor=0)
    assert "Vaccsuit destroyed" in table.alice.reads("sheet")
    assert change(table.alice, "Vaccsuit", destroyed=False)() == {}
    assert table.piece("Alice").armor == 3


def test_changing_a_line_does_not_put_back_what_was_used_meanwhile(wood):
    add(wood.alice, "Arrows x20, Bolts, Wand (5 charges)")
    save = change(wood.alice, "Arrows", name="Silver arrows", weight=1)
    wood.alice.do("use_gear", who=wood.alice.id, item="Arrows")
    assert save() == {}
    assert wood.piece("Alice").items[0] == Item("Silver arrows", 19, 1)
    assert "already has" in change(wood.alice, "Bolts", name="wand")()["name"]
    assert "At most 5" in change(wood.alice, "Wand", left=6)()["left"]


def test_markup_in_a_name_stays_text(wood):
    wood.edit("Alice", items=(Item(MARKER, 2, uses=3, light=True, lit=True),), weapons=(Weapon(MARKER),))
    wood.warden.do("begin_turns")
    wood.alice.do("drop_gear", who=wood.alice.id, item=MARKER, count=1)
    pages = [wood.warden.dialog("turns"), wood.warden.dialog("gear-item", f"{wood.alice.id} {MARKER}")]
    for page in (*pages, "".join(wood.everything_for(wood.alice)), wood.screen.page()):
        assert "&lt;img src=x" in page
        assert "<img src=x" not in page


@pytest.mark.parametrize("number", [-5, 0, 10**15])
def test_any_numbers_that_an_archive_holds_can_be_played(wood, number):
    odd = Item("Odd", number, number, number, number, number, True, False, True, True, guard=(number, number))
    wood.edit("Alice", items=(odd,))
    wood.warden.do("begin_turns")
    for command in ("wear_gear", "light", "refill", "hand_gear", "use_gear", "drop_gear", "cross_off_gear"):
        wood.edit("Alice", items=(odd,))
        wood.alice.attempt(command, who=wood.alice.id, item="Odd", on=True, to=wood.bob.id)
        wood.warden.do("pass_turn")
        assert "Gear" in text_of(wood.alice.page())


def test_a_number_alone_does_not_make_a_weapon_of_mothership_gear(table):
    table.edit("Alice", weapons=(), items=())
    add(table.alice, "Pulse rifle 3d10, 5 shots, gunshot, Flares 3\nHelmet AP +1, Cutter 1d10")
    assert [weapon.name for weapon in table.piece("Alice").weapons] == ["Pulse rifle", "Cutter"]
    assert list(gear(table, "Alice")) == ["Flares 3", "Helmet"]


@pytest.mark.parametrize(("typed", "ac"), [(None, 11), (18, 18)])
def test_armour_is_undone_around_a_later_shield(wood, typed, ac):
    wood.edit("Alice", gear=600)
    add(wood.alice, "Chain mail", weighed=True)
    add(wood.alice, "Shield", weighed=True)
    if typed:
        wood.edit("Alice", ac=typed)
    wood.alice.do("undo_gear", who=wood.alice.id, step=undoable(wood.alice, wood.alice.id)[1])
    alice = wood.piece("Alice")
    assert (gear(wood, "Alice"), alice.ac, alice.gear) == ({"Shield": 1}, ac, 500)


def test_no_undo_leaves_two_suits_worn(wood):
    add(wood.alice, "Chain mail, Leather")
    wood.alice.do("wear_gear", who=wood.alice.id, item="Chain mail")
    wood.alice.do("wear_gear", who=wood.alice.id, item="Leather", on=True)
    taking_off = undoable(wood.alice, wood.alice.id)[1]
    assert "put on something else" in wood.alice.attempt("undo_gear", who=wood.alice.id, step=taking_off)[""]


def test_a_shield_lowers_a_descending_ac(wood):
    wood.house_rules(armour_class="descending")
    add(wood.alice, "Shield")
    assert "AC -1 [+1]" in " ".join(wood.alice.reads("sheet").split())
