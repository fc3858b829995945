import re
import tomllib
from pathlib import Path

import pytest

from campaigns.engine.refusal import Refused
from campaigns.imports.readers.damage import dice_in
from campaigns.imports.readers.entries import Context, Kind
from campaigns.imports.readers.reading import read_text
from tests.imports.kit import INPUTS, only, part, read

LINES = tomllib.loads((INPUTS / "stat-lines.toml").read_text("utf-8"))["cases"]
CASES = tomllib.loads(Path(__file__).with_name("stat_blocks.toml").read_text("utf-8"))["cases"]


def doubted(reading):
    return sorted({re.search(r", (\w+): ", warning)[1] for warning in reading["warnings"]})


@pytest.mark.parametrize("case", LINES, ids=lambda case: case["text"][:12])
def test_stat_lines(case):
    reading = read(case["text"])
    assert [part(entry, case["want"]) for entry in reading["read"]] == [case["want"]]
    assert doubted(reading) == ([case["warns"]] if "warns" in case else [])


def test_stat_lines_read_the_same_together_as_apart():
    together = read("\n".join(case["text"] for case in LINES))["read"]
    assert together == [only(case["text"]) for case in LINES]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_ways_of_typing(case):
    reading = read(case["text"], descending=case.get("descending", False))
    assert len(reading["read"]) == len(case["want"])
    assert list(map(part, reading["read"], case["want"])) == case["want"]
    assert doubted(reading) == case.get("warns", [])


@pytest.mark.parametrize(
    ("ac", "descending", "ascending", "said"),
    [
        (6, False, 6, "ascending"),
        (6, True, 13, "descending"),
        (15, True, 15, "ascending"),
        (-2, False, 21, "descending"),
    ],
)
def test_a_lone_ac_follows_the_setting_where_it_can_and_says_so(ac, descending, ascending, said):
    reading = read(f"Rat: AC {ac}, HD 1", descending=descending)
    assert reading["read"][0]["ac"] == ascending
    assert f"read as {said}" in reading["warnings"][0]


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("1-6", "1d6"),
        ("2-8", "2d4"),
        ("2-7", "1d6+1"),
        ("3-18", "3d6"),
        ("5-8", "1d4+4"),
        ("1-6+1", "1d6+1"),
        ("d8", "1d8"),
        ("2D6 + 2", "2d6+2"),
        ("1d6 + 1d4 turns asleep", "1d6"),
        ("1d10 × 2", "1d10×2"),
        ("1 + poison", "1"),
        ("paralysis for 2d4 turns", ""),
        ("by weapon", ""),
    ],
)
def test_damage_in_plain_form(text, dice):
    assert dice_in(text) == dice


def test_what_is_not_understood_is_kept_as_notes():
    notes = only("Asp: AC 6 [13], HD 1, Att 1 × bite (1d3 + poison), MV 90’, ML 7\nSleeps by day.")["notes"]
    assert notes == "Att: 1 × bite (1d3 + poison)\nMV: 90’\nSleeps by day."


@pytest.mark.parametrize("text", ["A level 2 dungeon with 3 rooms. I 5 times said so.", "Ann\nBo", "", " \n"])
def test_prose_alone_is_refused(text):
    with pytest.raises(Refused):
        read(text)


def test_names_are_enough_when_it_is_known_what_they_name():
    assert [entry["name"] for entry in read("Ann\n- Bo", expected=Kind.CHARACTER)["read"]] == ["Ann", "Bo"]


def test_treasure_one_item_to_a_line():
    reading = read("3 silver cups, 15 gp each\nLocked box\nRing, 5 zp")
    assert [(entry["name"], entry["value"]) for entry in reading["read"]] == [
        ("silver cups", 1500),
        ("Locked box", None),
    ]
    assert "Line 3" in reading["warnings"][0]


def test_a_creature_pasted_among_ships_is_still_a_creature():
    text = "Tug: Speed 30, Combat 20\n\nMarine [C:45 Rifle 2d10 DMG I:30 W:2(10)]"
    entries = read_text(text, Context(expected=Kind.SHIP)).entries
    assert [entry.kind for entry in entries] == [Kind.SHIP, Kind.FOE]
