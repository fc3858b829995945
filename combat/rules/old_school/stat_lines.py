"""Reading and writing a weapon, shield, action or attack as one line of text."""

import re
from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.notation import parse
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.games.old_school.adventurers import Attack
from campaigns.games.old_school.arms import WEAPONS, Shield, Weapon, is_missile, name_key
from combat.rules.old_school.armoury import Armoury, armoury_of
from combat.rules.old_school.wielding import MOST_BLOWS, damage_dice

# A quality's die: "(d6)", " d6" or "(1d6)".
_DIE = r"\s*\(?\s*1?d(\d+)\s*\)?"
# The pattern of each quality, by the field that it sets.
_NUMBERED = {
    "cleave": r"cleave\s*\(?\s*(\d+)\s*\)?",
    "parry": f"parry{_DIE}",
    "brace": f"brace{_DIE}",
    "horseback": f"horseback{_DIE}",
    "block": f"block{_DIE}",
    "bonus": r"([+-]\d+)\s+to\s+hit",
}
_FLAGS = {
    "missile": "missile|ranged",
    "heavy": "heavy",
    "splitting": "splitting",
    "two_handed": "(?:two|2)[- ]?handed",
    "giant": "giant",
    "thrown": "thrown",
    "charge": "charge",
}
_QUALITY = re.compile(
    "|".join(f"(?P<{key}>{pattern})" for key, pattern in (_NUMBERED | _FLAGS).items()), re.I
)
# Damage: "d8", "2d4+1" (but not a following "+1 to hit"), or a bare number that ends the line.
_DICE = re.compile(r"(?<!\w)\d*d[\d%]+(?:\s*[+-]\s*\d*d?\d+(?!\d|\s+to\s+hit))*|(?<=[\s(:])\d+(?=\)?$)", re.I)
# What may open an attack's line: "or", then a count such as "2 ×".
_ATTACK_PREFIX = re.compile(r"(or\s+)?(?:(\d+)\s*(?:[×*]|x\b)?\s*(?!d\d|\d))?", re.I)
_MAGIC = re.compile(r"(\D+)([+-]\d)")  # "Longsword +1"
_RANGE = re.compile(r"(?<![\w+-])1-(\d+)\b(?!d)")  # "1-6"
_BONUS_FIRST = re.compile(r"\(([+-]\d+), *([^()]+)\)")  # "(+2, 1d6)"
_ACTION = re.compile(r"(.*?)(?<!\w)(\d*d\d+)\)?", re.I)  # "Climb d10"
_FILLER = " ,;:()–-"


def _plain(line: str) -> str:
    """Rewrites two stat-block habits: "1-6" as "1d6", and "(+2, 1d6)" as "1d6 +2 to hit"."""
    line = _RANGE.sub(r"1d\1", line.replace("−", "-").replace("–", "-"))
    return _BONUS_FIRST.sub(r"\2 \1 to hit", line)


def _qualities(text: str, line: str, allowed: Iterable[str]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for quality in _QUALITY.finditer(text):
        key = str(quality.lastgroup)
        if key not in allowed:
            raise Refused(f"“{line}” cannot have {quality[0].strip()}.")
        if key in _FLAGS:
            found[key] = True
            continue
        found[key] = number = int(re.findall(r"[+-]?\d+", quality[0])[-1])
        if key != "bonus" and not 1 <= number <= limits.SIDES:
            raise Refused(f"“{line}”: {key} takes a number from 1 to {limits.SIDES:,}.")
    if rest := _QUALITY.sub("", text).strip(_FILLER):
        raise Refused(f"“{line}”: “{rest}” is not a quality. Write them like Cleave(2), Parry(d6), Heavy.")
    return found


def _name(text: str, line: str) -> str:
    if not 0 < len(name := text.strip(" ,;:(–-")) <= limits.NAME:
        raise Refused(f"“{line}” needs a name in front, of at most {limits.NAME} characters.")
    return name


def read_weapon(line: str, armoury: Armoury) -> Weapon:
    """A known name, or a name, its dice and its qualities: "Flail d8 Cleave(2), Heavy"."""
    line = _plain(line)
    if known := armoury.all_weapons.get(name_key(line)):
        return known
    if (magic := _MAGIC.fullmatch(line)) and (known := armoury.all_weapons.get(name_key(magic[1]))):
        damage = str(damage_dice(known, int(magic[2])))
        return replace(known, name=f"{known.name} {magic[2]}", damage=damage, bonus=int(magic[2]))
    dice = _DICE.search(line)
    if dice is None or re.search(r"(parry|brace|horseback|cleave)\W*$", line[: dice.start()], re.I):
        raise Refused(f"“{line}” is not a known weapon, so give its die: “Flail d8 Cleave(2), Heavy”.")
    name, damage = _name(line[: dice.start()], line), str(parse(dice[0]))
    qualities = _qualities(line[dice.end() :], line, Weapon.__struct_fields__)
    known = None if qualities else armoury.all_weapons.get(name_key(name))
    return replace(known or Weapon(name, missile=is_missile(name)), damage=damage, **qualities)


def write_weapon(weapon: Weapon) -> str:
    return (
        weapon.name
        if weapon in WEAPONS and not weapon.missile  # many an armoury has its own bows, under these names
        else f"{weapon.name} {weapon.damage} {', '.join(weapon.qualities)}".strip()
    )


def read_shield(line: str) -> Shield:
    """Reads a line such as "Buckler Block(d4), Parry(d6)"."""
    if not (first := re.search(f"(block|parry){_DIE}", line, re.I)):
        raise Refused(f"“{line}” needs Block or Parry, as in “Buckler Block(d4), Parry(d6)”.")
    qualities = {"block": 0, "parry": 0} | _qualities(line[first.start() :], line, ("block", "parry"))
    return Shield(_name(line[: first.start()], line), **qualities)


def write_shield(shield: Shield) -> str:
    return f"{shield.name} {', '.join(shield.qualities)}"


def read_action(line: str) -> tuple[str, str]:
    """A name and its speed dice: "Climb d10"."""
    if not (found := _ACTION.fullmatch(line)):
        raise Refused(f"“{line}” needs a name and then its speed die, as in “Climb d10”.")
    return _name(found[1], line), str(parse(found[2]))


def read_attack(line: str) -> Attack:
    """Reads a line such as "2 × claw 1d4" or "or Breath 3d6".

    One with no dice, such as a gaze, is only a reminder.
    """
    prefix = _ATTACK_PREFIX.match(line)
    assert prefix
    rest, count = _plain(line[prefix.end() :]), int(prefix[2] or 1)
    if not 1 <= count <= MOST_BLOWS:
        raise Refused(f"“{line}”: an attack is made from 1 to {MOST_BLOWS} times.")
    if (dice := _DICE.search(rest)) is None:
        known = armoury_of(Board()).all_weapons.get(name_key(rest))
        return Attack(_name(rest, line), known.damage if known else "", count, instead=bool(prefix[1]))
    bonus = _qualities(rest[dice.end() :], line, ("bonus",)).get("bonus")
    name = _name(rest[: dice.start()].strip() or "Attack", line)
    return Attack(name, str(parse(dice[0])), count, bonus, bool(prefix[1]))


def write_attack(attack: Attack) -> str:
    parts = (
        "or" if attack.instead else "",
        f"{attack.count} ×" if attack.count > 1 else "",
        attack.name,
        attack.damage,
        "" if attack.bonus is None or not attack.damage else f"({attack.bonus:+} to hit)",
    )
    return " ".join(filter(None, parts))
