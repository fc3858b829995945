"""Scores, gear, spells, shots and lasting harm reach the sheet's own fields, and not its notes."""

import json

import pytest
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.notation import Edge
from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Effect, Item, OwnRoll, Span
from campaigns.games.armour import typed_over
from campaigns.games.mothership.spacers import Spacer, Weapon, WoundType
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.spells import Spell
from campaigns.imports.creatures import creature
from campaigns.imports.readers import character_file
from campaigns.imports.readers.corrections import corrected, fields_of, write_cell
from campaigns.imports.readers.entries import Context
from campaigns.imports.readers.reading import read_file
from combat.mothership.forms import SpacerForm
from combat.old_school.forms import AdventurerForm
from tests.imports.kit import INPUTS, only, read
from tests.imports.test_foundry import actor, dolmenwood, item

RIFLE = Weapon("Pulse rifle", "3d10", shots=5, wound=WoundType.GUNSHOT)
SHEETS = [
    Spacer(
        id="",
        name="Rook",
        armor=3,
        stress=4,
        minimum_stress=3,
        bleeding=2,
        trauma="Whenever I panic, everyone near me makes a Fear save, and I say so at some length to them.",
        weapons=(replace(RIFLE, spent=2), Weapon("Grenade", "3d10", wound_edge=Edge.ADVANTAGE, targets=4)),
        items=(Item("Vaccsuit", armour=3, worn=True), Item("Stimpak", 2, uses=3, used=1)),
        conditions=("Dazed",),
        effects=(Effect("Dazed", Edge.DISADVANTAGE, ("attack",), Span.DAYS, 3),),
    ),
    Adventurer(
        id="",
        name="Zoë",
        strength=7,
        intelligence=16,
        spells=(Spell("Sleep", effect="2d8 HD fall asleep"), Spell("Mend", 2, healing="1d6+1")),
        slots=(2, 1),
        rolls=(OwnRoll("Climb", "1d100", 87, under=True),),
        items=(Item("Torch", 5, uses=6, used=2, light=True, lit=True),),
    ),
]


def entry_of(source):
    (entry,) = read_file(source.encode() if isinstance(source, str) else source, Context()).entries
    return entry


def sheet_of(source):
    entry = entry_of(source)
    return creature(entry, entry.game)


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_character_file_carries_them(sheet):
    assert sheet_of(character_file.write(sheet, with_secret=True)) == sheet


@pytest.mark.parametrize("end", ["min_value", "max_value"])
@pytest.mark.parametrize(("form", "kind"), [(AdventurerForm, Adventurer), (SpacerForm, Spacer)])
def test_a_character_file_carries_any_number_that_the_sheet_takes(form, kind, end):
    for name, field in form.base_fields.items():
        if name in kind.__struct_fields__ and (number := getattr(field, end, None)):
            sheet = kind(id="", name="Rook", **{"max_wounds": 99} if kind is Spacer else {})
            file = character_file.write(replace(sheet, **{name: number}), with_secret=True)
            assert getattr(sheet_of(file), name) == number, name


def test_a_character_file_carries_the_longest_lines_that_the_sheet_takes():
    fields = SpacerForm.base_fields
    skills = fields["skills"].clean("s" * (limits.SHEET_LINE - 4) + " +10")
    conditions = fields["conditions"].clean("c" * limits.SHEET_LINE)
    sheet = Spacer(id="", name="Rook", skills=skills, conditions=conditions)
    assert sheet_of(character_file.write(sheet, with_secret=True)) == sheet


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_each_cell_of_the_preview_reads_back_as_it_was(sheet):
    entry = entry_of(character_file.write(sheet, with_secret=True))
    for field in fields_of(entry.kind, entry.game):
        again = corrected(entry, field, write_cell(entry, field, Context()), Context())
        assert creature(again, entry.game) == sheet, field


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"items": [{"name": "Rope"}, {"name": "Rope"}]}, "a name twice"),
        ({"items": [{"name": "Rope", "uses": 2, "used": 3}]}, "uses left"),
        ({"spells": [{"name": "Zap", "save": "name"}]}, "unknown `save`"),
        ({"spells": [{"name": "Zap", "healing": "9999d6"}]}, "200 dice"),
        ({"rolls": [{"name": "Climb", "dice": ""}]}, "no dice"),
        ({"weapons": [{"name": "Axe", "damage": ""}]}, "no dice"),
    ],
)
def test_a_character_file_that_could_not_be_played_is_refused(change, cause):
    file = {
        "format": "facedown-character",
        "version": 1,
        "sheet": {"kind": "adventurer", "name": "A"} | change,
    }
    with pytest.raises(Refused, match=cause):
        read(json.dumps(file))


