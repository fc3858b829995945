"""The numbers of Mothership's creatures, crew and ships."""

import re

from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.notation import Edge, parse
from campaigns.games.mothership.classes import TIERS
from campaigns.games.mothership.spacers import SAVES, STATS, Skill, Weapon
from campaigns.games.mothership.weapon_lines import MOST_SHOTS, read_weapon, wound_type_in, write_weapon
from campaigns.imports.readers.cells import Cells, quoted
from campaigns.imports.readers.damage import DICE, MOST_ATTACKS, attack_name

MOST_SKILLS = 40
THICKEST_ARMOUR = 30

_WOUNDS = re.compile(r"([0-9]{1,9}) ?[(\[x×] ?([0-9]{1,9}+)(?!d)(?: ?(?:hp|health))? ?[)\]]?", re.IGNORECASE)
_SKILL = re.compile(r"(.*?)[ (:]*(?:\+? ?([0-9]{1,2})%?|(trained|expert|master))?\)?", re.IGNORECASE)
_RANKS = {tier: bonus for bonus, tier in TIERS.items()}
_WEAPON = re.compile(
    rf"(?:(?P<dice>{DICE.pattern})|(?<![\w/])(?P<fixed>[0-9]{{1,9}}+)(?= ?(?:dmg|damage)\b))"
    r"(?: ?(?:dmg|damage)\b\.?)?(?: ?(?P<edge>\[[+-]\]))?"
    r"(?P<marks>(?:[ ,(\[]{0,3}(?:AA|anti[- ]?armou?r|melee|ranged)\b[)\]]?){0,2})",
    re.IGNORECASE,
)
_WOUND_TYPE = r"blunt(?: force)?|bleeding|gun ?shot|fire(?:/explosives?)?|explosives?|gore(?:/massive)?"
# What may follow the dice, as on a sheet's own line. "Fire" is a wound type only if no name goes on from it.
_TRAITS = re.compile(
    r"(?:[ ,(\[]{0,3}(?:(?:[0-9]{1,3}/)?[0-9]{1,3} (?:shots?|targets)|AA|anti[- ]?armou?r|melee"
    rf"|(?:{_WOUND_TYPE}|wound(?= ?\[))(?: ?\[[+-]\])?(?= ?(?:[,;.)\]]|$|or\b|and\b)))(?!\w)\)?){{1,6}}",
    re.IGNORECASE,
)
_BODILY = re.compile(
    r"\b(?:claw|bite|talon|fist|punch|unarmed|tentacle|maw|jaw|teeth|fang|tail|sting|slam|pincer|mandible"
    r"|knife|blade|machete|vibechete|crowbar|baton|scalpel|wrench|axe|sword|club|hammer|horn|tusk|tendril)",
    re.IGNORECASE,
)


def fill(cells: Cells) -> None:
    cells.words("calling")
    for field in (*STATS, *SAVES, "instinct", "stress", "armor", "reduction"):
        cells.number(field)
    if cells.values.get("armor", 0) > THICKEST_ARMOUR or ("armor" in cells.values and "%" in cells["armor"]):
        cells.doubt("armor", f"{quoted(cells['armor'])} may be a 0e Armor Save. It is read as armour points.")
    cells.track("health", "max_health")
    _wounds(cells)
    if "health" in cells.values:
        cells.values.setdefault("max_health", cells.values["health"])
    with cells.reading("damage", "attacks"):
        _weapons(cells)
    _skills(cells)


def fill_ship(cells: Cells) -> None:
    for field in ("speed", "combat", "hull", "hits"):
        cells.number(field)
    cells.track("fuel", "max_fuel")


def _wounds(cells: Cells) -> None:
    """Reads Wounds, in which `3(40)` is three Wounds of 40 Health each."""
    cell = "wounds" if _WOUNDS.match(cells["wounds"]) else "max_wounds"
    if not (found := _WOUNDS.match(cells[cell])):
        cells.track("wounds", "max_wounds", cell if "/" in cells[cell] and not cells["wounds"] else "wounds")
        return
    cells.put("max_wounds", int(found[1]), cell)
    cells.put("health", int(found[2]), cell)
    cells.remainder("max_wounds", cells[cell][found.end() :], cell)


