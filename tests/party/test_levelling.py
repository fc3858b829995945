import pytest

from campaigns.journal.unfinished import left_open
from campaigns.party.rules.classes import AdventurerClasses
from campaigns.table.state import TableState
from tests.cast import text_of
from tests.site.test_waiting_tables import awaited


@pytest.fixture
def keep(make_table):
    return make_table("bx")


def still_open(table):
    return [thing.advice for thing in left_open(TableState(table.campaign.id))]


def grant(table, name, **data):
    character = table.piece(name)
    table.warden.do("level_up", who=character.id, level=character.level + 1, roll=True, by_class=True, **data)
    return table.piece(name)


def test_a_player_rolls_their_own_hit_points_once_and_the_warden_grants_them(keep):
    keep.edit("Alice", calling="Wizard", max_hp=3, constitution=13)
    roll = {"who": keep.alice.id, "level": 2}
    assert "not the XP" in keep.alice.attempt("roll_hit_points", **roll)[""]
    keep.warden.do("award_xp", amount=2500, who=keep.alice.id)
    assert "Roll hit points: d4+1" in keep.alice.reads("making")
    assert "only your own" in keep.bob.attempt("roll_hit_points", **roll)[""]
    assert list(keep.alice.attempt("roll_hit_points", face=5, **roll)) == ["face"]
    keep.alice.do("roll_hit_points", face=3, **roll)
    assert "already rolled" in keep.alice.attempt("roll_hit_points", **roll)[""]
    assert keep.piece("Alice").max_hp == 3
    assert (grant(keep, "Alice").max_hp, keep.piece("Alice").slots) == (7, (2,))
    assert "reaches level 2, with 4 more hp (a real d4 = 3, CON +1)" in keep.bob.reads("log")
    keep.undo()
    assert grant(keep, "Alice", hp=1).max_hp == 4


def test_undoing_a_level_is_no_second_roll(keep):
    keep.edit("Alice", calling="Fighter", max_hp=8)
    rolled = set()
    for _ in range(4):
        rolled.add(grant(keep, "Alice").max_hp)
        keep.undo()
    assert len(rolled) == 1 and 8 < rolled.pop() <= 16


def test_the_released_command_moves_nothing_but_the_level(wood):
    wood.edit("Alice", calling="Fighter", level=2, max_hp=8)
    wood.warden.do("level_up", who=wood.alice.id, level=3)
    alice = wood.piece("Alice")
    assert (alice.level, alice.max_hp, alice.bonus, alice.save_doom) == (3, 8, 0, None)


def test_what_a_class_lacks_is_asked_for_once(keep):
    skills = AdventurerClasses(keep.board).find("Thief").at(3).rolls
    for name in ("Alice", "Bob"):
        keep.edit(name, calling="thief", level=3, rolls=skills)
    asked = keep.warden.dialog("level", keep.alice.id)
    assert 'name="saves"' in asked and 'name="skill-Climb"' in asked and 'name="slots"' not in asked
    assert list(keep.warden.attempt("level_up", who=keep.alice.id, level=4, saves="1 2")) == ["saves"]
    grant(keep, "Alice", attack="+2", saves="12,13,11,14,13", next_level="9,600", **{"skill-Climb": "90"})
    assert 'name="saves"' not in keep.warden.dialog("level", keep.bob.id)
    bob = grant(keep, "Bob")
    assert (bob.bonus, bob.save_hold, bob.rolls[0].target, bob.rolls[1].target) == (2, 11, 90, 20)
    assert "9,600" in keep.warden.dialog("party")


def test_an_unknown_class_says_so_until_it_is_taught(keep):
    keep.edit("Alice", calling="Witch", max_hp=4)
    assert "“Witch” is not a class that this table knows" in keep.alice.reads("sheet")
    assert 4 < grant(keep, "Alice", die="d4", slots="2").max_hp <= 8
    assert "not a class" not in keep.alice.reads("sheet")
    assert "Witch" not in [calling.name for calling in AdventurerClasses(keep.board).offered()]


@pytest.mark.parametrize(("game", "advised"), [("bx", True), ("dolmenwood", False)])
def test_a_second_level_in_a_session_is_advised_against_in_bx_and_allowed(make_table, game, advised):
    table = make_table(game)
    assert "B/X allows one" not in text_of(table.warden.dialog("level", table.alice.id))
    grant(table, "Alice")
    assert ("B/X allows one" in text_of(table.warden.dialog("level", table.alice.id))) is advised
    assert grant(table, "Alice").level == 3


def test_ac_follows_a_change_of_dex_but_not_the_first(keep):
    keep.edit("Alice", ac=13)
    for dexterity, ac in ((13, 13), (18, 15)):
        keep.alice.do(
            "edit_sheet", who=keep.alice.id, name="Alice", dexterity=dexterity, **{"initial-name": "Alice"}
        )
        assert keep.piece("Alice").ac == ac


def test_a_player_who_has_rolled_waits_on_the_home_page_and_at_the_sessions_end(keep):
    keep.edit("Alice", calling="Thief", max_hp=3, xp=1200)
    assert awaited(keep) == ""
    keep.alice.do("roll_hit_points", who=keep.alice.id, level=2)
    assert awaited(keep) == "Grant Alice level 2."
    assert "Alice's level 2 is not yet granted" in still_open(keep)[0]
    grant(keep, "Alice")
    assert (awaited(keep), still_open(keep)) == ("", [])
