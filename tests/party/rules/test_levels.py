import pytest
from msgspec.structs import replace

from campaigns.engine.dice import ScriptedDice
from campaigns.engine.pieces import Board
from campaigns.games.old_school.advancing import advanced
from campaigns.games.old_school.adventurers import SAVES, Adventurer
from campaigns.games.old_school.classes import Level
from campaigns.party.rules import levels, souls, xp
from campaigns.party.rules.classes import AdventurerClasses, ClassBook
from tests.party.rules.cast import heard, hero


def classes(game="bx"):
    return AdventurerClasses(Board(), game)


def risen(character, game):
    calling = classes(game).of(character)
    outcome = levels.level_up(Board([character]), character.id, None, calling=calling, game=game)
    return outcome.board.get(character.id, Adventurer)


@pytest.mark.parametrize("game", ["bx", "dolmenwood"])
@pytest.mark.parametrize(
    ("calling", "needed"),
    [
        *((name, 2500) for name in ("Wizard", "mage", "Magic-user", "magic user", "Magician", "Elf wizard")),
        *(("Dwarf", 2200), ("ELF", 4000), ("Halfling", 2000), ("Knight", 2250), ("Thief (B/X)", 1200)),
        ("Witch", None),
    ],
)
def test_a_class_is_known_as_people_write_it(game, calling, needed):
    assert xp.threshold(hero("Wren", calling=calling), classes(game)) == needed


@pytest.mark.parametrize(
    ("game", "sheet", "gets"),
    [
        *(
            ("bx", {"calling": "Fighter", "strength": score}, gets)
            for score, gets in (
                (5, 80),
                (6, 90),
                (8, 90),
                (9, 100),
                (12, 100),
                (13, 105),
                (15, 105),
                (16, 110),
            )
        ),
        ("bx", {"calling": "Elf", "intelligence": 18, "strength": 5}, 100),
        ("bx", {"calling": "Elf", "intelligence": 13, "strength": 16}, 105),
        ("bx", {"calling": "Elf", "intelligence": 16, "strength": 13}, 110),
        ("bx", {"calling": "Halfling", "dexterity": 5, "strength": 13}, 105),
        ("bx", {"calling": "Halfling", "dexterity": 13, "strength": 13}, 110),
        ("bx", {"calling": "Fighter", "kindred": "Human", "strength": 10}, 100),
        ("dolmenwood", {"calling": "Knight", "charisma": 17, "strength": 8}, 90),
        ("dolmenwood", {"calling": "Knight", "kindred": "human", "charisma": 17, "strength": 13}, 115),
        ("dolmenwood", {"calling": "Knight", "kindred": "human"}, 100),
    ],
)
def test_xp_follows_the_prime_abilities(game, sheet, gets):
    board = xp.award(Board([hero("Wren", **sheet)]), 100, "", game=game).board
    assert board.get("wren", Adventurer).xp == gets


def test_the_sum_shows_the_bonus_and_a_table_can_do_without_it():
    board = Board([hero("Wren", calling="Thief", kindred="Human", dexterity=13), hero("Odo")])
    outcome = xp.award(board, 500, "", game="dolmenwood")
    assert heard(outcome) == ["500 XP: 250 each to Wren and Odo. Wren: 250 +5% (DEX 13) +10% (human) = 287."]
    assert outcome.events[0].data["shares"] == {"Wren": 287, "Odo": 250}
    plain = xp.award(board.put(ClassBook(prime_xp=False)), 500, "", game="dolmenwood")
    assert plain.board.get("wren", Adventurer).xp == 250


def test_a_class_that_names_a_kindred_gives_its_nature():
    assert souls.record_of(Board(), hero("Wren", calling="Elf")).nature == "fairy"
    assert souls.record_of(Board(), hero("Wren", calling="Elf", kindred="Human")).nature == "mortal"


def test_a_number_that_was_typed_over_keeps_its_distance():
    saves = dict(zip(SAVES, (10, 13, None, 15, 16), strict=True))
    after = risen(hero("Odo", calling="Fighter", level=2, bonus=3, **saves), "dolmenwood")
    assert (after.level, after.hd, after.bonus) == (3, 3, 4)
    assert [getattr(after, field) for field in SAVES] == [9, 12, 13, 14, 15]
    assert risen(hero("Ash", calling="Wizard", level=2, slots=(3,)), "bx").slots == (3, 1)
    assert risen(hero("Ash", calling="Wizard"), "bx").slots == (2,)


def test_a_thiefs_skills_move_but_one_taken_off_the_sheet_stays_off():
    climb, traps, *_ = classes().find("Thief").at(1).rolls
    after = risen(hero("Wren", calling="Thief", rolls=(climb, replace(traps, target=30))), "bx")
    assert [(roll.name, roll.target) for roll in after.rolls] == [("Climb", 88), ("Traps", 35)]


def test_after_a_row_that_is_not_known_nothing_is_counted_twice_or_made_worse():
    after = advanced(hero("Odo", bonus=2, save_doom=5), Level(4), Level(5, attack=2, saves=(10,) * 5))
    assert (after.bonus, after.save_doom, after.save_ray) == (2, 5, 10)


def test_a_level_gives_at_least_one_hit_point():
    gain = levels.hit_points(hero("Wren", constitution=3), 4, ScriptedDice({"wren hit points 2": 2}))
    assert gain == levels.Gain(1, "1d4 = 2, CON -3, at least 1")
