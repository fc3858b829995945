"""What Undo offers, and what a phone says, when no scene is running."""

from campaigns.engine import dice
from campaigns.party.rules.clock import clock
from tests.journal.kit import end, note_of, post, take_notes


def test_undo_stops_at_the_end_of_the_last_session_until_that_is_reopened(table):
    table.warden.do("pass_days", days=2)
    step = table.campaign.steps.latest("id")
    end(table)
    assert table.warden.reads("undo") == "Undo nothing yet"
    assert table.warden.attempt("undo", step=step.key)
    table.alice.do("stress", who=table.alice.id, by=1)
    assert table.warden.reads("undo") == "Undo nothing yet"
    post(table.warden, "session-reopen", 0)
    table.undo()
    assert clock(table.board).day == 1


def test_undo_passes_over_what_players_have_done_since(table):
    stress = table.piece("Alice").stress
    table.warden.do("pass_days", days=2)
    table.alice.do("stress", who=table.alice.id, by=1)
    table.bob.do("hurt", who=table.bob.id, amount=1)
    assert table.warden.reads("undo") == "Undo Time passing"
    table.undo()
    assert (clock(table.board).day, table.piece("Alice").stress) == (1, stress + 1)
    assert table.warden.reads("undo") == "Undo nothing yet"


def test_players_steps_that_are_in_the_way_are_offered_first(make_table):
    table = make_table("bx")
    table.warden.do("add_treasure", lines="4 cups, 10 gp each")
    found = table.board
    table.alice.do("move_treasure", items="treasure-1", to=table.alice.id, **{"count-treasure-1": 2})
    table.alice.do("move_treasure", items="treasure-2", to=table.bob.id)
    for _ in range(2):
        assert table.warden.reads("undo") == "Undo A hand-over (by a player)"
        table.undo()
    assert (table.board, table.warden.reads("undo")) == (found, "Undo Finding treasure")


def test_a_players_roll_for_a_called_check_can_be_undone(table):
    table.warden.do("call", who=[table.alice.id], stat="fear")
    called = table.board
    table.alice.do("answer_call", calls=list(called)[-1].id)
    table.undo()
    assert table.board == called


def test_each_of_a_players_own_rolls_has_new_dice(table, monkeypatch):
    faces = iter([1, 2])
    monkeypatch.setattr(dice.chance, "choice", lambda _: next(faces))
    for _ in range(2):
        table.alice.do("hurt", who=table.alice.id, amount="1d4")
    assert list(faces) == []


def test_a_dead_characters_replacement_is_not_greeted_with_the_death(table):
    table.warden.do("set_alive", who=table.alice.id)
    assert "Alice has died" in table.alice.reads("idle")
    table.join("Carol", table.alice.client)
    assert table.alice.reads("idle").startswith("You are at the table.")


def test_a_dead_characters_replacement_heads_the_phone_and_signs_its_notes(table):
    table.warden.do("set_alive", who=table.alice.id)
    table.join("Carol", table.alice.client)
    take_notes(table.alice, "we buried her")
    assert table.alice.reads("me").startswith("Carol")
    assert "Alice" not in table.alice.reads("me")
    assert note_of("buried").author_name == "Carol"
