"""A weapon as one line of text: `Pulse rifle 3d10, 5 shots, gunshot`."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from campaigns.engine import limits, notation
from campaigns.engine.notation import Edge
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, listed, plain_name
from campaigns.games.mothership.spacers import Weapon, WoundType

MOST_SHOTS = 999
MOST_SPARES = 99
MOST_TARGETS = 20

_WOUND_WORDS = {
    WoundType.BLUNT: r"blunt(?:[ -]?force)?",
    WoundType.BLEEDING: r"bleed(?:ing)?",
    WoundType.GUNSHOT: r"gun[ -]?shots?",
    WoundType.FIRE: r"(?:fire ?(?:[/&]|and) ?)?explosi(?:ves?|ons?)|fire",
    WoundType.GORE: r"gore(?: ?(?:[/&]|and) ?massive)?",
}
_ANY_WOUND = "|".join(_WOUND_WORDS.values())
_WOUND = re.compile(
    rf"\b(?:(?:wounds?(?: type)?:? ?)?(?P<type>{_ANY_WOUND})(?: wounds?)?|wounds?(?= ?[\[(][+-]))\b"
    r"(?: ?[\[(](?P<edge>[+-])[\])])?",
    re.IGNORECASE,
)
_COUNT = r"(?:(?P<left>[0-9]{1,9}) ?(?:/|of) ?)?(?P<most>[0-9]{1,9})"
_SHOTS = (
    re.compile(rf"(?<![\w/]){_COUNT} ?(?:shots?|rounds|ammo)\b(?! ?:)", re.IGNORECASE),
    re.compile(rf"\b(?:shots|ammo) ?:? ?{_COUNT}\b", re.IGNORECASE),
)
_RELOADS = r"(?:(?:spare|extra) )?(?:mags?|magazines?|clips?|reloads?)|spares?"
_SPARES = (
    re.compile(rf"(?:\+ ?|(?<![\w/]))(?P<most>[0-9]{{1,9}}|no) ?(?:{_RELOADS})\b(?! ?:)", re.IGNORECASE),
    re.compile(rf"\b(?:{_RELOADS}) ?: ?(?P<most>[0-9]{{1,9}})\b", re.IGNORECASE),
)
_TARGETS = (
    re.compile(r"(?:\b(?:hits|up to) )*(?<!\w)(?P<most>[0-9]{1,9}) ?targets?\b(?! ?:)", re.IGNORECASE),
    re.compile(r"\btargets ?:? ?(?P<most>[0-9]{1,9})\b", re.IGNORECASE),
)
_MELEE = re.compile(r"\bmelee\b", re.IGNORECASE)
_ANTI_ARMOR = re.compile(r"\banti[- ]?armou?r\b|\bAA\b", re.IGNORECASE)
_RANGE = re.compile(r"\b(?:range:? ?)?(adjacent|close|long|extreme|ranged)(?: range)?\b", re.IGNORECASE)
_DIE = re.compile(r"(?<![\w'])\d*d[\d%]", re.IGNORECASE)
_LAST_NUMBER = re.compile(r"(?<![\w'])\d+\b(?=\D*$)")
_BREAK = re.compile(r"[(),:;|]|\b(?:dmg|damage)\b", re.IGNORECASE)
_SIGNS = str.maketrans("–—−＋", "---+")


def wound_type_in(text: str) -> WoundType:
    """The type that a heading such as "Fire & Explosives" names, if it names one."""
    found = (kind for kind, words in _WOUND_WORDS.items() if re.search(rf"\b(?:{words})\b", text, re.I))
    return next(found, WoundType.NONE)


def read_weapon(line: str, stock: Iterable[Weapon] = ()) -> Weapon:
    """Reads a line such as "Cutter: 1d100 (melee, anti-armour)". A name alone is looked up in `stock`.

    "3/5 shots" is a weapon that has fired twice. Raises Refused.
    """
    line = " ".join(line.replace("\t", "|").split())
    if stocked := next((weapon for weapon in stock if plain_name(weapon.name) == plain_name(line)), None):
        return stocked
    rest, shots = _without(_SHOTS, _ANTI_ARMOR.sub(",", _MELEE.sub(",", line)))
    rest, spare = _without(_SPARES, rest)
    rest, targets = _without(_TARGETS, rest)
    if not (damage := _DIE.search(rest) or _LAST_NUMBER.search(rest)):
        raise _no_damage(line)
    name, set_apart = _name_and_traits(rest[: damage.start()])
    tail = f"{rest[damage.start() :]}, {set_apart}".translate(_SIGNS)
    wound, wound_edge = _wound(line, tail)
    weapon = Weapon(
        name,
        _damage(line, _RANGE.sub(",", _WOUND.sub(",", tail))),
        melee=bool(_MELEE.search(line)) or "adjacent" in tail.casefold(),
        anti_armor=bool(_ANTI_ARMOR.search(line)),
        wound=wound,
        wound_edge=wound_edge,
        targets=int(targets["most"]) if targets else 1,
    )
    if not 1 <= weapon.targets <= MOST_TARGETS:
        raise Refused(f"“{line}”: a weapon hits from 1 to {MOST_TARGETS} targets.")
    weapon = _loaded(line, weapon, shots) if shots else weapon
    return _with_spares(line, weapon, spare["most"]) if spare else weapon


def write_weapon(weapon: Weapon) -> str:
    """A line that `read_weapon` reads back as the weapon when it is full."""
    return f"{weapon.name} {details(weapon)}"


def details(weapon: Weapon) -> str:
    """Its line without its name."""
    shots = [] if weapon.shots is None else [counted(weapon.shots, "shot")]
    return ", ".join([weapon.damage, *shots, *spares(weapon), *traits(weapon)])


def spares(weapon: Weapon) -> list[str]:
    return [] if weapon.spare is None else [f"{weapon.spare or 'no'} spare"]


def traits(weapon: Weapon) -> list[str]:
    """All that a line says of it but its name, damage, shots and spares."""
    said = {
        "melee": weapon.melee,
        "anti-armour": weapon.anti_armor,
        f"{weapon.targets} targets": weapon.targets > 1,
        f"{weapon.wound or 'wound'}{weapon.wound_edge.mark}": weapon.wound or weapon.wound_edge,
    }
    return [words for words, holds in said.items() if holds]


def shots_left(weapon: Weapon) -> str:
    return f"{weapon.name} " + (f"has {counted(weapon.left, 'shot')} left" if weapon.left else "is empty")


def says_shots_left(line: str) -> bool:
    """Whether a line gives the shots as "3/5", and not only how many the weapon holds."""
    _, shots = _without(_SHOTS, " ".join(line.split()))
    return bool(shots and shots["left"])


def _no_damage(line: str) -> Refused:
    return Refused(f"“{line}” has no damage. Write it like “Rifle 3d10”.")


def _without(spellings: Iterable[re.Pattern[str]], text: str) -> tuple[str, re.Match[str] | None]:
    for pattern in spellings:
        if found := pattern.search(text):
            return f"{text[: found.start()]},{text[found.end() :]}", found
    return text, None


def _name_and_traits(head: str) -> tuple[str, str]:
    """Splits what stands before the damage. "Fire axe" is all name, and "Torch (fire)" is not."""
    parts = [part for found in _BREAK.split(head) if (part := found.strip())]
    set_apart = [part for part in parts[1:] if _WOUND.fullmatch(part) or _RANGE.fullmatch(part)]
    name = " ".join([*parts[:1], *(part for part in parts[1:] if part not in set_apart)])
    return name.strip(" -–—•*")[: limits.NAME].strip() or "Attack", ", ".join(set_apart)


def _wound(line: str, tail: str) -> tuple[WoundType, Edge]:
    found = list(_WOUND.finditer(tail))
    kinds = list(dict.fromkeys(wound_type_in(wound["type"]) for wound in found if wound["type"]))
    if len(kinds) > 1:
        raise Refused(f"“{line}” names {listed(kinds)}. Give a weapon one wound type.")
    edge = notation.net_edge(*(Edge(wound["edge"] or "") for wound in found))
    return kinds[0] if kinds else WoundType.NONE, edge


def _damage(line: str, tail: str) -> str:
    """The dice, once every trait that is known has been taken out of the tail."""
    tail = re.sub(r"\(([+-])\)", r"[\1]", tail)
    text = " ".join(_BREAK.sub(" ", re.sub(r"\band\b|\[[, ]*\]", " ", tail)).split()).rstrip(" .-/")
    if unknown := re.search(r"[^\W\d]{3,}.*", text):
        if not _DIE.search(text):
            raise _no_damage(line)
        raise Refused(
            f"“{line}”: “{unknown[0]}” is not understood. After the damage can come shots, spares, targets,"
            f" melee, anti-armour and a wound type: {listed(_WOUND_WORDS, 'or')}."
        )
    return str(notation.parse(text))


def _loaded(line: str, weapon: Weapon, shots: re.Match[str]) -> Weapon:
    most = int(shots["most"])
    left = int(shots["left"] or most)
    if not 1 <= most <= MOST_SHOTS:
        raise Refused(f"“{line}”: a weapon holds from 1 to {MOST_SHOTS} shots.")
    if left > most:
        raise Refused(f"“{line}” has more shots left than it holds.")
    return replace(weapon, shots=most, spent=most - left)


def _with_spares(line: str, weapon: Weapon, typed: str) -> Weapon:
    if weapon.shots is None:
        raise Refused(f"“{line}” has spares but no shots. Say how many it holds, such as “5 shots”.")
    spare = int(typed) if typed.isdecimal() else 0
    if spare > MOST_SPARES:
        raise Refused(f"“{line}”: a weapon has at most {MOST_SPARES} spares.")
    return replace(weapon, spare=spare)