def test_an_old_school_roster():
    sheet = sheet_of(
        "Name,Class,STR,INT,WIS,DEX,CON,CHA,Slots,Spells,Equipment\n"
        'Ann,Elf,9,16 (+2),10,13,8,11,2/1,"Sleep, Magic missile (1d6+1 damage)",'
        '"Chain mail, shield, 3 torches"'
    )
    assert (sheet.strength, sheet.intelligence, sheet.charisma, sheet.slots) == (9, 16, 11, (2, 1))
    assert sheet.spells == (Spell("Sleep"), Spell("Magic missile", damage="1d6+1"))
    assert [(thing.name, thing.quantity) for thing in sheet.items] == [
        ("Chain mail", 1),
        ("Shield", 1),
        ("Torch", 3),
    ]
    assert (sheet.ac, bool(sheet.shield), sheet.notes) == (16, True, "")


def test_slots_that_a_spreadsheet_wrote_with_a_point():
    assert only("Name,Class,HP,Slots\nAnn,Elf,4,2.0")["slots"] == [2]


def test_a_typed_ac_stands_and_a_line_that_is_not_gear_is_kept_in_the_notes():
    text = 'Name,Class,AC,Gear\nAnn,Thief,13,"Plate mail\n12 gp\nRope"'
    sheet = sheet_of(text)
    assert (sheet.ac, [thing.name for thing in sheet.items]) == (13, ["Plate mail", "Rope"])
    assert sheet.notes == "Gear: 12 gp"
    assert "is money" in read(text)["warnings"][0]


def test_strength_that_may_be_counted_twice_is_named():
    assert (
        "STR adds +2 in melee" in read("Name,Class,HP,STR,Attack bonus\nAnn,Fighter,8,16,+2")["warnings"][0]
    )
    assert read("Name,Class,HP,STR,Attack bonus\nAnn,Fighter,8,16,0")["warnings"] == []


def test_a_foes_strength_and_a_hoard_headed_equipment_are_read_as_before():
    assert only("Monster,HD,AC,STR\nOgre,4,14,18")["notes"] == "STR: 18"
    assert only("Equipment,Value,Weight\nRope,1 gp,50")["kind"] == "item"


@pytest.mark.parametrize(
    ("headings", "cells"),
    [
        ("Weapon", '"Pulse rifle 3d10, 5 shots, gunshot"'),
        ("Weapon,Damage,Shots", "Pulse rifle,3d10 gunshot,5"),
    ],
)
def test_a_mothership_roster(headings, cells):
    sheet = sheet_of(
        f"Name,Combat,Stress,Min Stress,Bleeding,Trauma response,Loadout,{headings}\n"
        f'Bo,40,5,3,1,Freezes,"Vaccsuit AP 3, Stimpak x2",{cells}'
    )
    assert (sheet.minimum_stress, sheet.bleeding, sheet.trauma, sheet.armor) == (3, 1, "Freezes", 3)
    assert (sheet.weapons, sheet.items[1], sheet.notes) == ((RIFLE,), Item("Stimpak", 2), "")


def test_a_trauma_response_too_long_for_the_sheets_form_is_cut_and_kept_in_the_notes():
    entry = only("Name,Combat,Stress,Trauma\nBo,40,2," + "x" * 400)
    assert (entry["trauma"], entry["notes"]) == ("x" * 300, "Trauma: " + "x" * 400)


def test_a_wound_type_is_not_taken_from_the_next_attacks_name():
    weapons = only("Drake [C:65 Claws 2d10 DMG (gore [+]), Fire breath 3d10 DMG I:35 W:3(40)]")["weapons"]
    assert [(weapon["name"], weapon.get("wound", "")) for weapon in weapons] == [
        ("Claws", "gore"),
        ("Fire breath", ""),
    ]