def _weapons(cells: Cells) -> None:
    text = " ".join(filter(None, (cells["attacks"], cells["weapon"], cells["damage"])))
    cell = next((cell for cell in ("attacks", "weapon", "damage") if cells[cell]), "")
    if cells["damage"].isdecimal():
        text += " DMG"
    if text and "shots" in cells.given and cells["shots"]:
        text += f", {cells['shots']} shots"
    weapons = read_weapons(text)
    if not weapons:
        if cell:
            cells.leave_out("damage", "gives no dice of damage", cell)
        return
    cells.values |= {"weapons": tuple(weapons), "damage": weapons[0].damage}
    cells.values["anti_armor"] = weapons[0].anti_armor
    if outright := re.search(r"\b(?:\d*d)?\d+ wounds?\b", text, re.IGNORECASE):
        cells.doubt(
            "damage", f"{quoted(outright[0])} is not damage that can be rolled, so it is in the notes."
        )
    known = (
        " ".join(map(write_weapon, weapons)).lower() + " dmg damage and melee ranged anti armor armour shots"
    )
    if any(word not in known for word in re.findall(r"[^\W\d]{3,}", text.lower())):
        cells.keep(cell)


def _skills(cells: Cells) -> None:
    skills = []
    for text in re.split(r"[,;\n]", cells.given.get("skills", ""))[:MOST_SKILLS] if cells["skills"] else ():
        found = _SKILL.fullmatch(text.strip()[: limits.NAME])
        if not found or not found[1]:
            continue
        if not found[2] and not found[3]:
            cells.doubt("skills", f"{found[1]} has no bonus, so it is taken as Trained, +10.")
        skills.append(Skill(found[1], int(found[2] or _RANKS.get((found[3] or "").lower(), 10))))
    cells.values["skills"] = tuple(skills)


def is_melee(name: str) -> bool:
    """Whether a weapon of this name is for melee: a part of the body, a blade or a club."""
    return bool(_BODILY.search(name))


def with_traits(weapon: Weapon, traits: str) -> Weapon:
    """The weapon with what these words add, such as "5 shots, gunshot". Raises Refused."""
    said = read_weapon(f"{weapon.damage}, {traits}")
    return replace(
        said,
        name=weapon.name,
        melee=weapon.melee or said.melee,
        anti_armor=weapon.anti_armor or said.anti_armor,
    )


def with_shots_and_wound(weapon: Weapon, most: int, left: int, wound: str) -> Weapon:
    """For a weapon that came as data. With no shots, they are not counted."""
    edge = re.search(r"\[([+-])\]", wound[:200])
    weapon = replace(weapon, wound=wound_type_in(wound[:200]), wound_edge=Edge(edge[1] if edge else ""))
    return (
        replace(weapon, shots=most, spent=most - min(max(left, 0), most))
        if 0 < most <= MOST_SHOTS
        else weapon
    )


def read_weapons(text: str) -> list[Weapon]:
    """Mothership attacks: `Claws 4d10 DMG or Spit 1d10 DMG (AA)`."""
    weapons, position = [], 0
    for found in _WEAPON.finditer(text):
        before = re.sub(r"\b(?:dmg|damage)\b", "", text[position : found.start()], flags=re.IGNORECASE)
        before = re.sub(r"(?<=[a-z]) \([^()]*\) ?$", "", before).rstrip(" ,:([")
        *_, name = re.split(r"[,;/|+)\]]|\bor\b|\band\b", before, flags=re.IGNORECASE)
        marks, position = found["marks"].lower(), found.end()
        melee = "melee" in marks or ("ranged" not in marks and is_melee(name))
        damage = str(parse((found["dice"] or found["fixed"]) + (found["edge"] or "")))
        weapon = Weapon(attack_name(name), damage, melee, "a" in marks.replace("ranged", ""))
        if traits := _TRAITS.match(text, position):
            weapon, position = with_traits(weapon, traits[0]), traits.end()
        weapons.append(weapon)
    return weapons[:MOST_ATTACKS]
