import csv
import io
import zipfile

import openpyxl
import pytest

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.imports.creatures import for_play
from campaigns.imports.readers.entries import Entry, Game, Kind
from tests.imports.kit import INPUTS, only, part, read

ROSTER, LOOT = ((INPUTS / name).read_text("utf-8") for name in ("roster.csv", "loot.csv"))


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def saved(rows, mark=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=mark, **options).writerows(rows)
    return file.getvalue()


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([int(cell) if str(cell).isdecimal() else cell or None for cell in row])
    book.save(file)
    return file.getvalue()


def test_roster():
    reading = read(ROSTER)
    want = {
        "name": "Zoë Thistledown",
        "kind": "character",
        "hp": 4,
        "ac": 12,
        "weapon": "Dagger",
        "damage": "1d4",
    }
    assert (len(reading["read"]), part(reading["read"][1], want), reading["warnings"]) == (3, want, [])


def test_loot():
    reading = read(LOOT)
    assert ([item["value"] for item in reading["read"]], reading["warnings"]) == ([120000, 1250, None], [])


WAYS = {
    "semicolons": lambda rows: saved(rows, ";"),
    "a sep line": lambda rows: "sep=;\n" + saved(rows, ";"),
    "pasted cells": lambda rows: saved(rows, "\t"),
    "pipes": lambda rows: saved(rows, "|"),
    "all quoted": lambda rows: saved(rows, quoting=csv.QUOTE_ALL),
    "old Mac line ends": lambda rows: saved(rows, lineterminator="\r"),
    "Excel's UTF-8": lambda rows: saved(rows).encode("utf-8-sig"),
    "Excel's Unicode text": lambda rows: saved(rows, "\t").encode("utf-16"),
    "UTF-16 with no mark": lambda rows: saved(rows).encode("utf-16-be"),
    "Windows": lambda rows: saved(rows).encode("cp1252"),
    "shouted headings": lambda rows: saved([[f" {cell.upper()} " for cell in rows[0]], *rows[1:]]),
    "a title": lambda rows: saved([["Our party, spring"], [], *rows]),
    "empty rows and columns": lambda rows: saved(
        [line for row in rows for line in (["", *row, ""], [""] * 9)]
    ),
    "the header again": lambda rows: saved([*rows[:2], rows[0], *rows[2:]]),
    "one to a column": lambda rows: saved(zip(*rows, strict=True)),
    "Markdown": lambda rows: "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * 4, *rows[1:]]),
    "in a code fence": lambda rows: f"```csv\n{saved(rows)}```",
    "scientific notation": lambda rows: saved([["1.00E+00" if c == "1" else c for c in row] for row in rows]),
    "xlsx": lambda rows: workbook([["Title"], [], *rows]),
}


@pytest.mark.parametrize("text", [ROSTER, LOOT], ids=["roster", "loot"])
@pytest.mark.parametrize("way", WAYS)
def test_however_it_is_saved_it_reads_the_same(text, way):
    assert read(WAYS[way](rows_of(text))) == read(text)


@pytest.mark.parametrize("encoding", ["mac-roman", "cp1252"])
def test_accents_tell_a_mac_file_from_a_windows_one(encoding):
    text = "Name,HP,Notes\nFrançoise,4,Née à Besançon\nRené,5,Élève à l’école du château\n"
    assert read(text.encode(encoding)) == read(text)


@pytest.mark.parametrize(
    ("heading", "cell", "value", "warns"),
    [
        ("Value", "12,5 gp", 1250, False),
        ("Value (gp)", "12,50", 1250, False),
        ("Value in sp", "1 200", 12000, False),
        ("Value", "12", 1200, True),
        ("Total", "30 gp", 1500, False),
        ("Value", "1.200 gp", "absent", True),
        ("Value", "-3 gp", "absent", True),
        ("Value", "?", None, False),
    ],
)
def test_values(heading, cell, value, warns):
    reading = read(f"Item;Qty;{heading}\nCup;2,0;{cell}")
    assert part(reading["read"][0], ["value", "quantity"]) == {"value": value, "quantity": 2}
    assert [warning.startswith("Cup, value:") for warning in reading["warnings"]] == [True] * warns


def test_a_bad_row_is_named_and_the_rest_are_read():
    reading = read('Name,HP,AC\nAnn,lots,12\n,4,13\n"Bo,5,14\nCy,3/6,15\nDi,4.5,16\nTotal,9,')
    assert [(entry["name"], entry.get("hp")) for entry in reading["read"] if "Bo" not in entry["name"]] == [
        ("Ann", None),
        ("Cy", 3),
        ("Di", None),
    ]
    assert [warning.split(":")[0] for warning in reading["warnings"]] == [
        "Row 3, name",
        "Row 7 is a total, so it is left out.",
        "Ann, hp",
        "Di, hp",
    ]


