"""Old-school attacks. Some books give each one's dice beside it, and some list them under Damage."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from campaigns.games.old_school.adventurers import Attack
from campaigns.games.old_school.arms import Weapon, name_key, weapon_named
from campaigns.imports.readers.cells import Cells, quoted
from campaigns.imports.readers.damage import DICE, MOST_ATTACKS, attack_name, dice_in
from campaigns.imports.readers.names import COUNTS
from campaigns.imports.readers.pairing import paired, pieces, words

_COUNT = re.compile(r"(?:up to )?([0-9]{1,9}+)(?: to \d+)?(?: ?×| ?x\b|x(?=[a-z])| |$)", re.IGNORECASE)
_COUNT_AFTER = re.compile(r"(?<=[a-z)]) [x×] ?([0-9]{1,2})(?= ?\(|$)", re.IGNORECASE)
_DICE_LAST = re.compile(r"(.*?) \(?((?:(?:\d*d\d+(?:[+-]\d+)?|\d+-\d+)(?: ?/ ?|(?=\)?$))){2,}+)\)?")
_ROLLED_COUNT = re.compile(r"(?:\d*d\d+|\d+-\d+) ?(?:[x×] )?(?=[a-z])", re.IGNORECASE)
_BONUS = re.compile(
    r"^[+-][0-9]{1,2}+(?!d)|(?:(?<=\()|(?<=[a-z)] ))[+-][0-9]{1,2}+(?= ?(?:[,;()]|to hit|$)| \d*d\d)",
    re.IGNORECASE,
)
_PLUS = re.compile(r"(.*[a-z]) ([+-][1-5])(?: \d*d\d.*)?", re.IGNORECASE)


def fill(cells: Cells) -> None:
    # Beside a weapon, an "Attack" may be no more than a bonus or a count.
    listed = not cells["weapon"] or bool(re.search("[A-Za-z]", cells["attacks"]))
    if not listed and cells["attacks"][:1].isdecimal():
        cells.keep("attacks")
    with cells.reading("damage", "damage" if cells["damage"] else "attacks"):
        found = _natural(cells) if listed else []
        found += _carried(cells, "" if listed else cells["damage"]) if cells["weapon"] else []
        usual = cells.values.get("bonus")
        rolled = [
            replace(attack, bonus=None) if attack.bonus == usual else attack
            for attack in found
            if attack.damage
        ]
        if rolled:
            cells.values["attacks"] = (replace(rolled[0], instead=False), *rolled[1:MOST_ATTACKS])
            cells.values["damage"] = rolled[0].damage


def own_weapon(name: str, armoury: Sequence[Weapon]) -> Weapon | None:
    return next((weapon for weapon in armoury if name_key(weapon.name) == name_key(name)), None)


def known_weapon(name: str, armoury: Sequence[Weapon] = ()) -> Weapon | None:
    """One of the Warden's own or the usual weapons, which may be enchanted: "Longsword +1"."""
    if own := own_weapon(name, armoury):
        return own
    if (plus := _PLUS.fullmatch(name)) and (known := known_weapon(plus[1], armoury)):
        return replace(known, name=name, damage=known.damage + plus[2], bonus=known.bonus + int(plus[2]))
    return weapon_named(name)


def _carried(cells: Cells, damage: str) -> list[Attack]:
    """A character's weapons as attacks. One with no dice gets those of the known weapon of that name."""
    attacks = []
    for attack in _read(cells, cells["weapon"], damage, has_bonus=True):
        known = known_weapon(attack.name, cells.context.armoury)
        if attack.name.lower() == "shield":
            cells.values["shield"] = True
        elif dice := attack.damage or (known and known.damage):
            attacks.append(replace(attack, damage=dice, instead=True))
            cells.values.setdefault("weapon", attack.name)
        else:
            _doubt(cells, f"The dice of {quoted(attack.name)} are not known. Add them, as in “(1d6)”.")
    return attacks


