import re

import pytest

from campaigns.engine.notation import Edge
from campaigns.engine.sheet_entries import Effect, OwnRoll
from campaigns.games.calls import Call
from campaigns.games.mothership.spacers import Skill
from tests.cast import text_of
from tests.permissions.kit import MARKER


def roll(table, check, *faces, sides=100, purpose=None, by=None, **more):
    """Alice's roll from her sheet. With faces, she rolls real dice."""
    alice = table.alice
    if faces:
        alice.do("real_dice", characters=alice.id, on=True)
    typed = {f"{alice.id}/{purpose or check}/{sides}/{nth}": face for nth, face in enumerate(faces)}
    return text_of((by or alice).do("roll_sheet", who=alice.id, check=check, **typed, **more))


def last_step(person):
    return re.findall(r'name="step" value="(.*?)"', person.panels()["sheet"])[0]


def test_a_failure_costs_stress_and_a_critical_one_leaves_a_panic_check_on_the_sheet(table):
    table.edit("Alice", skills=(Skill("Zero-G"),))
    told = roll(table, "speed", 77, skill="Zero-G")
    assert told == "Alice, Speed check (Zero-G): 77 against 45 (35 + 10). Critical failure: +1 Stress."
    assert told in table.bob.reads("log")
    assert "Panic d20 called" in table.alice.reads("sheet")
    (panic,) = table.board.all(Call)
    assert panic.id in table.alice.dialog("roll", f"{table.alice.id}/panic")
    assert "3 against Stress 3. Panics" in roll(table, "panic", 3, sides=20, call=panic.id)
    assert table.board.all(Call) == ()


def test_a_roll_that_is_taken_back_gets_the_same_dice_and_the_next_gets_new_ones(table):
    told = []
    for _ in range(4):
        stress = table.piece("Alice").stress
        told.append(roll(table, "body"))
        table.bob.do("roll_sheet", who=table.bob.id, check="body")
        assert table.bob.attempt("take_back_roll", step=last_step(table.alice))
        table.alice.do("take_back_roll", step=(step := last_step(table.alice)))
        assert "no longer" in table.alice.attempt("take_back_roll", step=step)[""]
        assert table.piece("Alice").stress == stress
        assert roll(table, "body") == told[-1]
    assert len(set(told)) > 1
    assert "Undone: Alice's Body save." in table.bob.reads("log")


def test_the_wardens_roll_for_someone_is_undone_like_any_step(table):
    told = roll(table, "fear", by=table.warden)
    table.undo()
    assert "undone" in text_of(table.warden.dialog("dice"))
    assert roll(table, "fear", by=table.warden) == told


def test_a_players_roll_leaves_a_slip_sealed_and_the_round_undoable(fight):
    alice = fight.alice
    alice.seal(action="move", priority=True)
    slip = fight.current_stage.record.slips[alice.id]
    roll(fight, "fear", 95)
    assert fight.current_stage.record.slips[alice.id] == slip
    fight.rig(alice.id, "priority", 100, 99)
    fight.rig(alice.id, "panic", 20, 1)
    fight.advance()
    assert fight.piece("Alice").stress == 4
    roll(fight, "fear", 99)
    (panic,) = fight.board.all(Call)
    alice.do("answer_call", calls=panic.id, **{f"{panic.id}/{alice.id}/panic/20/0": 1})
    assert "Reveal" in fight.warden.reads("undo")
    fight.undo()
    assert (fight.piece("Alice").stress, fight.board.scene.stage) == (4, "party")
    assert fight.current_stage.record.slips[alice.id].values == slip.values


def test_a_missing_number_is_asked_for_and_nobody_rolls_for_another(make_table):
    table = make_table()
    alice, key = table.alice, f"{table.alice.id}/sanity"
    assert "What is Alice's Sanity?" in text_of(alice.dialog("roll", key))
    assert "not on the sheet" in alice.attempt("roll_sheet", who=alice.id, check="sanity")[key]
    assert "against 28" in roll(table, "sanity", **{key: 28})
    assert "your own" in table.bob.attempt("roll_sheet", who=alice.id, check="sanity")[""]
    assert "Sanity" not in table.bob.dialog("roll", key)


@pytest.mark.parametrize(
    ("system", "check", "die", "more", "told"),
    [
        ("bx", "strength", (20, 13), {}, "Strength check: 1d20 = 13, needing 13 or less. Success."),
        ("bx", "strength", (20, 12), {"modifier": -2}, "1d20 = 12, needing 11 or less (13 - 2). Failure."),
        ("bx", "listen", (6, 2), {}, "Listen roll: 1d6 = 2, needing 1 or less. Failure."),
        ("dolmenwood", "strength", (6, 3), {}, "(STR +1): 1d6+1 (3) = 4, needing 4 or more. Success."),
        ("dolmenwood", "survival", (6, 5), {}, "Survival roll: 1d6 = 5, needing 6 or more. Failure."),
        ("bx", "save_spell", (20, 12), {}, "(WIS +2): 1d20+2 (12) = 14, needing 14 or more. Success."),
        ("bx", "save_spell", (20, 12), {"magic": "false"}, "save: 1d20 = 12, needing 14 or more. Failure."),
        ("bx", "save_doom", (20, 9), {}, "Death save: 1d20 = 9, needing 11 or more. Failure."),
        ("bx", "save_doom", (20, 9), {"magic": "true"}, "1d20+2 (9) = 11, needing 11 or more. Success."),
    ],
)
def test_old_school_rolls(make_table, system, check, die, more, told):
    table = make_table(system)
    table.edit("Alice", strength=13, wisdom=16, save_spell=14, save_doom=11)
    purpose = "save" if check.startswith("save") else "roll"
    assert roll(table, check, die[1], sides=die[0], purpose=purpose, **more).endswith(told)


