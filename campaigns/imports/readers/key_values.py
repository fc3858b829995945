"""Creatures given as keys and values: a statblock note's YAML, or the JSON of a companion app."""

import re
from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from campaigns.engine.refusal import Refused
from campaigns.engine.words import capitalized
from campaigns.games.mothership.spacers import Weapon
from campaigns.imports.readers import sizes
from campaigns.imports.readers.building import armed, doubted
from campaigns.imports.readers.cells import quoted, whole, whole_or_zero
from campaigns.imports.readers.damage import DICE, attack_name, dice_in
from campaigns.imports.readers.decoding import plain
from campaigns.imports.readers.entries import Context, Doubt, Entry, Game, Kind
from campaigns.imports.readers.headers import MOST_COLUMNS
from campaigns.imports.readers.headings import characters_field_of, field_of, words_of
from campaigns.imports.readers.markup import strip_markdown
from campaigns.imports.readers.mothership import is_melee, with_shots_and_wound
from campaigns.imports.readers.spreadsheets import Sheet

Record = dict[str, Any]

_DISTINCTIVE = {"ac", "aac", "dac", "hd", "thac0", "morale", "combat", "instinct", "hull"}
_CORE = _DISTINCTIVE | {
    "hp",
    "attacks",
    "damage",
    "health",
    "wounds",
    "max_wounds",
    "speed",
    "sanity",
    "stress",
}
# Keys whose own keys count as the creature's.
_GROUPS = {"<<", "stats", "statblock", "attributes", "saves", "saving_throws", "combat"}
# These are for the program that wrote the file.
_DISPLAY = re.compile(
    r"id|layout|statblock|image|(?:force ?)?columns?(?: ?width| ?height)?|css ?class(?:es)?|obsidian.*"
    r"|roll .*|dice|render|bestiary|share|tags|modifier|thumbnail.*|creationcomplete"
)
_HEADINGS = {
    "actions": "Attacks",
    "stats": "Scores",
    "jds": "Saves",
    "nbr": "Number appearing",
    "alignement": "Alignment",
    "loot": "Treasure type",
}
_DESCRIBING = ("damagestring", "damage", "special", "desc", "description", "notes")
_OR = re.compile(r"o[ru] ", re.IGNORECASE)  # notes made from a French template say "ou"
_ATTACK_ROLL = re.compile(r"^\W*1?d20(?: ?([+-] ?[0-9]{1,2}))?|([+-][0-9]{1,2}) to hit", re.IGNORECASE)


def is_creature(value: Any) -> bool:
    if not isinstance(value, dict):
        return False
    fields = {field_of(key) for key, given in _flat(value).items() if _is_value(given)}
    return bool(fields & _DISTINCTIVE) and len(fields & _CORE) > 1


def find_records(value: Any, name: str = "") -> Iterator[Record | str]:
    """Each creature, however it is wrapped, and the text that belongs to none. `name` is the key above."""
    if is_creature(value):
        others = {key: given for key, given in value.items() if any(map(is_creature, _listed(given)))}
        yield {"name": name} | {
            key: given for key, given in value.items() if key not in others and given != ""
        }
        for given in others.values():
            yield from find_records(given)
    elif isinstance(value, dict):
        own_name = _text(value.get("name"))
        for key, given in value.items():
            yield from find_records(given, own_name or _spaced(key))
    elif isinstance(value, list):
        for given in value:
            yield from find_records(given)
    else:
        yield _text(value)


