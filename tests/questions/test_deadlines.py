"""A question by post, and at a table that reveals by itself."""

import pytest
from django.utils import timezone

from campaigns.engine.events import Role, Viewer
from campaigns.exports.archive.packing import pack
from campaigns.notifications import asking
from campaigns.table.state import TableState
from tests.exports.archive.kit import restored
from tests.questions.kit import ask, stages
from tests.table.test_by_post import Clock, save_settings


@pytest.fixture
def clock(monkeypatch, table):
    clock = Clock()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    save_settings(table, by_post="on", deadline_hours=10)
    return clock


def test_the_deadline_reveals_what_is_in(clock, table):
    stage = ask(table)
    assert "Answers are due" in table.bob.reads("questions")
    table.alice.seal(stage=stage.token, text="Me")
    clock.passes(hours=9)
    assert stages(table)
    assert clock.passes(hours=1) is None
    assert "Alice Me" in table.screen.reads("questions")


@pytest.mark.parametrize("by_post", [True, False])
def test_it_turns_over_by_itself_once_every_answer_is_down(clock, table, by_post):
    table.settings(by_post=by_post, auto_reveal=not by_post)
    stage = ask(table, who=[table.alice, table.bob])
    table.alice.seal(stage=stage.token, text="Me")
    table.bob.seal(stage=stage.token, text="Her")
    assert "Turning them over" in table.screen.reads("questions")
    clock.passes(seconds=5)
    assert "Bob Her" in table.screen.reads("questions")


@pytest.mark.parametrize(("readers", "answered"), [("named", False), ("unnamed", True)])
def test_with_too_few_answers_the_deadline_pauses(clock, table, readers, answered):
    stage = ask(table, readers=readers)
    if answered:
        table.alice.seal(stage=stage.token, text="Me")
    assert clock.passes(hours=11) is None
    assert "Too few have answered" in table.warden.reads("log")
    assert "The deadline is paused" in table.bob.reads("questions")


def test_a_question_and_a_round_each_keep_their_own_time(clock, table):
    table.start("Warehouse ambush")
    table.advance()
    table.advance()
    token = table.token
    clock.passes(hours=4)
    stage = ask(table)
    table.alice.seal(stage=stage.token, text="Me")
    table.warden.do("move_deadline", wait=stage.record.clock.deadline_for, hours=2)
    clock.passes(hours=6)
    assert table.token != token
    clock.passes(hours=5)
    assert stages(table)
    clock.passes(hours=1)
    assert stages(table) == []


def test_an_undone_reveal_is_not_done_again_by_the_server(clock, table):
    stage = ask(table, who=[table.alice])
    table.alice.seal(stage=stage.token, text="Me")
    clock.passes(seconds=5)
    table.undo()
    clock.passes(hours=20)
    assert stages(table)


def test_a_withdrawn_question_comes_back_with_a_whole_deadline(clock, table):
    stage = ask(table)
    table.alice.seal(stage=stage.token, text="Me")
    table.warden.do("put_question_away", question=stage.play.scene.id)
    assert clock.passes(hours=20) is None
    table.undo()
    clock.passes(hours=9)
    assert stages(table)


@pytest.mark.parametrize(
    ("readers", "on_discord"),
    [
        ("named", ["The Warden's question waits for Bob."]),
        ("unnamed", ["The Warden's question waits for answers."]),
        ("warden", []),
    ],
)
def test_notifications_tell_no_more_than_the_screens(clock, table, readers, on_discord):
    stage = ask(table, readers=readers)
    table.alice.seal(stage=stage.token, text="Me")
    state = TableState(table.id)
    assert [request.text for request in asking.of_table(state)] == on_discord
    (request,) = asking.of_player(state, Viewer(Role.PLAYER, table.bob.seat, (table.bob.id,)))
    assert (request.text, request.deadline) == ("Answer the Warden's question.", stage.record.clock.deadline)


def test_a_restored_question_waits_for_its_players_to_join_again(clock, table):
    ask(table)
    state = TableState(restored(pack(table.campaign)).id)
    (stage,) = state.side_stages()
    assert (stage.record.clock.seconds_left, state.table.due) == (10 * 60 * 60, None)
