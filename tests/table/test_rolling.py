import re

import pytest

from campaigns.games.calls import Call
from campaigns.games.mothership.spacers import Skill


def call(table, stat, *players, **more):
    table.warden.do("call", stat=stat, who=[player.id for player in players], **more)
    return [call.id for call in table.board.all(Call)]


def test_a_free_roll_shows_its_sum_to_all(table):
    total = table.alice.do("roll", dice=" 2D1 + 1 ", reason="luck")
    assert total == "2d1+1 (1, 1) = 3"
    assert f"Alice rolls for luck: {total}." in table.bob.reads("log")


def test_a_secret_roll_reaches_the_warden_and_its_roller(table):
    before = table.bob.panels(), table.screen.panels()
    for _ in range(35):
        table.alice.do("roll", dice="d6", secret=True)
    assert "Alice rolls" in table.warden.reads("log")
    assert "Alice rolls" in table.alice.reads("log")
    assert (table.bob.panels(), table.screen.panels()) == before


@pytest.mark.parametrize(
    ("dice", "reason"), [("2d", "not a dice expression"), ("999d6", "200 dice"), ("", "Tap")]
)
def test_a_bad_roll_is_refused_with_its_cause(table, dice, reason):
    assert reason in table.alice.attempt("roll", dice=dice)["dice"]


def test_a_call_goes_to_each_phone_with_its_odds_and_the_warden_rolls_the_rest(table):
    alices, bobs = call(table, "fear", table.alice, table.bob, reason="it moves")
    assert "Alice: Fear save it moves Under 38: 4% critical success, 34% success" in table.alice.reads(
        "calls"
    )
    assert table.alice.attempt("answer_call", calls=bobs)
    table.alice.do("answer_call", calls=alices)
    table.warden.do("answer_call", calls=bobs, roll=True)
    assert table.bob.reads("log").count("Fear save (it moves):") == 2


def test_a_critical_failure_with_real_dice_leads_to_a_panic_check(table):
    alice = table.alice
    alice.do("real_dice", characters=alice.id, on=True)
    calls = call(table, "speed", alice)
    key = f"{calls[0]}/{alice.id}/speed/100/0"
    assert key in alice.attempt("answer_call", calls=calls)
    alice.do("answer_call", calls=calls, **{key: 77, f"skill-{calls[0]}": 10})
    assert "77 against 45 (35 + 10). Critical failure: +1 Stress." in table.bob.reads("log")
    panic = table.board.all(Call)[0].id
    alice.do("answer_call", calls=panic, **{f"{panic}/{alice.id}/panic/20/0": 3})
    assert "3 against Stress 3. Panics: row 3" in table.bob.reads("log")


def test_two_calls_for_the_same_die_each_take_their_own_face(table):
    call(table, "panic", table.alice, reason="first")
    calls = call(table, "panic", table.alice, reason="second")
    first, second = re.findall(r'<input name="(.*?/panic/.*?)"', table.warden.panels()["calls"])
    assert list(table.warden.attempt("answer_call", calls=calls, **{first: 19, second: 21})) == [second]
    table.warden.do("answer_call", calls=calls, **{first: 19, second: 7})
    assert re.findall(r"Panic check: (\d+)", table.bob.reads("latest")) == ["19", "7"]


def test_half_a_d100_is_refused_unless_the_app_is_to_roll(table):
    alice = table.alice
    alice.do("real_dice", characters=alice.id, on=True)
    calls = call(table, "fear", alice)
    key = f"{calls[0]}/{alice.id}/fear/100/0"
    assert "Tap both" in alice.attempt("answer_call", calls=calls, **{f"{key}/tens": 3})[key]
    alice.do("answer_call", calls=calls, roll=True, **{f"{key}/tens": 3})
    assert "Alice, Fear save:" in table.bob.reads("latest")


def test_a_player_on_app_dice_cannot_name_a_face(table):
    calls = call(table, "body", table.alice)
    table.change(
        lambda state: state.record(f"call:{calls[0]}").faces.update({f"{table.alice.id}/body/100/0": 80})
    )
    table.alice.do("answer_call", calls=calls, **{f"{calls[0]}/{table.alice.id}/body/100/0": 1})
    assert "80 against 33" in table.alice.reads("log")


def test_an_undone_check_keeps_its_die_unless_the_warden_amends_it(table):
    calls = call(table, "body", table.alice)
    table.alice.do("answer_call", calls=calls)
    first = table.bob.reads("latest")
    table.undo()
    table.alice.do("answer_call", calls=calls)
    assert table.bob.reads("latest") == first
    table.undo()
    table.warden.do("answer_call", calls=calls, **{f"{calls[0]}/{table.alice.id}/body/100/0": 1})
    assert "The Warden amends a die" in table.bob.reads("latest")
    assert "01 against 33. Success" in table.bob.reads("latest")


def test_a_call_asks_for_a_missing_stat(make_table):
    table = make_table()
    calls = call(table, "sanity", table.alice)
    key = f"{calls[0]}/{table.alice.id}/sanity"
    assert "not on the sheet" in table.alice.attempt("answer_call", calls=calls)[key]
    table.alice.do("answer_call", calls=calls, **{key: 28})
    assert table.piece("Alice").sanity == 28


