"""What the cards of a chase and a combat show, and to whom."""

import pytest
from msgspec.structs import replace

from campaigns.engine.beats import beats_of
from campaigns.engine.events import Role, Viewer
from campaigns.engine.procedure import Play
from campaigns.engine.result_cards import Face, FirstThrow, Gauge
from ships.rules.chase.procedure import CHASE
from ships.rules.chase.scene import Bid, Chase, Course
from ships.rules.ship_combat.ending import give_up
from ships.rules.ship_combat.scene import Intent, Order
from tests.ships.cast import ALICE, BOB, CUTTER, FREIGHTER, PATROL, Game, cards_for, player
from tests.ships.test_chase import FACES, RUN, chase
from tests.ships.test_ship_combat import DAMAGE, GIVE_WAY, at_the_choice, battle

WARDEN, SCREEN = Viewer(Role.WARDEN), Viewer(Role.SCREEN)
THROWN = {"freighter": 4, "patrol": 6}
DRONES = [replace(CUTTER, id=f"d{n}", name=f"Drone {n}", hull=2) for n in (1, 2, 3)]
WITH_DRONES = ("freighter", "d1", "d2", "d3")
RIVALS = replace(FREIGHTER, crew=("alice",)), replace(PATROL, crew=("bob",))


def standing(game, viewer, faces=THROWN):
    return CHASE.standing(Play(game.scene, game.board), faces, viewer)


def shown(game, viewer=SCREEN):
    return [card for card in cards_for(viewer, game.outcome.events) if card]


def test_the_dice_say_who_is_ahead_and_keep_a_secret_speed():
    seen = standing(chase(), SCREEN)
    assert seen.throws == (
        FirstThrow("Freighter", Face(10, 4), "+ 3 Speed", 7),
        FirstThrow("Patrol", None, "+ ? Speed", 11),
    )
    assert seen.remark == "Before fuel, Patrol is 4 ahead."
    assert standing(chase(), WARDEN).throws[1] == FirstThrow("Patrol", Face(10, 6), "+ 5 Speed", 11)
    level = standing(chase(), SCREEN, THROWN | {"patrol": 2})
    assert level.remark == "Before fuel, Freighter and Patrol are level."


def test_each_of_two_crews_sees_its_own_die_first_and_only_its_own_fuel():
    game = chase(*RIVALS).press(RUN, FACES)
    throws = standing(game, player(BOB)).throws
    assert [(throw.who, throw.face) for throw in throws] == [("Patrol", Face(10, 6)), ("Freighter", None)]
    assert {gauge for card in shown(game, player(BOB)) for gauge in card.gauges} == {
        Gauge("patrol", "Fuel", 8)
    }
    assert not any(card.gauges for card in shown(game))


def test_the_dice_stay_as_they_fell_when_a_speed_is_changed():
    game = chase().press(RUN, FACES)
    game.put(replace(game["patrol"], speed=99))
    assert standing(game, SCREEN).throws[1].total == 11


def test_a_chase_is_two_totals_and_a_verdict():
    game = chase().press(RUN, FACES)
    ours, theirs, end = shown(game)
    assert ([throw.value for throw in ours.throws], ours.outcome) == ([7, 3], "Total 10")
    assert (ours.gauges, theirs.gauges) == ((Gauge("freighter", "Fuel", 5),), ())
    assert shown(game, WARDEN)[1].gauges == (Gauge("patrol", "Fuel", 8),)
    assert (end.outcome, end.mood, end.note, end.moment) == ("Caught", "bad", "13 to 10.", "verdict")
    end = shown(chase().press(RUN, FACES | {"freighter chase": 7}))[-1]
    assert (end.outcome, end.mood, end.note) == ("Escape", "good", "13 to 13, on the tie.")


