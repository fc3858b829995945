import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.mothership import class_lines
from campaigns.games.mothership.classes import CLASSES
from campaigns.games.old_school import class_tables
from campaigns.games.old_school.classes import Level, shipped

RULES = (Path(__file__).parents[2] / "docs/rules/characters.md").read_text("utf-8")
WITCH = (
    Level(1, 0, None, 0, (13, 14, 13, 16, 15), (1,)),
    Level(2, 2000, None, 2, (11, 12, 11, 14, 12), (2, 1)),
)


def printed(title):
    return re.search(rf"^\| {title} \| (Prime|Adjustments).*?\n\n", RULES, re.DOTALL | re.MULTILINE)[0]


@pytest.mark.parametrize(
    "text",
    [
        "Level XP HD THAC0 D W P B S 1 2\n1 0 1d4 19 [0] 13 14 13 16 15 1 –\n"
        "2 2,000 2d4 17 [+2] 11 12 11 14 12 2 1",
        "Level\tXP\tHit Points\tAttack\tDoom\tRay\tHold\tBlast\tSpell\r\n"
        "1\t0\t1d4\t+0\t13\t14\t13\t16\t15\r\n"
        "2\t2 000\t+1d4\t+2\t11\t12\t11\t14\t12\r\n\r\nLevel Rank 1 Rank 2\n1 1 -\n2 2 1",
        'level,xp,hd,thac0,saves,spells\n1st,0,d4,19,13/14/13/16/15,1\n2nd,"2,000",2d4,17,11 12 11 14 12,2/1',
        "| **Level** | XP | HD | Attack bonus | Death | Wands | Paralysis | Breath | Spells | 1 | 2 |\n"
        "|--|--|\n"
        "| 1 | 0 | 1d4 | 0 | 13 | 14 | 13 | 16 | 15 | 1 | |\n"
        "| 2 | 2000 | 2d4 | 2 | 11 | 12 | 11 | 14 | 12 | 2 | 1 |",
    ],
)
def test_a_table_reads_the_same_however_it_was_copied(text):
    assert class_tables.read_levels(text) == class_tables.ReadTable(WITCH, 4)


def test_fixed_hit_points_are_found_and_what_is_left_out_is_named():
    table = class_tables.read_levels(
        "Saving Throws\nLevel Title HD\n9 A 9d8\n10 B 9d8+2*\n11 C 9d8+4*\n12 D +3"
    )
    assert [row.fixed_hp for row in table.levels] == [None, 2, 2, 3]
    assert table.left_out == ("Saving Throws", "Title")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1 0 1d4", "row of headings"),
        ("Level XP Saves\n1 0 12 13", "4 cells under 3 headings"),
        ("Level | Saves\n2 | 12 13", "Level 2: Give all five saves"),
        ("Level | XP\n2 | lots", "Level 2: XP is a whole number"),
        ("Level XP\n2 5\n2 6", "Level 2 is there twice"),
        ("Level XP\n100 5", "from 1 to 99"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refused, match=cause):
        class_tables.read_levels(text)


def test_a_bare_chance_is_read_like_the_first_of_its_column():
    table = class_tables.read_skills("Level CS HN Stealth\n1 87 1–2 5\n2 5 1–3 4")
    assert table.levels[1].rolls == (
        OwnRoll("CS", "1d100", 5, under=True),
        OwnRoll("HN", "1d6", 3, under=True),
        OwnRoll("Stealth", "1d6", 4),
    )


@pytest.mark.parametrize(
    "calling", [calling for _, calling in shipped("bx")], ids=lambda calling: calling.name
)
def test_a_class_reads_back_as_it_is_written(calling):
    assert class_tables.read_levels(class_tables.write_levels(calling)).levels == tuple(
        replace(row, rolls=()) for row in calling.levels
    )
    skills = class_tables.read_skills(class_tables.write_skills(calling)).levels
    assert [row.rolls for row in skills] == [row.rolls for row in calling.levels if row.rolls]


@pytest.mark.parametrize(("game", "title"), [("bx", "B/X"), ("dolmenwood", "Dolmenwood")])
def test_the_rule_page_has_the_numbers_that_are_shipped(game, title):
    own = {calling.name: calling for of, calling in shipped(game) if of == game}
    assert class_tables.read_classes(printed(title), own.get) == list(own.values())
    pasted = class_tables.read_classes(printed(title), lambda name: None)
    assert [(new.die, new.at(2).saves, new.at(4).xp) for new in pasted] == [
        (old.die, old.at(2).saves, old.at(4).xp) for old in own.values()
    ]


def test_motherships_classes_read_from_the_rule_page_and_from_their_own_lines():
    pasted = class_lines.read_classes(printed("Mothership"), lambda name: None)
    assert pasted == [replace(calling, kit=()) for calling in CLASSES]
    for calling in CLASSES:
        assert (
            replace(calling, **class_lines.read_adjustments(class_lines.write_adjustments(calling)))
            == calling
        )
        assert class_lines.read_picks(class_lines.write_picks(calling.picks)) == calling.picks


def test_a_books_wording_is_read():
    assert class_lines.read_adjustments("+10 COMBAT\n+10 Body Save; -10 to 1 stat") == {
        "adjustments": {"combat": 10, "body": 10},
        "one_stat": -10,
    }
    assert class_lines.read_picks("One Expert Skill OR 2 Trained Skills") == ((0, 1, 0), (2, 0, 0))
    with pytest.raises(Refused, match="names no stat"):
        class_lines.read_adjustments("Luck +5")