def read_record(record: Record, context: Context) -> Entry:
    """Reads a record as a spreadsheet of one row, except for its lists of attacks and armour."""
    sizes.check(sizes.of_value(record)[0], sizes.MOST_IN_AN_ENTRY, "values in one entry")
    cells, notes, doubts = dict[str, str](), list[str](), list[Doubt]()
    attacks: list[Record] = []
    gear: list[str] = []
    for key, given in _flat(record).items():
        field, parts = field_of(key), [part for part in map(_part, _listed(given)) if part]
        if _DISPLAY.fullmatch(words_of(key)):
            continue
        if field == "armor" and parts:
            cells |= _worn(key, parts, doubts)
            gear += map(_suit, parts)
            notes += (_described(part) for part in parts if _described(part) != _name(part))
        elif parts and characters_field_of(key) == "items":
            gear += (f"“{_name(part)}” ×{_first(part, 'quantity') or 1}" for part in parts if _name(part))
            notes += (_described(part) for part in parts if _first(part, *_DESCRIBING))
            gear += (_text(part) for part in _listed(given) if not _part(part))
        elif parts and field != "skills":
            attacks += parts if field in ("attacks", "weapon") or key.lower() == "actions" else []
            notes += [_described(_part(part)) or _text(part) for part in _listed(given)]
        else:
            heading = _HEADINGS.get(key.lower()) or (key if field else _spaced(key))
            cells[heading] = _cell(field_of(heading), given)
    name = next((text for key, text in cells.items() if key.lower() == "name" and text), "")
    name = name or next((text for key, text in cells.items() if field_of(key) == "name" and text), "")
    cells = {"Name": name or "Unnamed"} | {
        key: text for key, text in cells.items() if text and (field_of(key) != "name" or text != name)
    }
    if not name:
        doubts.append(Doubt("name", "No name was found."))
    cells = dict(list(cells.items())[: MOST_COLUMNS - 4]) | {"": "\n".join(notes)}
    if gear:
        heading = next((key for key in cells if characters_field_of(key) == "items"), "Gear")
        cells[heading] = "\n".join(filter(None, [cells.get(heading), *gear]))
    attacks.sort(key=lambda attack: attack.get("equipped") not in (True, "true"))
    entry = _with_attacks(cells, attacks, context)
    if entry.kind is Kind.FOE and entry.max_hp is None and 0 < (entry.hp or 0) < (entry.hd or 0):
        doubts.append(Doubt("hp", f"{entry.hp} is too few for {entry.hd} Hit Dice, and may be a template's."))
    return doubted(entry, doubts)


def _entry(cells: dict[str, str], context: Context) -> Entry:
    row = list(cells.values())
    sheet = Sheet([list(cells), row], replace(context, expected=context.expected or Kind.FOE))
    if (entry := sheet.entry(row)) is None:
        raise Refused("An entry with no name is left out.")
    return entry


def _with_attacks(cells: dict[str, str], attacks: list[Record], context: Context) -> Entry:
    """The entry for these cells, with the list of attacks if no plain key has given any."""
    entry = _entry(cells, context)
    if entry.damage or not attacks or entry.kind is Kind.SHIP:
        return entry
    doubts: list[Doubt] = []
    rolled = [(attack, dice) for attack in attacks if (dice := _dice(attack, doubts))]
    if entry.game is Game.MOTHERSHIP:
        entry = armed(entry, weapons=(_weapon(attack, dice) for attack, dice in rolled))
    elif rolled:
        cells = {key: text for key, text in cells.items() if field_of(key) not in ("attacks", "damage")}
        lines = ", ".join(_attack_line(attack, dice) for attack, dice in rolled)
        entry = _entry(cells | {"Weapon" if entry.kind is Kind.CHARACTER else "Attacks": lines}, context)
        if len(rolled) > 1 and entry.kind is Kind.FOE and ", or " not in lines:
            doubts.append(Doubt("damage", "Its attacks are read as made together. Put “or” between choices."))
    return doubted(entry, doubts)


def _dice(attack: Record, doubts: list[Doubt]) -> str:
    text = _ATTACK_ROLL.sub("", _first(attack, "damagestring", "damage", "dmg", "desc", "description")[:500])
    text = re.sub(r" ?(?:dmg|damage)(?= ?\[[+-]\])", "", text.replace("–", "-").replace("*", "×"), flags=re.I)
    try:
        dice = dice_in(text.lstrip(" ,"), fixed=not DICE.search(text)) or dice_in(_name(attack), fixed=False)
    except Refused:
        dice = ""
    if not dice:
        doubts.append(Doubt("damage", f"{quoted(_name(attack))} has no dice, so it is only in the notes."))
    return dice


def _weapon(attack: Record, dice: str) -> Weapon:
    reach = _first(attack, "weaponrange", "range").lower()
    weapon = Weapon(
        attack_name(_name(attack)),
        dice,
        melee=reach in ("adjacent", "melee") if reach else is_melee(_name(attack)),
        anti_armor=bool(re.search(r"\bAA\b|(?i:anti[- ]?armou?r)", _described(attack))),
    )
    shots = whole_or_zero(_first(attack, "shots"))
    return with_shots_and_wound(weapon, shots, shots, _first(attack, "critical", "wound", "woundtype"))


