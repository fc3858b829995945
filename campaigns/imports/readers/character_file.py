"""One character's sheet as a file, so that it can move between campaigns."""

import json
from typing import Any

import msgspec
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.conditions import LONGEST
from campaigns.engine.creatures import Creature
from campaigns.engine.notation import parse
from campaigns.engine.refusal import Refused
from campaigns.games.gear import MOST_ARMOUR, MOST_LINES, MOST_WEIGHT
from campaigns.games.gear_lines import within_limits
from campaigns.games.mothership.spacers import LONGEST_TRAUMA, Spacer
from campaigns.games.old_school.adventurers import ABILITIES, SAVES, Adventurer, Attack
from campaigns.games.old_school.spell_lines import HIGHEST_RANK, LINE_LENGTH, MOST_TARGETS
from campaigns.imports.readers.building import armed, build
from campaigns.imports.readers.cells import BOUNDS
from campaigns.imports.readers.decoding import plain
from campaigns.imports.readers.entries import Context, Entry, Game, Kind

FORMAT = "facedown-character"
VERSION = 1

# These belong to a table or a scene, and stay behind.
_LOCAL = {
    *("id", "side", "on_stage", "hidden", "labelled", "from_round"),
    *("group", "cover", "retired", "dead", "portrait"),
}
_PROSE = {"notes", "secret"}
_MOST_IN_A_LIST = MOST_LINES
_LONGEST = {"trauma": LONGEST_TRAUMA, "effect": LINE_LENGTH} | dict.fromkeys(_PROSE, limits.NOTE)
_BOUNDS = BOUNDS | {
    # A sheet's form takes more than a stat block is believed to say.
    **dict.fromkeys(("ac", "bonus", "damage_bonus"), (-99, 99)),
    **dict.fromkeys(("xp", "next_level"), (0, 99_999_999)),
    "gear": (0, MOST_WEIGHT),
    "target": (-9_999, 9_999),
    "left": (0, LONGEST),
    "armour": (-MOST_ARMOUR, MOST_ARMOUR),
    "rank": (0, HIGHEST_RANK),
    "targets": (1, MOST_TARGETS),
}


def write(creature: Creature, *, with_secret: bool) -> bytes:
    fields = msgspec.to_builtins(creature if with_secret else replace(creature, secret=""))
    sheet = {key: value for key, value in fields.items() if key not in _LOCAL}
    return json.dumps(
        {"format": FORMAT, "version": VERSION, "sheet": sheet}, ensure_ascii=False, indent=2
    ).encode()


def is_ours(raw: dict[str, Any]) -> bool:
    return str(raw.get("format")).startswith("facedown")


def sheet_of(fields: dict[str, Any]) -> Spacer | Adventurer:
    sheet: Spacer | Adventurer = msgspec.convert({**fields, "id": ""}, Spacer | Adventurer)
    return sheet


def read(raw: dict[str, Any], context: Context) -> Entry:
    if raw["format"] != FORMAT:
        raise Refused("This is a whole campaign's archive. Restore it from the list of campaigns.")
    if isinstance(raw.get("version"), int) and raw["version"] > VERSION:
        raise Refused("This character file is from a newer Facedown. Upgrade, and bring it again.")
    if raw.get("version") != VERSION or not isinstance(raw.get("sheet"), dict):
        raise Refused(
            f"This character file is damaged: it needs a `sheet`, and the number {VERSION} as `version`."
        )
    try:
        sheet = sheet_of(
            {key: _checked(item, key) for key, item in raw["sheet"].items() if key not in _LOCAL}
        )
    except msgspec.ValidationError as error:
        raise Refused(f"This character file is damaged: {str(error).replace('$.', '')}.") from None
    _check_lists(sheet)
    fields = {key: value for key, value in msgspec.to_builtins(sheet).items() if key not in _LOCAL}
    entry = _spacer(sheet, context) if isinstance(sheet, Spacer) else _adventurer(sheet, context)
    return replace(entry, sheet=fields, items=tuple(map(within_limits, sheet.items)), rolls=sheet.rolls)


def _check_lists(sheet: Spacer | Adventurer) -> None:
    spells = sheet.spells if isinstance(sheet, Adventurer) else ()
    attacks = sheet.attacks if isinstance(sheet, Adventurer) else ()
    if not all((*(arm.damage for arm in (*sheet.weapons, *attacks)), *(roll.dice for roll in sheet.rolls))):
        raise Refused("This character file is damaged: a weapon or a roll has no dice.")
    if any(spell.save not in ("", *SAVES) for spell in spells):
        raise Refused("This character file is damaged: a spell has an unknown `save`.")
    for entries in (sheet.items, sheet.rolls, sheet.effects, spells):
        if len({entry.name for entry in entries}) < len(entries):
            raise Refused("This character file is damaged: one of its lists has a name twice.")


def _checked(value: Any, key: str, longest: int = limits.NAME) -> Any:
    """The value, if all of it is within what a sheet's form allows. The file may have been edited by hand."""
    if isinstance(value, dict):
        return {name: _checked(item, name, longest) for name, item in value.items()}
    if isinstance(value, list) and len(value) <= _MOST_IN_A_LIST:
        return [_checked(item, key, limits.SHEET_LINE) for item in value]
    if key in ("damage", "healing", "dice") and isinstance(value, str) and value:
        return str(parse(plain(value)))
    if isinstance(value, str) and len(value) <= _LONGEST.get(key, longest):
        return plain(value)
    low, high = _BOUNDS.get(key, (0, 99_999 if key.endswith("_lost") else limits.SIDES))
    if value is None or (isinstance(value, int) and low <= value <= high):
        return value
    fault = "too long" if isinstance(value, str | list) else f"not a whole number from {low:,} to {high:,}"
    raise Refused(f"This character file is damaged: its `{plain(key)[:40]}` is {fault}.")


def _cells(sheet: Creature, fields: str) -> dict[str, str]:
    values = {field: getattr(sheet, field) for field in ("name", "player", *_PROSE, *fields.split())}
    return {field: str(value) for field, value in values.items() if value is not None}


def _spacer(sheet: Spacer, context: Context) -> Entry:
    stats = "strength speed intellect combat sanity fear body instinct"
    cells = _cells(sheet, f"calling {stats} max_health wounds max_wounds armor reduction")
    cells |= _cells(sheet, "stress minimum_stress bleeding trauma")
    if sheet.max_health:
        cells["health"] = str(sheet.health)
    entry = armed(build(Kind.CHARACTER, Game.MOTHERSHIP, cells, context), weapons=sheet.weapons)
    return replace(entry, weapons=sheet.weapons, skills=sheet.skills)


def _adventurer(sheet: Adventurer, context: Context) -> Entry:
    fields = "kindred calling level alignment retainer xp next_level max_hp bonus damage_bonus morale"
    cells = _cells(sheet, " ".join((fields, *SAVES, *ABILITIES)))
    if sheet.max_hp is not None:
        cells["hp"] = str(sheet.hp)
    if sheet.ac is not None:
        cells["aac"] = str(sheet.ac)
    entry = build(Kind.CHARACTER, Game.OLD_SCHOOL, cells, context)
    carried = [
        Attack(weapon.name, weapon.damage, instead=index > 0) for index, weapon in enumerate(sheet.weapons)
    ]
    attacks = (*carried, *sheet.attacks)
    entry = replace(armed(entry, attacks=attacks), spells=sheet.spells, slots=sheet.slots)
    return replace(entry, attacks=attacks, shield=sheet.shield is not None)