def _natural(cells: Cells) -> list[Attack]:
    has_bonus = bool("bonus" in cells.values or cells["bonus"] or cells["thac0"])
    attacks = _read(cells, cells["attacks"], cells["damage"], has_bonus)
    for index, attack in enumerate(attacks):
        if not attack.damage and (own := own_weapon(attack.name, cells.context.armoury)):
            attacks[index] = replace(attack, damage=own.damage)
    if not has_bonus and (bonuses := [attack.bonus for attack in attacks if attack.bonus is not None]):
        cells.put("bonus", bonuses[0], "attacks")
    rolled = [attack for attack in attacks if attack.damage]
    accounted_for = words(" ".join(attack.name for attack in rolled))
    for cell in ("attacks", "damage"):
        if words(cells[cell]) - accounted_for:
            cells.keep(cell)
    if not rolled and (cells["attacks"] or cells["damage"]):
        cells.leave_out("damage", "gives no dice", "damage" if cells["damage"] else "attacks")
        if "weapon" in words(f"{cells['attacks']} {cells['damage']}"):
            cells.values["weapon"] = "Weapon"
    elif attacks and not attacks[0].damage:
        cells.doubt("damage", f"{quoted(attacks[0].name)} has no dice, so the next attack's are used.")
    return attacks


def _read(cells: Cells, text: str, damage: str, has_bonus: bool) -> list[Attack]:
    """Reads a list of attacks, and gives them their dice. One with no dice, such as a gaze, is included."""
    # Square brackets hold attacks that are made together. In "3 (2 claws, bite)", round ones do.
    text = re.sub(r"\[([^\[\]]{3,})\]", lambda found: found[1].replace("),", ") and"), text)
    text = re.sub(r"\[(?![+-]\])|(?<![+-])\]|^- ", "", text)
    listed = re.fullmatch(r"\d+(?: or \d+)? ?\(((?:\d+ )?[a-z][^()]*)\)", text, re.IGNORECASE)
    text = listed[1] if listed and not DICE.search(text) else text
    if re.fullmatch(r"\d/\d", text):  # so many attacks in so many rounds
        _doubt(cells, f"{quoted(text)} is read as {text[0]} a round.")
    if not damage and (ending := _DICE_LAST.fullmatch(text)) and not DICE.search(ending[1]):
        text, damage = ending[1], ending[2]
    attacks: list[Attack] = []
    instead = False
    for piece, joint in pieces(text):
        # In "bite or gaze and sting", the sting is the other choice.
        instead = joint == "or" or (instead and joint == "and" and not damage and not attacks[-1].damage)
        attacks.append(replace(_attack(cells, piece, bool(damage), has_bonus), instead=instead))
    if damage and not any(attack.damage for attack in attacks):
        attacks, sure = paired(attacks[:MOST_ATTACKS], damage, text)
    else:
        sure = dice_in(damage) in ("", *(attack.damage for attack in attacks))
    if not sure:
        _doubt(cells, f"{quoted(damage)} does not plainly pair off with the attacks. Check them.")
    return attacks


def _doubt(cells: Cells, text: str) -> None:
    cells.doubt("damage", text)
    for cell in ("attacks", "weapon", "damage"):
        cells.keep(cell)


def _attack(cells: Cells, piece: str, dice_apart: bool, has_bonus: bool) -> Attack:
    """Reads one attack.

    If the creature has an attack bonus, the "+1" of "sword +1 (1d8+1)" is only part of a name.
    """
    if after := _COUNT_AFTER.search(piece):
        piece = f"{after[1]} {piece[: after.start()]}{piece[after.end() :]}"
    word, _, rest = piece.partition(" ")
    if word.lower() in COUNTS and not rest.startswith("hand"):
        piece = f"{COUNTS[word.lower()]} {rest}"
    head, _, detail = piece.partition("(")
    number = 1
    if count := _COUNT.match(head):
        head, number = head[count.end() :], min(max(int(count[1]), 1), 99)
    elif (detail or dice_apart) and (count := _ROLLED_COUNT.match(head)):
        head = head[count.end() :]
    if count and re.search(r"\d(?:d|-| to )\d|^d\d", count[0]):
        _doubt(cells, f"{quoted(piece)} is read as {number} a round.")
    plus = _PLUS.fullmatch(head.strip()) if has_bonus else None
    bonus = _BONUS.search(f"({detail}" if plus else piece)
    damage = dice_in(re.sub(r"^[+-]\d+(?: to hit)?[,;]? ?", "", detail)) or dice_in(head, fixed=False)
    # What follows a plus, as in "bite + poison", is an effect.
    name = re.split(r"(?<![\w'’])(?:-?\d|d\d)|\+", re.sub(r"^[+-]\d+ ", "", head), maxsplit=1)[0]
    name = f"{plus[1]} {plus[2]}" if plus else name
    return Attack(attack_name(name), damage, number, int(bonus[0]) if bonus else None)
