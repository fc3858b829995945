"""Writes an entry's fields as text for the preview's form, and reads the Warden's corrections back."""

import re

from msgspec.structs import replace

from campaigns.engine.refusal import Refused
from campaigns.games.gear_lines import write_item
from campaigns.games.mothership.spacers import SAVES, STATS, Weapon
from campaigns.games.mothership.weapon_lines import traits
from campaigns.games.old_school import adventurers
from campaigns.games.old_school.adventurers import Attack, flip_scale
from campaigns.games.old_school.spell_lines import spell_line
from campaigns.imports.readers.building import build
from campaigns.imports.readers.decoding import plain
from campaigns.imports.readers.entries import Context, Entry, Game, Kind
from campaigns.imports.readers.mothership import is_melee

FLAGS = ("retainer", "leader", "mindless", "shield", "magical", "appraised")
PROSE = ("notes", "secret")
LISTS = ("items", "spells")  # one to a line
TRACKS = {"hp": "max_hp", "health": "max_health", "fuel": "max_fuel"}

_HARM = ("health", "max_health", "wounds", "max_wounds", "armor", "reduction", "attacks")
_FIELDS = {
    (Kind.FOE, Game.MOTHERSHIP): ("count", "combat", "instinct", "speed", *_HARM),
    (Kind.CHARACTER, Game.MOTHERSHIP): (
        *("player", "calling", *STATS, *SAVES, "stress", "minimum_stress", "bleeding"),
        *(*_HARM, "skills", "trauma", "items"),
    ),
    (Kind.FOE, Game.OLD_SCHOOL): (
        *("count", "ac", "hd", "hp", "bonus", "morale", "xp", "attacks", "saves"),
        *("leader_name", "leader_morale", "leader", "mindless"),
    ),
    (Kind.CHARACTER, Game.OLD_SCHOOL): (
        *("player", "kindred", "calling", "level", "alignment", "ac", "hp", "max_hp", "bonus", "xp"),
        *(*adventurers.ABILITIES, "attacks", "saves", "shield", "retainer", "slots", "spells", "items"),
    ),
}


def fields_of(kind: Kind, game: Game | None) -> tuple[str, ...]:
    if kind is Kind.ITEM:
        return ("name", "quantity", "value", "weight", "holder", "place", "magical", "appraised", "notes")
    if kind is Kind.SHIP:
        return ("name", "speed", "combat", "fuel", "max_fuel", "hull", "hits")
    return ("name", *_FIELDS[kind, game or Game.OLD_SCHOOL], *PROSE)


def write_cell(entry: Entry, field: str, context: Context) -> str:
    if field in (*LISTS, "slots", "attacks", "skills"):
        return _write_list(entry, field)
    value = getattr(entry, field, None)
    match field:
        case "saves":
            saves = [getattr(entry, save) for save in adventurers.SAVES]
            pairs = zip(context.save_letters, saves, strict=True)
            return " ".join(f"{letter}{save or '-'}" for letter, save in pairs) if any(saves) else ""
        case "value":
            return context.coinage.write(value) if isinstance(value, int) else ""
        case "ac" if value is not None and context.descending:
            return str(flip_scale(value))
        case "hd" if entry.hit_dice:
            return str(value) if entry.hit_dice == f"{value}d8" else entry.hit_dice
        case "hp" if entry.each_hp:
            return ", ".join(map(str, entry.each_hp))
        case "bonus" if value is not None:
            return f"{value:+}"
    if value is None or value is False:
        return ""
    return "yes" if value is True else str(value)


def _write_list(entry: Entry, field: str) -> str:
    match field:
        case "attacks":
            return write_weapons(entry.weapons) or write_attacks(entry.attacks)
        case "skills":
            return ", ".join(f"{skill.name} +{skill.bonus}" for skill in entry.skills)
        case "items":
            return "\n".join(
                write_item(item, old_school=entry.game is not Game.MOTHERSHIP) for item in entry.items
            )
        case "spells":
            return "\n".join(map(spell_line, entry.spells))
    return ", ".join(map(str, entry.slots))


def write_attacks(attacks: tuple[Attack, ...]) -> str:
    text = ""
    for attack in attacks:
        joint = "" if not text else " or " if attack.instead else ", "
        count = f"{attack.count} × " if attack.count > 1 else ""
        bonus = "" if attack.bonus is None else f"{attack.bonus:+}, "
        text += f"{joint}{count}{attack.name} ({bonus}{attack.damage})"
    return text


def write_weapons(weapons: tuple[Weapon, ...]) -> str:
    return ", ".join(
        f"{weapon.name} {weapon.damage} DMG"
        + (" AA" if weapon.anti_armor else "")
        + (" melee" if weapon.melee else " ranged" if is_melee(weapon.name) else "")
        + _write_shots(weapon)
        + "".join(f", {trait}" for trait in traits(replace(weapon, melee=False, anti_armor=False)))
        for weapon in weapons
    )


def _write_shots(weapon: Weapon) -> str:
    if weapon.shots is None:
        return ""
    return f", {weapon.left}/{weapon.shots} shots" if weapon.spent else f", {weapon.shots} shots"


# A cell may fill more than the key of its own name.
_FILLS = {
    "attacks": ("attacks", "weapons", "weapon", "damage", "anti_armor"),
    "hd": ("hd", "hit_dice"),
    "hp": ("hp", "each_hp"),
    "saves": tuple(adventurers.SAVES),
}


def corrected(entry: Entry, field: str, text: str, context: Context) -> Entry:
    """The entry with one cell typed anew. Raises Refused, naming the field, if that cannot be read."""
    cell = field
    if field == "ac":
        cell = "dac" if context.descending else "aac"
    if field == "attacks" and entry.kind is Kind.CHARACTER and entry.game is not Game.MOTHERSHIP:
        cell = "weapon"
    given = {
        "name": entry.name,
        "unit": context.coinage.standard.code if field == "value" else "",
        # Given, so that an attack's own bonus is not taken for the creature's.
        "bonus": str(entry.bonus or 0) if field == "attacks" else "",
        cell: plain(text),
    }
    typed = build(entry.kind, entry.game, given, context)
    if field == "spells" and typed.notes and not typed.doubts:
        raise Refused("Write a spell to a line, starting with its name.", field)
    # Whoever types thick armour or a skill with no bonus means it.
    if typed.doubts and not (field in ("armor", "skills") and getattr(typed, field)):
        raise Refused(_without_remedy(typed.doubts[0].text), field)
    if field == "saves" and typed.notes:
        raise Refused("Write all five, as in “D12 W13 P14 B15 S16”.", field)
    keys = _FILLS.get(field, (field,))
    doubts = tuple(doubt for doubt in entry.doubts if doubt.field not in keys)
    return _with_maximum_following(
        replace(entry, **{key: getattr(typed, key) for key in keys}, doubts=doubts), entry, field
    )


def _with_maximum_following(new: Entry, old: Entry, field: str) -> Entry:
    """Moves a maximum with its corrected value: upwards for anyone, and both ways for an unhurt foe."""
    if (
        field not in TRACKS
        or (value := getattr(new, field)) is None
        or (maximum := getattr(old, TRACKS[field])) is None
    ):
        return new
    follows = value > maximum or (old.kind is Kind.FOE and getattr(old, field) == maximum)
    return replace(new, **{TRACKS[field]: value}) if follows else new


def _without_remedy(doubt: str) -> str:
    """A doubt's text without its ending, such as "so it is left out", for use as a refusal."""
    return re.sub(
        r",? (?:so it is|It is) left out\.$| The (?:first is used|rest is in the notes)\.$", ".", doubt
    ).replace("..", ".")