def test_an_unquoted_comma_is_noticed():
    assert "more than the header" in read("Item,Value,Quantity\nPearls,1,200 gp,1")["warnings"][-1]


@pytest.mark.parametrize(
    ("text", "field", "value", "warning"),
    [
        ("Monster,HD\nImp,01-Jan", "hd", "absent", "made a date"),
        ("Name,Class,HP\nAnn,Thief,2026-09-16 00:00:00", "hp", "absent", "made a date"),
        ("Name,Class,HP,HP\nAnn,Thief,5,11", "hp", 5, "second column"),
        ("Name,Attack bonus,THAC0\nAnn,+1,12", "bonus", 1, "disagree"),
        ("Item,GP,SP\nPurse,12,30", "value", 1200, "30 SP"),
        ("Item,Amount\nRuby,500 gp", "quantity", 500, "more than a number"),
        ("Item,Qty,Value,Total\nGem,3,15 gp,15 gp", "value", 1500, "does not make"),
    ],
)
def test_a_cell_that_may_mean_something_else_is_named(text, field, value, warning):
    reading = read(text)
    assert reading["read"][0].get(field, "absent") == value
    assert [warning in text for text in reading["warnings"]] == [True]


@pytest.mark.parametrize(("numbers", "counts"), [("123", [None] * 3), ("132", [1, 3, 2])])
def test_a_column_that_numbers_the_rows_counts_nothing(numbers, counts):
    reading = read("No.,Monster,HD\n" + "".join(f"{number},Imp,1\n" for number in numbers))
    assert [entry.get("count") for entry in reading["read"]] == counts


def test_one_heading_from_another_game_does_not_decide_the_game():
    entry = only("Name,Level,HP,AC,Fear\nAnn,1,8,15,spiders")
    assert (entry["game"], entry["ac"], entry["notes"]) == ("old-school", 15, "Fear: spiders")


def test_an_attack_column_beside_a_weapon_is_a_bonus():
    entry = only('Name,HP,Attack,Weapons\nAnn,8,+2,"Dagger, Club"')
    assert (entry["bonus"], [(attack["damage"], attack["instead"]) for attack in entry["attacks"]]) == (
        2,
        [("1d4", False), ("1d6", True)],
    )


def test_spells_are_a_save_only_beside_the_other_saves():
    assert only("Name,HP,Death,Spells\nAnn,8,12,16")["save_spell"] == 16
    assert only("Name,HP,Spells\nAnn,8,2")["notes"] == "Spells: 2"


def test_a_crew():
    crew = "Name,Class,Combat,Health,Wounds,Stress,Weapon,Damage,Skills,Patch\n"
    crew += "Rook,Marine,41,9/16,1/3,5,Rifle,3d10,Zero-G +15,Skull"
    want = {"game": "mothership", "combat": 41, "health": 9, "max_health": 16, "wounds": 1, "max_wounds": 3}
    want |= {"damage": "3d10", "skills": [{"name": "Zero-G", "bonus": 15}], "notes": "Patch: Skull"}
    assert part(only(crew), want) == want


def test_every_sheet_of_a_workbook_is_read():
    reading = read(workbook(rows_of(ROSTER), [["Musings"]], rows_of(LOOT)))
    assert [entry["kind"] for entry in reading["read"]] == ["character"] * 3 + ["item"] * 3
    assert "Sheet2" in reading["warnings"][0]


def test_a_formula_with_no_result_is_named():
    assert "Ann, hp: “=2*4”" in read(workbook([["Name", "HP"], ["Ann", "=2*4"]]))["warnings"][0]


def zipped(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr(name, data)
    return file.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"x" * (limits.UPLOAD_BYTES + 1), "at most 20 MB"),
        (lambda: zipped("xl/a.xml", b" " * (limits.UPLOAD_BYTES + 1)), "Unpacked"),
        (lambda: zipped("word/document.xml", b""), "not an xlsx"),
        (lambda: workbook(rows_of(LOOT))[:900], "damaged"),
        (lambda: b"Name,HP\n" + b"A,1\n" * 20_001, "20,000 rows"),
        (lambda: b"Name,HP\n", "no rows"),
        (lambda: b"Value,Holder\n5 gp,Ann", "headed Name or Item"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: bytes(range(256)), "not a text file"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(Refused, match=cause):
        read(make())


@pytest.mark.parametrize(
    ("printed", "played"),
    [
        ("TITHE BOARDER", "Tithe Boarder"),
        ("EYE OF THE MARSH", "Eye of the Marsh"),
        ("XR-7 DRONE", "XR-7 Drone"),
        ("AI", "AI"),
    ],
)
def test_a_foes_name_in_capitals_is_not_shouted_at_the_table(printed, played):
    assert for_play(Entry(kind=Kind.FOE, name=printed), Game.MOTHERSHIP).name == played