@pytest.mark.parametrize("command", ["ship_check", "hit_ship"])
def test_a_roll_outside_the_round_keeps_its_dice_through_an_undo(table, command):
    ship = next(piece.id for piece in table.board if getattr(piece, "crew", ()))
    said = []
    for _ in range(4):
        said.append(table.warden.do(command, ship=ship, stat="speed"))
        table.undo()
        assert table.warden.do(command, ship=ship, stat="speed") == said[-1]
    assert len(set(said)) > 1


def test_a_foes_call_leaves_with_the_scene_and_a_characters_stays(fight):
    fight.warden.do("call", stat="instinct", who=[fight.hunter, fight.alice.id])
    fight.warden.do("end_scene", scene=fight.board.scene.id)
    assert [call.who for call in fight.board.all(Call)] == [fight.alice.id]


def test_rolls_made_with_one_tap_are_undone_with_one(table):
    calls = call(table, "fear", table.alice, table.bob)
    table.warden.do("answer_call", calls=calls, roll=True)
    table.undo()
    assert [call.id for call in table.board.all(Call) if call.stat == "fear"] == calls


@pytest.mark.parametrize(("system", "title"), [("bx", "Paralysis save"), ("dolmenwood", "Hold save")])
@pytest.mark.parametrize(
    ("face", "result"), [(14, "12, needing 12 or more. Success"), (13, "11, needing 12 or more. Failure")]
)
def test_an_old_school_save_asks_for_its_number_once(make_table, system, title, face, result):
    table = make_table(system)
    alice = table.alice
    alice.do("real_dice", characters=alice.id, on=True)
    calls = call(table, "save_hold", alice, modifier=-2)
    hers = f"{calls[0]}/{alice.id}"
    assert f"What is Alice's {title}?" in alice.reads("calls")
    alice.do("answer_call", calls=calls, **{f"{hers}/save/20/0": face, f"{hers}/save_hold": 12})
    assert f"Alice, {title}: 1d20-2 ({face}) = {result}." in table.bob.reads("log")
    call(table, "save_hold", alice, modifier=-2)
    assert "Roll 1d20-2, needing 12 or more: 35%." in alice.reads("calls")


def test_a_foes_save_stays_with_the_warden(make_table):
    table = make_table("bx")
    table.warden.do("start_fight", name="Ogre", save_spell=17)
    table.warden.do("call", stat="save_spell", who=table.piece("Ogre").id)
    table.warden.do("answer_call", calls=table.board.all(Call)[0].id, roll=True)
    assert "needing 17" in table.warden.reads("log")
    assert "Ogre, Spells save: 1d20" in table.alice.reads("log")
    assert not any("needing 17" in seen for seen in table.everything_for(table.alice))


@pytest.mark.parametrize(
    ("given", "odds"),
    [
        ({"dice": "d6"}, "Roll 1d6."),
        ({"dice": "d6", "target": 5}, "needing 5 or more: 33%."),
        ({"dice": "d6", "target": 1}, "needing 1 or more: 100%."),
        ({"dice": "d6", "target": 2, "under": True, "edge": "+"}, "needing 2 or less: 56%."),
        ({"dice": "200d1000", "target": 9}, "needing 9 or more."),
    ],
)
def test_any_dice_can_be_called_for_with_their_odds(table, given, odds):
    calls = call(table, "other", table.alice, **given)
    assert odds in table.alice.reads("calls")
    table.alice.do("answer_call", calls=calls)
    assert ("needing" in table.bob.reads("latest")) == ("target" in given)
    assert table.piece("Alice").stress == 2


def test_a_call_that_cannot_be_rolled_is_refused_with_its_cause(table):
    assert "which dice" in table.warden.attempt("call", stat="other", who=table.alice.id)["dice"]
    assert "no such check" in table.warden.attempt("call", stat="save_doom", who=table.alice.id)["stat"]


def test_one_result_of_a_call_does_not_replace_another(table):
    alices, bobs = call(table, "body", table.alice, table.bob)
    table.alice.do("answer_call", calls=alices)
    table.bob.do("answer_call", calls=bobs)
    assert table.alice.reads("latest").count("Body save:") == 2
    table.warden.do("stress", who=table.bob.id, by=1)
    assert "Body save" not in table.alice.reads("latest")


def test_damage_by_hand_can_be_dice_which_an_undo_keeps(table):
    both = [table.alice.id, table.bob.id]
    lost = []
    for _ in range(3):
        table.warden.do("hurt", who=both, amount="1d10 + 1")
        lost += [table.piece(name).health_lost for name in ("Alice", "Bob")]
        table.undo()
    assert len(set(lost)) == 1
    assert f"Alice and Bob: 1d10+1 ({lost[0] - 1}) = {lost[0]} damage." in table.bob.reads("log")
    assert "other button" in table.warden.attempt("hurt", who=both, amount="-3")["amount"]


def test_dice_that_come_to_less_than_nothing_do_no_damage_and_say_so(table):
    table.warden.do("hurt", who=table.alice.id, amount="1d1-5")
    assert table.piece("Alice").health_lost == 0
    assert "Alice: 1d1-5 (1) = -4, so 0 damage." in table.bob.reads("log")


def test_skills_of_one_bonus_are_one_choice(table):
    table.edit("Alice", skills=(Skill("Zero-G"), Skill("Firearms", 15), Skill("Athletics")))
    call(table, "speed", table.alice)
    assert "None Zero-G or Athletics +10 Firearms +15 Roll" in table.alice.reads("calls")
