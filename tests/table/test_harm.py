import re

import msgspec
import pytest

from campaigns.games.calls import Call
from campaigns.table.undo import step_dice
from combat.rules.mothership import scenario
from tests.table.test_sheets import FormValues


def edit_sheet(person, who, **typed):
    return person.attempt("edit_sheet", **FormValues(person.dialog("sheet", who)).values | typed)


def rig_next_step(table, who, purpose, *faces):
    keys = {f"{who}/{purpose}/10/{nth}": face for nth, face in enumerate(faces)}
    table.change(lambda state: step_dice(state).faces.update(keys))


def state(table, name="Alice"):
    return table.piece(name).health, table.piece(name).wounds


WAYS_DOWN = {
    "the roster": lambda table: table.warden.attempt("hurt", who=table.alice.id, amount=15),
    "her phone": lambda table: table.alice.attempt("hurt", who=table.alice.id, amount=15),
    "typing Health 0": lambda table: edit_sheet(table.alice, table.alice.id, health=0),
    "typing the Wound": lambda table: edit_sheet(table.warden, table.alice.id, wounds=2),
    "typing both": lambda table: edit_sheet(table.alice, table.alice.id, wounds=2, health=0),
}


@pytest.mark.parametrize("way", WAYS_DOWN)
def test_a_last_wound_by_any_route_rolls_on_the_table_and_makes_a_secret_death_save(table, way):
    table.settings(house_rules={"tables": {"wound": [{"low": 1, "high": 10, "text": "Ouch"}]}})
    table.edit("Alice", wounds=1)
    rig_next_step(table, table.alice.id, "wound", 4)
    rig_next_step(table, table.alice.id, "death", 7)
    assert WAYS_DOWN[way](table) == {}
    heard = table.bob.reads("log")
    assert (heard.count("Alice, Wound table: 4. Ouch"), heard.count("Alice is down.")) == (1, 1)
    assert "Alice, death save: 7 on a d10." in table.warden.reads("log")
    assert "death save" not in "".join(table.everything_for(table.alice))


def test_each_wound_of_one_blow_has_its_own_die_and_undo_does_not_reroll_them(fight):
    def rolls():
        return re.findall(r"(?:Wound table|death save): \d", fight.warden.reads("log"))

    fight.warden.do("hurt", who=fight.alice.id, amount=30)
    first = rolls()
    fight.undo()
    fight.warden.do("hurt", who=fight.alice.id, amount=30)
    assert (len(first), rolls()) == (3, first * 2)


def test_a_scratch_and_a_blow_to_the_fallen_roll_nothing(table):
    table.edit("Bob", wounds=2)
    table.warden.do("hurt", who=[table.alice.id, table.bob.id], amount=14)
    assert not re.search("Wound table|death save", table.warden.reads("log"))


def test_a_foes_wound_roll_is_the_wardens_and_it_makes_no_death_save(fight):
    for _ in range(2):
        fight.warden.do("hurt", who=fight.hunter, amount=1)
    assert fight.warden.reads("log").count("Hunter A, Wound table") == 1
    assert "death save" not in fight.warden.reads("log")
    assert "Wound table" not in fight.alice.reads("log")


def test_losing_a_maximum_wound_can_fell_a_character(table):
    table.edit("Alice", wounds=1)
    assert edit_sheet(table.warden, table.alice.id, max_wounds=1) == {}
    assert "death save" in table.warden.reads("log")
    assert "Wound table" not in table.warden.reads("log")


def test_a_player_with_real_dice_is_asked_for_the_wound_die(table):
    table.change(lambda state: state.table.real_dice.append(table.alice.id))
    table.warden.do("hurt", who=table.alice.id, amount=15)
    (call,) = table.board.all(Call)
    assert "0 1 2 3 4 5 6 7 8 9 Enter" in table.alice.reads("calls")
    table.alice.do("answer_call", calls=call.id, **{f"{call.id}/{table.alice.id}/wound/10/0": 0})
    assert "Alice, Wound table: 0." in table.bob.reads("log")


def give_health_in_a_round(table, typed):
    return table.alice.attempt("faces", stage=table.token, **{f"{table.alice.id}/max_health": typed})


@pytest.fixture
def asked_for_health(fight):
    fight.edit("Alice", max_health=None, armor=0)
    fight.rig(fight.hunter, "attack", 100, 12)
    fight.rig(fight.hunter, "damage", 10, 1, 1)
    fight.advance()
    return fight


def test_damage_that_waited_for_health_rolls_when_the_round_asks_for_it(asked_for_health):
    table = asked_for_health
    table.warden.do("hurt", who=table.alice.id, amount=11)
    assert give_health_in_a_round(table, 10) == {}
    assert (state(table), table.bob.reads("log").count("Wound table")) == ((7, 1), 1)
    table.undo()
    table.undo()
    assert table.piece("Alice").max_health is None