def test_a_fleet_races_the_crew_and_shares_a_card():
    game = Game(CHASE, Chase(id="s", name="Run", ships=WITH_DRONES), *DRONES).press()
    faces = {"freighter": 4, "d1": 9, "d2": 8, "d3": 1}
    assert standing(game, SCREEN, faces).remark == "Before fuel, Drone 1 is 6 ahead of Freighter."
    bids = {f"fuel-{drone.id}": Bid(Course.PURSUE, 1, "freighter") for drone in DRONES}
    game.press(RUN | bids, {f"{id} chase": face for id, face in faces.items()})
    assert [(card.who, card.outcome) for card in shown(game)] == [
        ("Freighter", "Total 10"),
        ("Drone 1–3", "Best 14"),
        ("Drone 1, 2", "Caught"),
        ("Freighter", "Left behind"),
    ]


def test_hits_and_their_megadamage_are_one_card():
    card, _ = shown(at_the_choice().press({"choice-patrol": GIVE_WAY}, {"freighter megadamage": [1, 9, 1]}))
    assert (card.outcome, card.mood, card.gauges) == ("3 hits", "bad", (Gauge("freighter", "Hits", 4),))
    assert [(throw.label, len(throw.faces)) for throw in card.throws] == [
        ("Lights out", 2),
        ("Fire below", 1),
    ]


def test_a_lost_ship_is_a_moment_with_a_beat_of_its_own():
    game = battle(replace(PATROL, hull=1)).press(faces=DAMAGE)
    wreck = shown(game)[-1]
    assert (wreck.who, wreck.outcome, wreck.mood, wreck.moment) == ("Patrol", "Destroyed", "good", "wreck")
    before, _ = beats_of(game.outcome.events)
    assert not any("Patrol" in event.text for event in before)


def test_a_check_brings_its_stress_and_keeps_a_secret_target():
    game = at_the_choice()
    ours, theirs = shown(game)
    assert (ours.throws[0].target, ours.outcome, ours.mood) == (30, "Failure", "bad")
    assert ours.gauges == tuple(Gauge(one.id, "Stress", one.stress + 1) for one in (ALICE, BOB))
    assert (theirs.throws[0].target, theirs.mood, theirs.about) == (None, "bad", ("patrol", "freighter"))
    assert shown(game, WARDEN)[1].throws[0].target == 50


def test_a_fleet_is_hit_checks_and_is_lost_together():
    game = battle(*DRONES, ships=WITH_DRONES).press()
    hit = shown(game)[1]
    assert (hit.who, hit.outcome, len(hit.gauges)) == ("Drone 1–3", "1 hit each", 3)
    intents = {f"intent-{drone.id}": Order(Intent.BOARD, attack=("freighter",)) for drone in DRONES}
    (checks,) = shown(game.press(intents, {"d1 combat": 80, "d2 combat": 12, "d3 combat": 70}))
    assert checks.outcome == "1 of 3 pass"
    assert [(throw.label, throw.value, throw.target) for throw in checks.throws] == [("Drone 2", 12, None)]
    lost = battle(*(replace(drone, hull=1) for drone in DRONES), ships=WITH_DRONES).press()
    assert [(card.who, card.moment) for card in shown(lost)] == [("Freighter", ""), ("Drone 1–3", "wreck")]


@pytest.mark.parametrize(
    ("yielders", "told"),
    [
        (["freighter"], ("Patrol", "boards Freighter", "Boarded", "bad")),
        (["patrol"], ("Freighter", "gets away from Patrol", "Escape", "good")),
        (["freighter", "patrol"], ("Freighter and Patrol", "gave way to each other", "Warden rules", "")),
        ([], ("Neither side", "gets its way", "Deadlock", "")),
    ],
)
def test_the_choice_ends_in_a_word(yielders, told):
    end = shown(at_the_choice().press({f"choice-{id}": GIVE_WAY for id in yielders}))[-1]
    assert (end.who, end.does, end.outcome, end.mood) == told


def test_the_scene_says_who_gave_up():
    game = at_the_choice()
    game.board = give_up(game.scene, game.board, game["patrol"]).board
    assert game.view(ALICE).gave_up == "Patrol"