def test_a_companion_apps_file():
    raw = json.loads((INPUTS / "misread" / "companion-app.json").read_text("utf-8"))
    raw["weapons"][0] |= {"shots": 6, "critical": "Blunt Force [+]"}
    raw["equipment"] = [{"name": "Flare", "quantity": 3}, {"name": "Scanner", "description": "Sees heat."}]
    sheet = sheet_of(json.dumps(raw))
    assert sheet.items == (Item("Flare", 3), Item("Scanner"), Item("Work suit", armour=3, worn=True))
    assert (sheet.weapons[0].shots, sheet.weapons[0].wound, sheet.minimum_stress) == (6, "blunt force", 2)
    assert "Scanner: Sees heat." in sheet.notes
    assert "Flare" not in sheet.notes


def test_a_foundry_spacer():
    rifle = item(
        "weapon", "Pulse rifle", damage="3d10", useAmmo=True, shots=5, curShots=3, woundEffect="Gunshot"
    )
    things = [rifle, item("armor", "Suit", armorPoints=7, equipped=True), item("item", "Flare", quantity=2)]
    sheet = sheet_of(actor("mothership", items=things, other__stressdesc={"value": "Freezes."}))
    assert sheet.weapons == (replace(RIFLE, spent=2),)
    assert sheet.items == (Item("Suit", armour=7, worn=True), Item("Flare", 2))
    assert (sheet.minimum_stress, sheet.trauma, sheet.notes) == (2, "Freezes.", "Ex-marine.")


def test_a_foundry_ose_character():
    things = [
        item("armor", "Leather", aac={"value": 12}, equipped=True, weight=200),
        item("item", "Torches", quantity={"value": 6}, weight=0.4),
        item("item", "Ruby", treasure=True),
        item("spell", "Sleep", lvl=1, roll="2d8", description="Affects that many Hit Dice."),
        item("spell", "Fire ball", lvl=3, roll="5d6", save="spell", description="Damage, or half on a save."),
        item("ability", "Open locks", roll="1d100", rollType="below", rollTarget=15),
    ]
    scores = {"str": {"value": 16}, "dex": {"value": 13}, "cha": {"value": 0}}
    slots = {"enabled": True, "1": {"max": 2}, "2": {"max": 0}, "3": {"max": 1}}
    source = actor("ose", type="character", items=things, scores=scores, spells=slots)
    sheet = sheet_of(source)
    assert (sheet.strength, sheet.charisma, sheet.ac, typed_over(sheet)) == (16, None, 13, False)
    assert sheet.items[1] == Item("Torch", 6, uses=6, light=True)
    assert sheet.spells == (Spell("Sleep"), Spell("Fire ball", 3, "5d6", save="save_spell", save_halves=True))
    assert (sheet.slots, sheet.rolls) == ((2, 0, 1), (OwnRoll("Open locks", "1d100", 15, under=True),))
    assert (sheet.notes, read(source)["warnings"]) == ("Hunts in fog.\nAlso: Ruby, Open locks", [])


def test_a_foundry_dolmenwood_adventurer():
    things = [
        item("Class", "Friar", spellProgression=[[1, 0, 0, 0, 0], [2, 0, 0, 0, 0]]),
        item("HolySpell", "Light", rank=1),
        item("Item", "Rope", weightCoins=100, quantity=2),
    ]
    sheet = sheet_of(
        dolmenwood(
            "Adventurer",
            things,
            abilities={"wisdom": {"score": 14}},
            adjustments={"abilities": {"wisdom": {"score": 1}}},
            skills={"listen": 5, "search": 6},
            extraSkills=[{"id": "pickLock", "target": 5}],
        )
    )
    assert (sheet.wisdom, sheet.spells, sheet.slots, sheet.notes) == (15, (Spell("Light"),), (2,), "")
    assert sheet.items == (Item("Rope", 2, 100),)
    assert sheet.rolls == (OwnRoll("Listen", "1d6", 5), OwnRoll("Pick Lock", "1d6", 5))