def test_an_own_roll_replaces_the_usual_one_on_the_sheet_and_in_a_call_until_it_is_removed(make_table):
    table = make_table("bx")
    alice, who = table.alice, table.alice.id
    alice.do("save_own_roll", who=who, name=" listen ", dice="D6", target="2", under=True)
    alice.do("save_own_roll", who=who, name=MARKER, dice="d%", target="15 %", under=True)
    assert "listen 2 in 6 33%" in alice.reads("sheet")
    assert "<img" not in "".join(
        (alice.panels()["sheet"], alice.dialog("own_rolls", who), table.warden.dialog("call"))
    )
    assert "already" in alice.attempt("save_own_roll", who=who, name="LISTEN", dice="d6")["name"]
    table.warden.do("call", who=[who, table.bob.id], stat="listen")
    assert ("2 or less" in alice.reads("calls"), "1 or less" in table.bob.reads("calls")) == (True, True)
    assert "Bob has no" in table.warden.attempt("call", who=table.bob.id, stat=MARKER.casefold())["stat"]
    alice.do("save_own_roll", who=who, was=MARKER, name="Locks", dice="d100", target=20, under=True)
    alice.do("remove_own_roll", who=who, was="listen")
    assert table.piece("Alice").rolls == (OwnRoll("Locks", "1d100", 20, True),)
    assert table.bob.attempt("remove_own_roll", who=who, was="Locks")


def test_a_condition_changes_the_roll_and_is_named_in_the_odds_and_the_sum(table):
    table.edit("Alice", conditions=("Shaken",), effects=(Effect("Shaken", Edge.DISADVANTAGE, ("fear",)),))
    assert "Fear 38 14% [-]" in table.alice.reads("sheet")
    assert "Under 38 (Shaken [-])" in table.alice.dialog("roll", f"{table.alice.id}/fear")
    assert "Fear save (Shaken [-]): 70 (of 10 and 70 [-])" in roll(table, "fear", 10, 70)
    assert "Fear save (Shaken [-]): 10 against" in roll(table, "fear", 10, edge="+")
    assert "Body save: 10 against" in roll(table, "body", 10)


@pytest.mark.parametrize("fear", [1, None])
def test_a_secret_roll_reaches_no_player_and_changes_nothing(table, fear):
    table.edit("Alice", fear=fear, body=1)
    watchers = (table.alice, table.bob, table.screen)
    before = [person.panels() for person in watchers]
    told = table.warden.do("call", who=table.alice.id, stat="fear", secrecy="secret", reason="a spore")
    assert [person.panels() for person in watchers] == before
    if fear:
        assert "+1 Stress.\nIt was secret, so none of that is applied." in told
        table.undo()
    (call,) = table.board.all(Call)
    assert table.alice.attempt("answer_call", calls=call.id)
    table.warden.do("withdraw_calls", calls=call.id)
    assert [person.panels() for person in watchers] == before
    assert "spore" not in "".join(table.everything_for(table.alice))


def test_a_private_call_and_its_panic_check_stay_between_the_warden_and_each_player(table):
    alice, imre = table.alice, table.piece("Dr. Imre")
    table.warden.do("call", who=[alice.id, imre.id], stat="fear", secrecy="private", reason="a spore")
    assert "Imre" not in alice.reads("log").partition("a spore")[0]
    roll(table, "fear", 99, call=table.board.all(Call)[0].id)
    table.warden.do("answer_call", calls=[call.id for call in table.board.all(Call)], roll=True)
    assert "Alice, Panic check" in alice.reads("log")
    table.undo()
    for person in (table.bob, table.screen):
        assert not re.search("spore|Alice, (Fear|Panic)|Undone", "".join(table.everything_for(person)))


def test_each_seat_keeps_its_own_latest_rolls(table):
    for sides in range(2, 10):
        table.alice.do("roll", dice=f"d{sides}", reason="luck", secret=True)
    assert re.findall(r"luck: 1d(\d)", table.alice.reads("dice")) == list("987654")
    assert "luck" not in table.bob.reads("dice") + text_of(table.warden.dialog("dice"))
    assert "recent rolls" not in table.warden.page(f"as/{table.alice.id}/")


def test_a_sheet_prints_for_its_player_and_the_warden_without_the_wardens_notes(table):
    table.edit("Alice", notes="Owes Bob", secret="An android")
    path = f"/c/{table.id}/sheet/{table.alice.id}/"
    for person in (table.alice, table.warden):
        assert ("Owes Bob" in person.page(path), "An android" in person.page(path)) == (True, False)
    assert table.bob.get(path).status_code == 404


def test_an_own_roll_with_unreadable_dice_has_no_button_and_can_be_mended(table):
    table.edit("Alice", rolls=(OwnRoll("Luck", "banana", 3),))
    assert "Luck" not in table.alice.reads("sheet")
    assert "Fear save" in table.warden.dialog("call")
    assert "banana" in table.alice.dialog("own_rolls", table.alice.id)