def test_damage_that_waited_for_health_rolls_when_the_sheet_gives_it(make_table):
    table = make_table()
    table.warden.do("hurt", who=table.alice.id, amount=13)
    assert edit_sheet(table.alice, table.alice.id, max_health=10) == {}
    assert table.bob.reads("log").count("Wound table") == 1


def test_copying_a_wounded_character_from_paper_rolls_nothing(make_table):
    table = make_table()
    assert edit_sheet(table.alice, table.alice.id, max_health=10, health=4, wounds=1) == {}
    assert state(table) == (4, 1)
    assert "Wound table" not in table.warden.reads("log")


def test_a_round_does_not_take_health_0_for_a_character(asked_for_health):
    table = asked_for_health
    assert "at least 1" in give_health_in_a_round(table, 0)[f"{table.alice.id}/max_health"]


@pytest.mark.parametrize("field", ["health", "max_health"])
def test_a_new_sheet_does_not_take_health_0(make_table, field):
    table = make_table()
    assert "at least 1" in edit_sheet(table.alice, table.alice.id, **{field: 0})[field]


def test_a_foe_may_have_no_health(fight):
    fight.edit("Hunter A", max_health=10)
    assert edit_sheet(fight.warden, fight.hunter, max_health=0) == {}
    assert fight.piece("Hunter A").hurt(1).wounds == 1


def test_health_0_on_a_sheet_is_a_wound_and_says_so(table):
    assert edit_sheet(table.alice, table.alice.id, health=0) == {}
    assert "Alice is at Health 15 of 15 and Wounds 1 of 2." in table.alice.reads("log")


@pytest.mark.parametrize(
    ("typed", "health_and_wounds"),
    [
        ({"wounds": 1}, (1, 1)),
        ({"wounds": 0}, (1, 0)),
        ({"max_wounds": 3}, (1, 2)),
        ({"wounds": 1, "health": 6}, (6, 1)),
        ({"health": 6}, (6, 1)),
        ({"combat": 50}, (0, 2)),
    ],
)
def test_someone_who_is_down_gets_up_with_the_health_typed_or_else_1(table, typed, health_and_wounds):
    table.warden.do("hurt", who=table.alice.id, amount=99)
    assert edit_sheet(table.warden, table.alice.id, **typed) == {}
    assert state(table) == health_and_wounds
    assert table.warden.reads("log").count("death save") == 1


def test_health_typed_with_the_last_wound_is_refused_and_not_dropped(table):
    assert "are down" in edit_sheet(table.alice, table.alice.id, wounds=2, health=5)["health"]


def test_a_fall_by_hand_is_in_the_fights_summary(fight):
    fight.warden.do("hurt", who=fight.bob.id, amount=99)
    fight.warden.do("end_scene", stage=fight.token, scene=fight.board.scene.id)
    assert "Bob went down." in fight.alice.reads("log")


def test_the_wound_die_and_the_death_save_read_0_to_9_in_the_log_and_when_amended(fight):
    rows = [{"low": 1, "high": 9, "text": "Broken"}, {"low": 10, "high": 10, "text": "Grazed"}]
    rules = fight.board.scene.rules
    fight.edit(fight.board.scene.name, rules=msgspec.convert({"tables": {"wound": rows}}, type(rules)))
    fight.edit("Alice", wounds=1, health_lost=14)
    fight.rig(fight.hunter, "attack", 100, 12)
    fight.rig(fight.hunter, "damage", 10, 4, 5)
    fight.rig(fight.alice.id, "wound", 10, 10)
    fight.rig(fight.alice.id, "death", 10, 10)
    fight.advance()
    assert "Wound table: 0. Grazed" in fight.alice.reads("revealed")
    assert "death save: 0 on" in fight.warden.reads("revealed")
    save = f"{fight.alice.id}/death/10/0"
    assert f'name="{save}" value="0"' in fight.warden.dialog("amend")
    assert fight.warden.attempt("amend", stage=fight.token, **{save: 10}) == {"": "Nothing is changed."}
    assert "0 to 9" in fight.warden.attempt("amend", stage=fight.token, **{save: 11})[save]
    fight.warden.do("amend", stage=fight.token, **{save: 3})
    assert "0 becomes 3" in fight.warden.reads("log")


@pytest.mark.parametrize("face", [0, 10])
def test_a_scenario_may_give_the_0_of_those_dice_as_0_or_10(face):
    alice = {"name": "Alice", "side": "party", "health": 1, "max_wounds": 1}
    hunter = {"name": "Hunter", "side": "foes", "combat": 50}
    dice = {"Hunter attack": 1, "Alice wound": face, "Alice death": face}
    rounds = [{"declare": {"Hunter": {"attack": "Alice"}}, "dice": dice}]
    output = scenario.run({"procedure": "mothership", "actors": [alice, hunter], "rounds": rounds})
    told = output["rounds"][0]["narration"]
    assert told[-3:] == ["Alice, Wound table: 0.", "Alice is down.", "Alice, death save: 0 on a d10."]
