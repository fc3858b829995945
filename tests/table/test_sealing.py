import pytest
from django import forms

from campaigns.engine.procedure import Outcome
from campaigns.table import dispatch, registry
from campaigns.table.models import Line, Step
from campaigns.table.plugins import Command
from campaigns.table.state import THE_WARDEN
from tests.cast import message

SHOOT = {"action": "attack:Carbine"}


def test_a_slip_is_read_by_its_writer_alone_until_the_reveal(fight):
    fight.alice.seal(action="other", text="MARKER")
    assert "MARKER" in fight.alice.reads("prompts")
    for outsider in (fight.bob, fight.warden, fight.screen):
        assert "MARKER" not in "".join(fight.everything_for(outsider))
        assert "Alice Sealed" in outsider.reads("revealed")
    fight.advance()
    for anyone in (fight.bob, fight.warden, fight.screen):
        assert "MARKER" in anyone.pushes()[-1]["revealed"]


def test_the_player_is_told_who_aims_at_them(fight):
    assert "Hunter A is aiming at YOU" in fight.alice.reads("prompts")
    assert "aiming at YOU" not in fight.bob.reads("prompts")


def test_a_slip_can_be_changed_and_others_notice_nothing(fight):
    fight.alice.seal(**SHOOT, target=fight.hunter)
    before = fight.warden.panels(), fight.bob.panels()
    fight.alice.seal(**SHOOT, target=fight.other_hunter)
    assert (fight.warden.panels(), fight.bob.panels()) == before
    assert "Attack Hunter B" in fight.alice.reads("prompts")


@pytest.mark.parametrize(
    ("fields", "field", "reason"),
    [
        (SHOOT, "slip-target", "Choose a target"),
        (SHOOT | {"target": "gone"}, "slip-target", "not one of the choices"),
        ({"action": "attack:Bazooka"}, "slip-action", "not one of the choices"),
        ({"action": "other", "text": "x" * 201}, "slip-text", "200 characters"),
        ({"action": "other", "skill": 90}, "slip-skill", "not one of the choices"),
    ],
)
def test_an_illegal_slip_is_refused_at_its_field_and_the_earlier_stands(fight, fields, field, reason):
    fight.alice.seal(action="other", text="First")
    assert reason in fight.alice.attempt_seal(**fields)[field]
    assert fight.current_stage.record.slips[fight.alice.id].text == "First."


def test_a_hidden_foe_is_refused_like_one_that_never_was(fight):
    hidden = fight.alice.attempt_seal(**SHOOT, target=fight.piece("Rafter drone").id)
    assert hidden == fight.alice.attempt_seal(**SHOOT, target="nobody") != {}


def test_a_late_slip_never_lands_in_the_next_round(fight):
    stage = fight.token
    for _ in range(3):
        fight.advance()
        assert "Too late" in fight.alice.attempt_seal(stage=stage, action="other")[""]
    assert fight.current_stage.stage.key == "party"
    assert fight.current_stage.record.slips == {}


def test_nobody_seals_for_another_player_or_a_foe(fight):
    for prompt in (fight.bob.id, fight.hunter):
        assert fight.alice.attempt_seal(prompt, action="other")
    assert list(fight.current_stage.record.slips) == [fight.hunter]


def test_a_second_press_of_reveal_resolves_nothing(fight):
    stage = fight.token
    fight.warden.do("advance", stage=stage)
    assert "Too late" in fight.warden.attempt("advance", stage=stage)[""]
    assert Step.objects.filter(label="Reveal (round 1)").count() == 1


def test_a_repeated_request_applies_once(fight):
    body = message("hurt", who=fight.alice.id, amount=3)
    assert [fight.warden.send(body).json()["errors"] for _ in range(2)] == [{}, {}]
    assert fight.piece("Alice").health == 12


def test_same_again_repeats_last_round_while_it_is_legal(fight):
    fight.alice.seal(**SHOOT, target=fight.hunter)
    fight.rig(fight.alice.id, "attack", 100, 80)
    for _ in range(3):
        fight.advance()
    assert "Same again Attack Hunter A with Carbine." in fight.alice.reads("prompts")
    weapons = fight.piece("Alice").weapons
    fight.edit("Alice", weapons=())
    assert "Same again" not in fight.alice.reads("prompts")
    assert "cannot do the same again" in fight.alice.attempt_seal(again=True)[""]
    fight.edit("Alice", weapons=weapons)
    fight.alice.seal(again=True)
    assert fight.current_stage.record.slips[fight.alice.id].text == "Attack Hunter A with Carbine."


def test_the_warden_enters_for_someone_with_no_phone_or_a_slow_one(fight):
    asked = fight.warden.reads("prompts")
    assert "Flare pistol" in asked
    assert "Carbine" not in asked
    fight.warden.seal(fight.alice.id, action="other", text="Duck")
    assert "Duck" in fight.alice.reads("prompts")
    assert "entered by the Warden" in fight.screen.reads("revealed")


def test_a_table_can_reveal_by_itself_but_not_early(fight):
    fight.settings(auto_reveal=True)
    fight.warden.do("on_stage", who=fight.piece("Dr. Imre").id)
    fight.alice.seal(action="move")
    assert fight.alice.panels()["countdown"] == ""
    assert fight.alice.attempt("auto_reveal", stage=fight.token) == {"": "Not yet."}
    fight.bob.seal(action="move")
    assert "Turning them over" in fight.screen.reads("countdown")
    assert fight.alice.attempt("auto_reveal", stage=fight.token) == {"": "Not yet."}
    fight.change(lambda state: setattr(state.current_stage().record, "reveal_at", state.now.timestamp()))
    fight.alice.do("auto_reveal", stage=fight.token)
    assert fight.current_stage.stage.key == "done"


@pytest.mark.parametrize(
    "body",
    [
        *("", "{", "[]", b"\xff", "[" * 50_000, "x" * 70_000, '{"id": "a"}'),
        '{"id": "a b", "command": "roll"}',
        '{"id": "a", "command": "nope"}',
        '{"id": "a", "command": "\\ud800"}',
        '{"id": "a", "command": "seal", "data": {"stage": 3}}',
    ],
    ids=lambda body: repr(body[:30]),
)
def test_a_malformed_message_changes_nothing(fight, body):
    before = fight.board, Line.objects.count(), len(fight.pushed)
    assert fight.alice.send(body).json()["errors"]
    assert (fight.board, Line.objects.count(), len(fight.pushed)) == before


def test_a_player_cannot_press_the_wardens_buttons(fight):
    assert fight.alice.attempt("advance", stage=fight.token) == {"": "That cannot be done from here."}
    assert fight.alice.client.post(f"{fight.warden.path}do/").status_code == 404
    assert fight.current_stage.stage.key == "party"


def test_a_command_that_crashes_is_answered_logged_and_changes_nothing(fight, monkeypatch, caplog):
    def crash(state, viewer, form):
        state.step("Half done", Outcome(state.board.without(fight.hunter)))
        raise ZeroDivisionError

    monkeypatch.setitem(registry.commands, "crash", Command("crash", crash, forms.Form, players=False))
    before = fight.board
    assert dispatch.answer(fight.id, THE_WARDEN, message("crash")).errors == {"": dispatch.FAULT}
    assert (fight.board, "ZeroDivisionError" in caplog.text) == (before, True)
