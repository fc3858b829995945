import pytest

from campaigns.games.calls import Call


@pytest.mark.parametrize(
    ("dice", "edge", "under", "told", "chance"),
    [
        ("1d100 [+]", "", True, "1d100 [+] (20) or (70) = 20, needing 40 or less. Success.", "64%"),
        ("1d100", "+", True, "1d100 [+] (20) or (70) = 20, needing 40 or less. Success.", "64%"),
        ("1d100 [+]", "+", True, "1d100 [+] (20) or (70) = 20, needing 40 or less. Success.", "64%"),
        ("1d100 [-]", "", True, "1d100 [-] (20) or (70) = 70, needing 40 or less. Failure.", "16%"),
        ("1d100 [+]", "-", True, "1d100 = 20, needing 40 or less. Success.", "40%"),
        ("1d100 [+]", "", False, "1d100 [+] (20) or (70) = 70, needing 40 or more. Success.", "85%"),
    ],
)
def test_advantage_keeps_the_better_roll_whether_typed_or_ticked(table, dice, edge, under, told, chance):
    alice = table.alice
    table.warden.do("call", who=alice.id, stat="other", dice=dice, edge=edge, target=40, under=under)
    assert chance in alice.reads("calls")
    (call,) = table.board.all(Call)
    faces = {f"{call.id}/{alice.id}/roll/100/{nth}": face for nth, face in enumerate((20, 70))}
    table.warden.do("answer_call", calls=call.id, **faces)
    assert told in alice.reads("log")


@pytest.mark.parametrize("command", ["answer_call", "withdraw_calls"])
@pytest.mark.parametrize("asked", [{"stat": "fear"}, {"stat": "other", "dice": "d6", "target": 3}])
def test_players_hear_nothing_of_a_call_on_a_foe_hidden_since(fight, asked, command):
    fight.warden.do("call", who=fight.hunter, **asked)
    fight.warden.do("hide", who=fight.hunter)
    before, wardens = fight.alice.panels(), fight.warden.reads("log")
    fight.warden.do(command, calls=fight.board.all(Call)[0].id)
    assert fight.warden.reads("log") != wardens
    fight.undo()
    assert fight.alice.panels() == before


def test_a_hidden_foe_that_rolls_with_others_is_neither_named_nor_counted(fight):
    fight.warden.do("call", who=[fight.hunter, fight.bob.id], stat="other", dice="d6")
    fight.warden.do("hide", who=fight.hunter)
    fight.edit("Hunter A", name="MARKER")
    calls = fight.board.all(Call)
    for face in (2, 5):
        typed = {f"{calls[0].id}/{fight.hunter}/roll/6/0": face}
        fight.warden.do("answer_call", calls=[call.id for call in calls], **typed)
        fight.undo()
    assert "MARKER, roll: 1d6 = 5" in fight.warden.reads("log")
    assert "Undone: Bob's roll." in fight.alice.reads("log")
    assert "amends" not in fight.alice.reads("log")
    assert "MARKER" not in "".join(fight.everything_for(fight.alice))
