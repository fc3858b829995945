"""Stand-ins at a live table, among real players."""

import pytest
from msgspec.structs import replace

from campaigns.engine import dice
from campaigns.games.calls import Call
from campaigns.notifications import asking
from campaigns.table import changing
from campaigns.table.models import Line
from campaigns.table.state import TableState
from tests.cast import text_of
from tests.questions.kit import ask, reveal
from tests.table import autoplay


def stand_in(table, *names):
    for name in names:
        table.warden.do("stand_in", character=table.piece(name).id)


def slip_of(table, name):
    current = table.current_stage
    return current.slip(next(prompt for prompt in current.stage.prompts if prompt.name == name))


def requests_of(table, player):
    state = TableState(table.id)
    return [request.text for request in asking.of_player(state, state.viewer(state.seats_of(player.id)[0]))]


@pytest.fixture
def chase(table):
    table.start("Patrol chase")
    table.advance()
    table.patrol, table.freighter = table.piece("Patrol").id, table.piece("Freighter").id
    return table


def test_it_is_marked_on_every_screen_and_in_the_log(fight):
    stand_in(fight, "Bob")
    for person in (fight.warden, fight.alice, fight.screen):
        assert "Bob (stand-in)" in person.reads("revealed")
        assert "stand-in" in person.reads("roster")
    fight.advance()
    assert "Bob (stand-in) declared: Attack" in fight.alice.reads("log")


def test_the_player_comes_back_with_one_tap_and_is_asked_afresh(fight):
    stand_in(fight, "Bob")
    assert "I am back" in fight.bob.reads("stand_in")
    assert (fight.bob.reads("prompts"), requests_of(fight, fight.bob)) == ("", [])
    assert fight.alice.attempt("end_stand_in", character=fight.bob.id)
    fight.bob.do("end_stand_in", character=fight.bob.id)
    assert slip_of(fight, "Bob") is None
    assert requests_of(fight, fight.bob) == ["Your move: Bob."]


def test_a_players_own_slip_stands_through_both_handovers(fight):
    fight.bob.seal(action="other", text="Hide")
    stand_in(fight, "Bob")
    fight.warden.do("end_stand_in", character=fight.bob.id)
    assert slip_of(fight, "Bob").text == "Hide."


def test_anothers_face_down_slip_does_not_sway_it(fight, monkeypatch):
    moves = []
    for target in (fight.hunter, fight.other_hunter):
        with autoplay.what_if(fight):
            monkeypatch.setattr(dice.chance, "choice", lambda options: 7)
            fight.alice.seal(action="attack:Carbine", target=target)
            stand_in(fight, "Bob")
            current = fight.current_stage
            known = current.procedure.known(current.play, current.prompt(fight.bob.id))
            moves.append((known, slip_of(fight, "Bob").values))
    assert moves[0] == moves[1]


def test_a_new_phone_takes_the_character_over(fight):
    stand_in(fight, "Dr. Imre")
    fight.join("Dr. Imre")
    assert (TableState(fight.id).table.stand_ins, slip_of(fight, "Dr. Imre")) == ({}, None)


def test_it_writes_again_after_a_restart_or_a_change_of_terms_but_not_after_an_undo(fight):
    stand_in(fight, "Bob")
    fight.edit("Bob", weapons=(replace(fight.piece("Alice").weapons[0], name="Wrench", damage="1d5"),))
    assert "Wrench" in (written := slip_of(fight, "Bob").text)
    fight.advance()
    fight.undo()
    assert slip_of(fight, "Bob").text == written
    fight.warden.do("restart", stage=fight.token)
    fight.advance()
    assert not slip_of(fight, "Bob").face_up


def test_it_holds_nothing_up_for_real_dice_or_a_missing_number(fight):
    fight.bob.do("real_dice", characters=fight.bob.id, on=True)
    fight.edit("Bob", combat=None)
    stand_in(fight, "Bob")
    fight.advance()
    assert not fight.current_stage.record.pending
    assert "That Combat is a guess" in fight.bob.reads("log")


def test_its_slip_completes_a_table_that_reveals_by_itself(fight):
    fight.settings(auto_reveal=True)
    fight.alice.seal(action="move")
    stand_in(fight, "Bob")
    assert fight.current_stage.record.reveal_at is None
    stand_in(fight, "Dr. Imre")
    assert TableState(fight.id).table.due is not None


