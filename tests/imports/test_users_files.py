"""Files in the shapes that users bring, each with the values that it must give."""

import json
import tomllib

import pytest

from campaigns.engine.refusal import Refused
from tests.imports.kit import INPUTS, only, part, read

FOLDER = INPUTS / "misread"
CASES = tomllib.loads((FOLDER / "cases.toml").read_text("utf-8"))["files"]


def trimmed(found, wanted):
    """What was found, cut down to the keys that are wanted."""
    if isinstance(wanted, dict) and isinstance(found, dict):
        return {key: trimmed(found.get(key, "absent"), value) for key, value in wanted.items()}
    if isinstance(wanted, list) and isinstance(found, list) and len(found) == len(wanted):
        return list(map(trimmed, found, wanted))
    return found


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_users_file_gives_its_entries_and_no_others(case):
    entries = read((FOLDER / case["file"]).read_bytes())["read"]
    assert trimmed(entries, case["want"]) == case["want"]


def statblock(*lines):
    return "\n".join(["```statblock", "name: Bog Ape", "ac: 5(14)", "hit_dice: 4D8", *lines, "```"])


def attacks(entry):
    return [
        (attack["name"], attack["damage"], attack["count"], attack["instead"]) for attack in entry["attacks"]
    ]


@pytest.mark.parametrize(
    "text",
    [
        statblock("moral: 8"),
        "---\nname: Bog Ape\nac: 5 [14]\nhd: 4\nmorale: 8\n---\nIt wades.",
        "# Bog Ape\n> ```statblock\n> ac: 5 [14]\n> hit_dice: 4\n> moral: '8'\n> ```",
        "monsters:\n  bog_ape:\n    name: Bog Ape\n    stats: {aac: 14, hd: 4, ml: 8}",
        statblock("loot: [[Hoards#C|C]] + 50 gp", "morale: 8 # with a comment"),
        '{"name": "Bog Ape", "armorClass": "5 [14]", "hitDice": 4, "morale": 8}',
    ],
)
def test_keys_and_values_read_the_same_however_they_are_wrapped(text):
    want = {"name": "Bog Ape", "kind": "foe", "ac": 14, "hd": 4, "morale": 8}
    assert part(only(text), want) == want


def test_a_notes_actions_are_its_attacks():
    actions = [("2x fist", "D20 to hit, 2 (1d4)"), ("Bite", "Melee: 2d8 damage"), ("or Rock", "'1d6 + -1'")]
    lines = (f"  - name: {name}\n    desc: {text}" for name, text in actions)
    assert attacks(only(statblock("actions:", *lines))) == [
        ("Fist", "1d4", 2, False),
        ("Bite", "2d8", 1, False),
        ("Rock", "1d6-1", 1, True),
    ]


@pytest.mark.parametrize("actions", ["\t- name: Bite\n    desc: 2d8 damage", "  - Bite (2d8)"])
def test_actions_may_be_indented_with_a_tab_or_be_plain_lines(actions):
    entry = only(f"name: Ape\nac: 5 [14]\nhit_dice: 4\nactions:\n{actions}")
    assert attacks(entry) == [("Bite", "2d8", 1, False)]


@pytest.mark.parametrize("name", ["Биму Лареро", "便村脚篮", "Łódź", "Loge ✅"])
def test_short_utf8_is_never_taken_for_windows_text(name):
    assert only(f"Item,Value,Quantity,Holder\n{name},5 gp,1,Bo")["name"] == name


@pytest.mark.parametrize(
    ("line", "warning"), [("hp: 3", "too few for 4 Hit Dice"), ("hit_dice: D48", "48 sides")]
)
def test_an_unlikely_number_in_a_note_is_named(line, warning):
    (said,) = read(statblock(line))["warnings"]
    assert warning in said


def test_a_statblock_with_no_stats_is_named_and_the_rest_is_read():
    reading = read("```statblock\nmonster: Troll\n```\n" + statblock())
    assert [entry["name"] for entry in reading["read"]] == ["Bog Ape"]
    assert "“monster: Troll” holds too few stats" in reading["warnings"][0]


@pytest.mark.parametrize(
    "lines",
    [
        ["deep: " + "[" * 50 + "]" * 50],
        ["a0: &a0 [x, x]", *(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]" for n in range(15))],
    ],
    ids=["nested", "aliases"],
)
def test_yaml_without_bounds_is_refused(lines):
    with pytest.raises(Refused, match="nested more than 20"):
        read(statblock(*lines))


def test_a_companion_apps_armour_and_weapons_are_those_equipped():
    suits = [{"name": "Plate", "armorPoints": 7, "damageReduction": 3}, {"armorPoints": 3, "equipped": False}]
    weapons = [{"name": "Knife", "damageString": "1d5"}, {"name": "Gun", "damage": "3d10", "equipped": True}]
    sheet = {"name": "Bo", "combat": 45, "stress": 6, "armor": suits, "weapons": weapons}
    want = {"kind": "character", "armor": 7, "reduction": 3, "damage": "3d10"}
    assert part(only(json.dumps(sheet)), want) == want


@pytest.mark.parametrize(
    "remark",
    [
        "For every eight there is a leader with 2 Hit Dice, Armor Class 16 and Morale 9.",
        "Cubs have Armor Class 11 and Hit Dice 1/2, and Morale 5.",
        "A den has guards of 2 Hit Dice and Armor Class 16, whose Morale is 9.",
    ],
)
def test_a_remark_with_numbers_is_kept_in_the_notes(remark):
    entry = only(f"Gnome\nArmor Class: 15\nHit Dice: 1\nMorale: 8\n\n{remark}")
    assert (entry["ac"], entry["morale"], entry["notes"]) == (15, 8, remark)


@pytest.mark.parametrize(
    "text",
    [
        "- '6 Toads (AC 7 [12], HD 2) croak.'",
        "1. “Six Toads (AC 7 [12], HD 2) croak.”",
        '["6 Toads (AC 7 [12], HD 2)"]',
        "6 Toads have AC 7 [12], HD 2, ML 6",
    ],
)
def test_a_count_is_found_before_the_name(text):
    assert part(only(text), ["name", "count"]) == {"name": "Toads", "count": 6}


@pytest.mark.parametrize(
    "row", ["{}: {}", "Creature,Stats\n{},{}", "| Name | Stats |\n|---|---|\n| {} | {} |"]
)
def test_a_stat_line_may_open_with_an_attack_or_a_ships_class(row):
    choir = only(row.format("Choir", "Wail 4d10 DMG; I:55 W:2(30)"))
    mule = only(row.format("Mule", "J1C-I THR:20 BTL:5 SYS:10 HULL:1"))
    assert (choir["name"], choir["damage"]) == ("Choir", "4d10")
    assert [mule[key] for key in ("name", "kind", "speed", "combat", "hull")] == ["Mule", "ship", 20, 5, 1]


@pytest.mark.parametrize("dice", ["1d4 + -1", "1d4+(-1)", "1d4 + −1", "1d4−1", "1d4 - +1"])
def test_two_signs_are_one(dice):
    entry = only(f"Géant: AC 7 [12], HD 1, Att 1 × dart ({dice}), ML 6")
    assert (entry["name"], attacks(entry)) == ("Géant", [("Dart", "1d4-1", 1, False)])


def test_a_number_under_attacks_beside_a_foes_dice_is_a_count():
    entry = only("Monster,AC,HD,Attacks,Damage\nBear,13,4,2,1d6")
    assert (entry.get("bonus"), entry["attacks"][0]["count"]) == (None, 2)
