import pytest


def wanted(table):
    return [die.key for closing in table.current_stage.record.pending for die in closing.wanted]


@pytest.fixture
def rolling(fight):
    for player, weapon in ((fight.alice, "Carbine"), (fight.bob, "Rivet gun")):
        player.do("real_dice", characters=player.id, on=True)
        player.seal(action=f"attack:{weapon}", target=fight.hunter)
    fight.advance()
    fight.attack = f"{fight.alice.id}/attack/100/0"
    return fight


def test_independent_dice_are_asked_together_and_damage_only_after_a_hit(rolling):
    alice, bob = rolling.alice, rolling.bob
    assert wanted(rolling) == [rolling.attack, f"{bob.id}/attack/100/0"]
    assert "Waiting for dice from Alice and Bob" in rolling.screen.reads("revealed")
    assert "Bob" not in alice.reads("wanted")
    alice.do("faces", stage=rolling.token, **{rolling.attack: "00"})
    bob.do("faces", stage=rolling.token, **{f"{bob.id}/attack/100/0": " 85 "})
    assert wanted(rolling) == [f"{alice.id}/damage/10/0", f"{alice.id}/damage/10/1"]
    alice.do("faces", stage=rolling.token, **dict(zip(wanted(rolling), ("0", "4"), strict=True)))
    assert "00 against 40. Critical success" in bob.reads("revealed")
    assert "2d10 (10, 4) = 14" in bob.reads("revealed")


@pytest.mark.parametrize("typed", ["100", "-1", "4.5", "x", "²"])
def test_an_impossible_face_is_refused(rolling, typed):
    errors = rolling.alice.attempt("faces", stage=rolling.token, **{rolling.attack: typed})
    assert "00 to 99" in errors[rolling.attack]


def test_nobody_gives_anothers_face(rolling):
    assert rolling.bob.attempt("faces", stage=rolling.token, **{rolling.attack: "99"})
    assert rolling.attack in wanted(rolling)


def test_one_press_rolls_for_whoever_is_left(rolling):
    rolling.rig(rolling.alice.id, "attack", 100, 5)
    rolling.warden.do("faces", stage=rolling.token, roll=True)
    assert rolling.current_stage.stage.key == "done"


def test_a_missing_number_is_asked_for_once_and_remembered(make_table):
    table = make_table()
    table.warden.do("start_fight", name="Rat", count=3)
    table.advance()
    rats = [table.piece(f"Rat {number}").id for number in (1, 2, 3)]
    table.warden.seal(rats, action="attack:Attack", target=table.bob.id)
    table.advance()
    table.alice.seal(action="attack:Attack", target=rats[0])
    for rat in rats:
        table.rig(rat, "attack", 100, 10 if rat == rats[0] else 80)
    table.rig(rats[0], "damage", 10, 4)
    table.advance()
    assert "What is Alice's Combat?" in table.alice.reads("wanted")
    assert "Rat" not in table.alice.reads("wanted")
    assert table.alice.attempt("faces", stage=table.token, **{f"{table.alice.id}/combat": "lots"})
    table.alice.do("faces", stage=table.token, **{f"{table.alice.id}/combat": "41"})
    table.warden.do("faces", stage=table.token, **{f"{rats[0]}/combat": "33"})
    table.bob.do("faces", stage=table.token, **{f"{table.bob.id}/max_health": "12"})
    assert (table.piece("Alice").combat, table.piece("Rat 3").combat, table.piece("Bob").health) == (
        41,
        33,
        8,
    )
    assert "33" not in table.bob.reads("log")
    table.undo()
    assert (table.piece("Alice").combat, table.piece("Bob").health) == (41, 12)


@pytest.mark.parametrize(
    "who, command", [("alice", "correct_faces"), ("warden", "correct_faces"), ("warden", "amend")]
)
def test_a_mis_tapped_die_is_corrected_while_the_round_waits(rolling, who, command):
    rolling.alice.do("faces", stage=rolling.token, **{rolling.attack: "17"})
    assert 'value="17"' in rolling.alice.panels()["wanted"]
    getattr(rolling, who).do(command, stage=rolling.token, **{rolling.attack: "71"})
    assert "17 becomes 71" in rolling.warden.reads("log")
    rolling.bob.do("faces", stage=rolling.token, **{f"{rolling.bob.id}/attack/100/0": "85"})
    assert "71 against 40" in rolling.screen.reads("revealed")
    assert (
        "Too late" in rolling.alice.attempt("correct_faces", stage=rolling.token, **{rolling.attack: 1})[""]
    )


def test_a_hit_that_was_a_miss_is_corrected_when_its_damage_is_asked_for(rolling):
    rolling.bob.do("faces", stage=rolling.token, **{f"{rolling.bob.id}/attack/100/0": "85"})
    rolling.alice.do("faces", stage=rolling.token, **{rolling.attack: "17"})
    assert (
        "00 to 99"
        in rolling.alice.attempt("correct_faces", stage=rolling.token, **{rolling.attack: "x"})[
            rolling.attack
        ]
    )
    rolling.alice.do("correct_faces", stage=rolling.token, **{rolling.attack: "71"})
    assert wanted(rolling) == []
    assert "A real die is corrected (Alice, attack)." in rolling.bob.reads("log")


def test_a_player_corrects_neither_anothers_die_nor_one_that_the_app_rolled(rolling):
    rolling.alice.do("faces", stage=rolling.token, roll=True)
    face = rolling.current_stage.record.faces[rolling.attack]
    assert rolling.alice.attempt("correct_faces", stage=rolling.token, **{rolling.attack: (face + 1) % 100})
    bobs = f"{rolling.bob.id}/attack/100/0"
    rolling.bob.do("faces", stage=rolling.token, **{bobs: "12"})
    assert rolling.alice.attempt("correct_faces", stage=rolling.token, **{bobs: 99})
    assert (rolling.current_stage.record.faces[rolling.attack], rolling.current_stage.record.faces[bobs]) == (
        face,
        12,
    )
