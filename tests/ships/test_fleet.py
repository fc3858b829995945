"""Several of the Warden's ships, declared for together."""

import tomllib

import pytest

from config.scenarios import resolve
from ships.rules.ship import Ship
from tests.exports.test_rounds import downloads


@pytest.fixture
def drones(table):
    table.warden.do("save_ship", name="Drone", copies=4, speed=30, combat=50, fuel=6, hull=9)
    return [table.piece(f"Drone {number}").id for number in range(1, 5)]


def begin(table, procedure, ships):
    table.warden.do("start_encounter", procedure=procedure, ships=[table.piece("Freighter").id, *ships])
    table.advance()


def keys(slip, ships):
    return [f"{slip}-{id}" for id in ships]


def forms(table):
    return table.warden.panels()["prompts"].count('class="slip-form"')


def to_the_choice(table, freighter, drones):
    """The first two drones succeed, and the others fail."""
    begin(table, "ship_combat", drones)
    table.warden.seal(keys("intent", drones), intent="board", attack=freighter)
    table.alice.seal(f"intent-{freighter}", intent="escape", attack=drones)
    table.rig(freighter, "combat", 100, 10, 12)
    for drone, face in zip(drones, (21, 23, 64, 65), strict=True):
        table.rig(drone, "combat", 100, face)
    table.advance()


def test_copies_of_a_ship_are_numbered_on_and_have_no_crew(table, drones):
    table.warden.do("save_ship", name="drone", copies=2, hull=3)
    assert [(ship.name, ship.hull) for ship in table.board.all(Ship)][-3:] == [
        ("Drone 4", 9),
        ("drone 5", 3),
        ("drone 6", 3),
    ]
    assert "Drone" not in table.alice.page()
    assert list(table.warden.attempt("save_ship", name="Tug", copies=2, crew=table.bob.id)) == ["copies"]


def test_one_bid_serves_a_fleet_and_each_burns_what_it_can(table, freighter, drones):
    table.edit("Drone 2", fuel=1)
    begin(table, "chase", drones)
    assert forms(table) == 1
    refusal = table.warden.attempt_seal(keys("fuel", drones), slip="P", up_to=4, quarry=drones[1])
    assert refusal == {"slip-quarry": "Drone 2: A ship cannot pursue itself."}
    table.warden.seal(keys("fuel", drones), slip="P", up_to=4, quarry=freighter)
    table.warden.seal(f"fuel-{drones[3]}", slip="hold")
    table.alice.seal(f"fuel-{freighter}", slip="E", fuel=2)
    for ship, face in zip((freighter, *drones), (5, 9, 1, 7, 10), strict=True):
        table.rig(ship, "chase", 10, face)
    table.advance()
    assert [table.board.get(id, Ship).fuel for id in drones] == [2, 0, 2, 6]
    assert "Drone 2: Pursue Freighter, 1 fuel" in table.screen.reads("revealed")
    for ending in ("Drone 1, 3 catch Freighter.", "Freighter escapes Drone 2: 10 to 5."):
        assert ending in table.screen.reads("revealed")


def test_a_fleet_keeps_one_form_and_each_ship_repeats_its_own_intent(table, freighter, drones):
    begin(table, "ship_combat", drones)
    table.warden.seal(keys("intent", drones), intent="board", attack=[freighter, drones[0]])
    table.warden.seal(f"intent-{drones[3]}", intent="escape")
    for _ in ("checks", "reveal"):
        table.advance()
    assert table.warden.reads("log").count("Escape, holding fire") == 1
    table.advance()
    assert forms(table) == 1
    table.warden.seal(keys("intent", drones), again=True)
    table.advance()
    assert [table.board.scene.aims[id].targets for id in drones] == [
        (freighter,),
        (freighter, drones[0]),
        (freighter, drones[0]),
        (),
    ]


def test_the_fleets_choice_names_each_ships_stakes_and_who_would_be_lost(table, freighter, drones):
    table.edit("Drone 4", hull=4)
    to_the_choice(table, freighter, drones)
    assert forms(table) == 1
    assert "Drone 1, 2: 1 hit. Drone 3, 4: 3 hits. This destroys Drone 4." in table.warden.reads("prompts")
    assert "We let Drone 1–4 board us." in table.alice.reads("prompts")
    table.warden.seal(keys("choice", drones), choice="damage")
    table.alice.seal(f"choice-{freighter}", choice="some", concede=drones[1:])
    table.advance()
    assert [table.board.get(id, Ship).hits for id in (freighter, *drones)] == [2, 2, 2, 4, 4]
    assert table.board.scene.results == ("Drone 4 is destroyed.", "Drone 2, 3 board Freighter.")


def test_one_ruling_settles_a_fleet_and_a_crew_that_all_gave_way(table, freighter, drones):
    to_the_choice(table, freighter, drones)
    table.warden.seal(keys("choice", drones), choice="intent")
    table.alice.seal(f"choice-{freighter}", choice="intent")
    table.advance()
    assert [button.label for button in table.current_stage.stage.buttons][:2] == [
        "Freighter gets away from Drone 1–4",
        "Drone 1–4 board Freighter",
    ]
    table.advance()
    assert table.board.scene.left == {freighter: "escaped"}


def test_a_fleet_with_nobody_left_to_fight_is_offered_the_end(table, freighter, drones):
    to_the_choice(table, freighter, drones)
    table.alice.do("give_up", ship=freighter)
    assert table.current_stage.stage.title == "Is it over?"
    table.undo()
    table.advance()
    table.edit("Freighter", hits=9)
    table.advance()
    assert [button.label for button in table.current_stage.stage.buttons] == [
        "End the combat",
        "Roll the checks",
    ]
    table.advance()
    assert "fought for 2 rounds. Freighter was destroyed." in table.alice.reads("log")


def test_a_round_that_its_opening_hits_end_is_written_without_last_rounds_intents(table, freighter, drones):
    to_the_choice(table, freighter, drones)
    table.edit("Drone 4", hull=2)
    table.advance()
    for name in ("Drone 1", "Drone 2", "Drone 3"):
        table.edit(name, hits=8)
    table.advance()
    table.advance()
    raw = tomllib.loads(downloads(table)[0])
    assert (raw["rounds"][0]["number"], raw["rounds"][0].get("declare")) == (2, None)
    assert resolve(raw)["actors"]["Drone 1"]["hits"] == 10