def _attack_line(attack: Record, dice: str) -> str:
    roll = _ATTACK_ROLL.search(_first(attack, "desc", "description"))
    given = _first(attack, "bonus", "attackbonus", "tohit") or ("".join(roll.groups("")) if roll else "")
    bonus, count = whole(given), whole(_first(attack, "count", "number", "times"))
    name = re.sub(r"\(.*|[,;/]", "", _name(attack)[:200])
    if choice := _OR.match(name):
        name = name[choice.end() :]
    counted = f"{'or ' if choice else ''}{f'{count[0]} × ' if count else ''}{name}"
    return f"{counted} ({f'{bonus[0]:+}, ' if bonus else ''}{dice})"


def _worn(heading: str, suits: list[Record], doubts: list[Doubt]) -> dict[str, str]:
    total = reduction = 0
    for suit in suits:
        if _first(suit, "equipped", "worn").lower() == "false":
            continue
        reduction += whole_or_zero(_first(suit, "damagereduction", "dr"))
        if points := whole(_first(suit, "armorpoints", "ap", "points", "value")):
            total += points[0]
        else:
            doubts.append(Doubt("armor", f"{quoted(_name(suit))} gives no armour points, so it adds none."))
    return {heading: str(total)} | ({"Damage reduction": str(reduction)} if reduction else {})


def _suit(suit: Record) -> str:
    """A piece of armour as a line of gear."""
    points = whole(_first(suit, "armorpoints", "ap", "points", "value"))
    worn = _first(suit, "equipped", "worn").lower() != "false"
    name = f"“{_name(suit) or 'Armour'}”"
    return f"{name}, AP {points[0]}{', worn' if worn else ''}" if points else name


def _cell(field: str, given: Any) -> str:
    values = [_text(value) for value in _listed(given)]
    if field == "saves" and len(values) >= 5 and all(value.isdecimal() for value in values[:5]):
        return " ".join(letter + value for letter, value in zip("DWPBS", values, strict=False))
    if field == "skills" and values:
        return ", ".join(map(_skill, given))
    text = _text(given)
    return strip_markdown(text).text if field == "name" else text


def _skill(given: Any) -> str:
    """A skill as text. Apps may store only a key, such as `zeroG`."""
    if part := _part(given):
        return f"{_name(part)} {_first(part, 'bonus', 'rank', 'level', 'tier')}"
    return _spaced(_text(given))


def _flat(record: Record) -> Record:
    """`stats: {ac: 5}` gives `ac`, and `hp: {value: 3, max: 8}` gives "3/8"."""
    flat: Record = {}
    for key, given in record.items():
        if isinstance(given, dict) and key.lower() in _GROUPS:
            flat = given | flat
        elif isinstance(given, dict) and (now := _first(given, "value", "current")):
            flat[key] = "/".join(filter(None, (now, _first(given, "max", "maximum"))))
        else:
            flat[key] = given
    return {plain(key): given for key, given in flat.items()}


def _part(value: Any) -> Record:
    """A named thing in a list. Older statblock notes give it as a pair."""
    if isinstance(value, list) and len(value) == 2:
        return {"name": value[0], "desc": value[1]}
    return value if isinstance(value, dict) else {}


def _described(part: Record) -> str:
    name = _name(part)
    said = [
        text for key in _DESCRIBING if (text := _first(part, key)) and not (key == "damage" and ":" in text)
    ]
    count = _first(part, "quantity")
    name += f" ×{count}" if count not in ("", "1") else ""
    return ": ".join(filter(None, (name, " ".join(said)))) or _text(part)


def _name(part: Record) -> str:
    return _first(part, "name", "title")


def _first(part: Record, *keys: str) -> str:
    """The text of the first of these keys that has any, however the key is spelt."""
    values = {words_of(key).replace(" ", ""): value for key, value in part.items()}
    return next(filter(None, (_text(values.get(key)) for key in keys)), "")


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _is_value(value: Any) -> bool:
    return not isinstance(value, dict) and value not in (None, "", [])


def _text(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{plain(key)}: {text}" for key, given in value.items() if (text := _text(given)))
    if isinstance(value, list):
        return ", ".join(filter(None, map(_text, value)))
    return "" if value is None else plain(str(value)).strip()


def _spaced(key: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", plain(key))
    return capitalized(words)
