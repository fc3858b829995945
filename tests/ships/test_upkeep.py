"""Making and keeping ships."""

import re

import pytest

from campaigns.engine.creatures import Side
from campaigns.games.calls import Call
from campaigns.games.mothership.spacers import Spacer
from ships.rules.ship import Ship, crew_of, holders, pen_holder


def test_a_name_is_enough_and_the_players_hear_nothing_of_it(table):
    before = table.everything_for(table.alice)[1:]
    table.warden.do("save_ship", name="Raider")
    raider = table.piece("Raider")
    table.warden.do("hit_ship", ship=raider.id)
    table.warden.do("ship_check", ship=raider.id, stat="speed", target=40)
    table.warden.do("overhaul", ship=raider.id)
    assert (table.piece("Raider").hull, table.piece("Raider").speed) == (6, 40)
    assert table.everything_for(table.alice)[1:] == before
    assert table.alice.dialog("ship_sheet", raider.id) == table.alice.dialog("ship_sheet", "nothing")


@pytest.mark.parametrize(
    ("fields", "field"),
    [
        ({"name": " "}, "name"),
        ({"name": "patrol"}, "name"),
        ({"name": "Tug", "hull": 0}, "hull"),
        ({"name": "Tug", "speed": "fast"}, "speed"),
        ({"name": "Tug", "fuel": 9, "tank": 8}, "fuel"),
        ({"name": "Tug", "crew": "nobody"}, "crew"),
    ],
)
def test_a_bad_ship_is_refused_beside_its_field(table, fields, field):
    assert list(table.warden.attempt("save_ship", **fields)) == [field]
    assert len(table.board.all(Ship)) == 2


def test_saving_an_open_form_does_not_put_back_fuel_burnt_meanwhile(table, patrol):
    shown = {"name": "Patrol", "speed": 57, "combat": 50, "fuel": 10, "tank": 10, "hull": 10, "hits": 0}
    table.edit("Patrol", fuel=4)
    initial = {f"initial-{name}": value for name, value in shown.items()}
    table.warden.do("save_ship", ship=patrol, **shown | initial | {"speed": 60})
    assert (table.piece("Patrol").speed, table.piece("Patrol").fuel) == (60, 4)


def test_a_new_ships_pen_goes_to_the_first_of_its_crew_with_a_phone(table):
    table.put(Spacer(id="pike", name="Pike", side=Side.PARTY))
    late = table.join("Teague").id
    table.warden.do("save_ship", name="Tug", crew=["pike", late])
    assert holders(table.board, table.piece("Tug")) == ("pike", late)
    assert pen_holder(table.board, table.piece("Tug")) == late


def test_refuelling_is_held_to_the_tank(table, freighter):
    table.edit("Freighter", fuel=1)
    assert "amount" in table.warden.attempt("refuel", ship=freighter, amount=-3)
    assert table.warden.do("refuel", ship=freighter, amount=2) == "Freighter takes on 2 fuel, and has 3."
    assert table.warden.do("refuel", ship=freighter, amount=99) == "Freighter takes on 5 fuel, and has 8."
    assert "full" in table.warden.attempt("refuel", ship=freighter)["amount"]


def test_a_repair_clears_one_hit_or_one_damage(table, freighter):
    table.edit("Freighter", hits=2, damage=("Fire: aft", "Leak", "Fire: aft"))
    table.warden.do("repair_damage", ship=freighter, damage="Fire: aft")
    table.warden.do("repair_hit", ship=freighter)
    assert (table.piece("Freighter").hits, table.piece("Freighter").damage) == (1, ("Leak", "Fire: aft"))
    table.warden.do("overhaul", ship=freighter)
    assert "no hits" in table.warden.attempt("repair_hit", ship=freighter)[""]
    assert "already" in table.warden.attempt("repair_damage", ship=freighter, damage="Leak")[""]


def test_ships_outlast_their_scene(table, freighter, patrol):
    table.warden.do("start_encounter", procedure="ship_combat", ships=[freighter, patrol])
    table.advance()
    assert "in this scene" in table.warden.attempt("scrap_ship", ship=patrol)[""]
    table.warden.do("end_scene", scene=table.board.scene.id)
    assert "1 of 10 hits" in table.alice.reads("ship_dock")
    table.warden.do("scrap_ship", ship=patrol)
    table.undo()
    assert len(table.piece("Patrol").damage) == 1


def test_only_the_ticked_numbers_are_disclosed(table, patrol):
    table.warden.do("disclose", ship=patrol, numbers="speed")
    assert "Patrol Speed 57 · Combat ?" in table.alice.reads("ship_dock")
    table.warden.do("disclose", ship=patrol)
    assert "Patrol" not in table.alice.reads("ship_dock")


@pytest.mark.parametrize(
    ("check", "stress", "panics"),
    [
        ({"stat": "speed", "faces": "36"}, 2, 0),
        ({"stat": "speed", "faces": "37"}, 3, 0),
        ({"stat": "combat", "faces": "35", "bonus": "+10"}, 2, 0),
        ({"stat": "other", "target": 60, "faces": "00, 66", "edge": "-"}, 3, 3),
    ],
)
def test_a_failed_check_out_of_combat_reaches_everyone_aboard(table, freighter, check, stress, panics):
    table.warden.do("ship_check", ship=freighter, **check)
    assert [table.piece(name).stress for name in ("Alice", "Bob", "Dr. Imre")] == [stress] * 3
    assert len(table.board.all(Call)) == panics


def test_a_check_names_what_it_lacks(table, freighter):
    assert "target" in table.warden.attempt("ship_check", ship=freighter, stat="other")
    assert (
        "00 to 99" in table.warden.attempt("ship_check", ship=freighter, stat="speed", faces="100")["faces"]
    )
    assert (
        "both"
        in table.warden.attempt("ship_check", ship=freighter, stat="speed", faces="1", edge="+")["faces"]
    )


def test_an_editor_left_open_does_not_put_back_a_crew_that_has_moved(table, freighter):
    crew = table.piece("Freighter").crew
    assert 'name="initial-crew"' in table.warden.page(
        table.warden.path + f"dialog/ship_editor/?about={freighter}"
    )
    table.warden.do("save_ship", name="Tug", crew=crew[0])
    table.warden.do("save_ship", ship=freighter, name="Marigold", crew=crew, **{"initial-crew": crew})
    assert (table.piece("Tug").crew, table.piece("Marigold").crew) == (crew[:1], crew[1:])


def test_a_first_ship_is_offered_the_living_as_its_crew(make_table):
    table = make_table("mothership")
    table.edit("Bob", dead=True)
    ticked = re.findall(r'name="crew" value="([^"]+)"[^>]* checked', table.warden.dialog("ship_editor"))
    assert ticked == [table.alice.id]


def aboard(table):
    return [member.name for member in crew_of(table.board, table.piece("Freighter"))]


def test_a_newcomer_or_a_successor_joins_the_ship_that_holds_the_whole_party(table):
    table.edit("Alice", dead=True)
    table.alice.do("make_character", name="Rook", how="random")
    table.warden.do("retire", who=table.bob.id, successor="Wren")
    assert aboard(table)[-2:] == ["Rook", "Wren"]
    table.undo()
    assert "Bob" in aboard(table) and "Wren" not in aboard(table)


def test_a_newcomer_to_a_divided_party_is_the_wardens_to_place(table):
    table.edit("Freighter", crew=(table.alice.id,))
    table.warden.do("add_character", name="Rook")
    assert aboard(table) == ["Alice"]