def test_it_answers_a_call_and_undo_gets_past_the_answer(table):
    table.edit("Bob", fear=None)
    stand_in(table, "Bob")
    table.warden.do("call", who=[table.alice.id, table.bob.id], stat="fear")
    assert [call.who for call in table.board.all(Call)] == [table.alice.id]
    assert "A stand-in rolls for Bob" in table.alice.reads("log")
    table.undo()
    table.warden.do("lock_table", on=True)
    assert len(table.board.all(Call)) == 2


def test_a_private_call_stays_private(table):
    table.warden.do("call", who=table.bob.id, stat="fear", secrecy="private")
    stand_in(table, "Bob")
    assert not table.board.all(Call)
    assert "rolls for" not in table.alice.reads("log")


def test_undo_gets_past_a_turn_that_stand_ins_took(make_table):
    table = autoplay.start(make_table, "by_hand")
    stand_in(table, "Wren", "Odo")
    before = table.board
    table.advance()
    assert table.board.scene.turn == 2
    table.undo()
    assert table.board.scene.turn == 0 and "Wren" in table.warden.reads("prompts")
    table.undo()
    assert table.board == before
    table.advance()
    assert table.board.scene.turn == 2


def test_under_review_they_act_one_at_a_time(make_table):
    table = autoplay.start(make_table, "by_hand")
    table.settings(review_first=True)
    stand_in(table, "Wren", "Odo")
    table.advance()
    for _ in range(2):
        assert len(table.current_stage.record.pending) == 1
        table.warden.do("show", stage=table.token)
    assert table.board.scene.turn == 2


def test_a_crew_with_a_real_player_writes_its_own_slip(chase):
    stand_in(chase, "Alice", "Dr. Imre")
    assert slip_of(chase, "Freighter") is None and not requests_of(chase, chase.alice)
    chase.bob.seal(f"fuel-{chase.freighter}", slip="E", fuel=3)


def test_nobody_can_tell_what_it_bid_for_an_enemy_ship(chase, monkeypatch):
    received, bids = [], set()
    for seed in range(3):
        with autoplay.what_if(chase):
            monkeypatch.setattr(dice.chance, "choice", lambda options, seed=seed: seed)
            chase.warden.do("ship_stand_in", ship=chase.patrol, orders="hunt")
            bids.add(slip_of(chase, "Patrol").text)
            received.append([chase.everything_for(one) for one in (chase.warden, chase.alice, chase.screen)])
    assert len(bids) > 1
    assert received[0] == received[1] == received[2]


def test_it_neither_locks_the_wardens_slip_nor_unlocks_it(chase):
    patrol = f"fuel-{chase.patrol}"
    stand_in(chase, "Alice", "Bob", "Dr. Imre")
    chase.warden.seal(patrol, slip="P", fuel=1)
    chase.warden.seal(patrol, slip="P", fuel=2)
    chase.warden.do("ship_stand_in", ship=chase.patrol, orders="flee")
    assert slip_of(chase, "Patrol").values["slip"] == "E"
    assert "Seal your own" not in chase.warden.reads("controls")
    chase.warden.seal(f"fuel-{chase.freighter}", slip="E", fuel=3)
    chase.warden.do("ship_stand_in", ship=chase.patrol)
    assert "locked" in chase.warden.attempt_seal(patrol, slip="P", fuel=9)[""]


def test_a_ship_that_the_table_has_not_met_is_not_named(table):
    table.warden.do("ship_stand_in", ship=table.piece("Patrol").id, orders="hunt")
    assert not Line.objects.filter(text__contains="Patrol").exists()
    assert table.warden.attempt("ship_stand_in", ship=table.piece("Freighter").id, orders="hunt")


def test_its_answer_to_a_question_is_marked(table):
    stand_in(table, "Bob")
    reveal(table, ask(table, answer="character"))
    assert "Bob (stand-in): " in table.alice.reads("log")
    assert "Bob (stand-in): Bob" not in table.alice.reads("log")
    assert "Bob (stand-in)" in text_of(table.screen.page())


@pytest.mark.parametrize(("answer", "field", "hides"), [("yes_no", "choice", True), ("text", "text", False)])
def test_only_its_pick_among_choices_hides_an_unnamed_answer(table, answer, field, hides):
    stand_in(table, "Bob")
    stage = ask(table, readers="unnamed", answer=answer)
    table.alice.seal(stage=stage.token, **{field: "0"})
    assert (table.warden.attempt("advance", stage=stage.token) == {}) is hides


def test_a_table_without_stand_ins_never_asks_them(fight, monkeypatch):
    asked = []
    monkeypatch.setattr(changing, "play_stand_ins", asked.append)
    fight.alice.seal(action="move")
    fight.advance()
    assert not asked
    stand_in(fight, "Bob")
    assert len(asked) == 1
