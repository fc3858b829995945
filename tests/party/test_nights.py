"""A night's rest, and the rations that days use up."""

import pytest

from campaigns.engine import dice
from campaigns.party.rules.clock import clock
from campaigns.party.rules.rations import days_of_food
from tests.cast import text_of
from tests.journal.kit import end, take_notes


def pack(person, lines):
    person.do("add_gear", who=person.id, lines=lines)


def food(table):
    return [days_of_food(table.piece(name)) for name in ("Alice", "Bob")]


def hp(table):
    return [table.piece(name).hp for name in ("Alice", "Bob")]


def hurt(table, alice, bob):
    table.edit("Alice", max_hp=10, hp_lost=alice)
    table.edit("Bob", max_hp=10, hp_lost=bob)


def test_a_night_is_one_day_however_often_its_form_is_sent(wood):
    wood.warden.do("afflict", who=wood.bob.id, condition="Ill for 2 days")
    assert ">A day passes</button>" not in wood.warden.dialog("time")
    wood.warden.do("nights_rest", tonight=1)
    assert "That night has passed" in str(wood.warden.attempt("nights_rest", tonight=1))
    assert (clock(wood.board).day, len(wood.piece("Bob").conditions)) == (2, 1)
    wood.undo()
    assert clock(wood.board).day == 1
    wood.warden.do("nights_rest", tonight=1)
    wood.warden.do("nights_rest", tonight=2)
    assert (clock(wood.board).day, wood.piece("Bob").conditions) == (3, ())


def test_a_night_at_a_halt_is_the_journeys_own(wood, monkeypatch):
    faces = iter([1, 6, 6, 6])
    monkeypatch.setattr(dice.chance, "choice", lambda options: next(faces))
    pack(wood.alice, "5 rations")
    hurt(wood, 5, 0)
    wood.warden.do("afflict", who=wood.bob.id, condition="Ill for 3 days")
    wood.warden.do("set_out", destination="Mossgate", days=2, chance=1, rations="true")
    for _ in range(2):
        wood.warden.do("nights_rest", healing="2")
    assert (clock(wood.board).day, food(wood), hp(wood)) == (2, [4, 0], [7, 10])
    wood.warden.do("travel_on")
    assert (clock(wood.board).day, food(wood), len(wood.piece("Bob").conditions)) == (3, [3, 0], 1)


def test_a_night_heals_by_what_the_warden_last_gave(wood):
    hurt(wood, 5, 10)
    wood.warden.do("nights_rest")
    assert hp(wood) == [5, 0]
    wood.warden.do("nights_rest", healing="2")
    assert 'value="2"' in wood.warden.dialog("time").partition('name="healing"')[2][:40]
    wood.warden.do("nights_rest")
    assert hp(wood) == [9, 0]
    assert list(wood.warden.attempt("nights_rest", healing="lots")) == ["healing"]
    wood.warden.do("nights_rest", healing="")
    assert hp(wood) == [9, 0]


def test_healing_dice_are_rolled_for_each_and_stay_after_an_undo(wood, monkeypatch):
    faces = iter([1, 3])
    monkeypatch.setattr(dice.chance, "choice", lambda options: next(faces))
    hurt(wood, 5, 5)
    for _ in range(2):
        wood.warden.do("nights_rest", healing="1d3")
        assert hp(wood) == [6, 8]
        wood.undo()
        assert hp(wood) == [5, 5]


@pytest.mark.parametrize(
    ("command", "dialog", "left"),
    [("pass_days", "time", 1), ("nights_rest", "time", 2), ("set_out", "travel", 1)],
)
def test_rations_are_eaten_only_when_asked_for(wood, command, dialog, left):
    assert "ration" not in wood.warden.dialog(dialog)
    pack(wood.alice, "3 rations")
    assert "Alice has 3, Bob has none." in text_of(wood.warden.dialog(dialog))
    wood.warden.do(command, days=2, destination="Mossgate")
    assert food(wood) == [3, 0]
    wood.warden.do(command, days=2, destination="Ludder", rations=["false", "true"])
    assert food(wood) == [left, 0]
    assert "Bob goes without food" in wood.bob.reads("log")
    wood.undo()
    assert food(wood) == [3, 0]


def test_the_tick_is_remembered_and_hunger_stops_nothing(wood):
    pack(wood.alice, "3 rations")
    wood.warden.do("pass_days", days=1, rations="true")
    wood.warden.do("set_out", destination="Mossgate", days=5)
    assert (clock(wood.board).place, wood.piece("Alice").items) == ("Mossgate", ())
    assert "Alice goes without food for 3 days." in wood.warden.reads("log")
    assert 'name="rations"' in wood.warden.dialog("time")
    wood.warden.do("pass_days", days=1, rations="false")
    assert 'name="rations"' not in wood.warden.dialog("time")


@pytest.mark.parametrize(
    ("lines", "days"),
    [
        ("7 days' iron rations", 7),
        ("Rations (1 week)", 7),
        ("Rations, 5 days", 5),
        ("Rations x2, 3 uses", 6),
        ("2 fresh rations\nIron rations x4\nDecorations x9", 6),
    ],
)
def test_rations_last_as_long_as_they_were_written(wood, lines, days):
    pack(wood.alice, lines)
    assert food(wood)[0] == days
    wood.warden.do("pass_days", days=4, rations="true")
    assert food(wood)[0] == days - 4


def test_the_report_counts_the_nights(wood):
    take_notes(wood.warden, "we rested for the night")
    wood.warden.do("nights_rest")
    take_notes(wood.warden, "rain")
    wood.warden.do("nights_rest")
    assert "In all, two days passed, and it is now day 3." in end(wood).text
