"""Old-school classes and kindreds as data, and the bare numbers that Facedown ships for them."""

from collections.abc import Sequence
from enum import StrEnum
from functools import cache
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from campaigns.engine.sheet_entries import OwnRoll
from campaigns.games.old_school.adventurers import ABILITIES, SAVES, Adventurer

MOST_LEVELS = 99
MOST_XP = 10_000_000
MOST_RANKS = 9
MOST_SLOTS = 20
LARGEST_DIE = 100
GAMES = {"bx": "B/X", "dolmenwood": "Dolmenwood"}
SHORT = {ability: ability[:3].upper() for ability in ABILITIES}
_PRIME_XP = ((16, 10), (13, 5), (9, 0), (6, -10))  # from each score up, the percentage; under all, -20

Slots = Annotated[tuple[Annotated[int, Meta(ge=0, le=MOST_SLOTS)], ...], Meta(max_length=MOST_RANKS)]


class Level(Struct, frozen=True, omit_defaults=True):
    """A row of a class's table. Whatever is None or empty is not known."""

    level: Annotated[int, Meta(ge=1, le=MOST_LEVELS)]
    xp: Annotated[int, Meta(ge=0, le=MOST_XP)] | None = None
    fixed_hp: Annotated[int, Meta(ge=0, le=999)] | None = None  # gained in place of the Hit Die and CON
    attack: Annotated[int, Meta(ge=-80, le=99)] | None = None
    saves: tuple[Annotated[int, Meta(ge=1, le=20)], ...] = ()  # in the sheet's order
    slots: Slots | None = None
    rolls: tuple[OwnRoll, ...] = ()

    def __post_init__(self) -> None:
        if len(self.saves) not in (0, len(SAVES)):
            raise ValueError("A level has five saves, or none.")


class TwoPrimes(StrEnum):
    LOWEST = "lowest"
    BOTH = "both"
    EITHER = "either"


TWO_PRIMES = {
    TwoPrimes.LOWEST: "The lower one counts",
    TwoPrimes.BOTH: "5% with both at 13, and 10% with the first at 16",
    TwoPrimes.EITHER: "5% with one at 13, and 10% with both",
}


class AdventurerClass(Struct, frozen=True, omit_defaults=True):
    name: str
    primes: tuple[str, ...] = ()  # the sheet's fields
    two_primes: TwoPrimes = TwoPrimes.LOWEST
    die: Annotated[int, Meta(ge=1, le=LARGEST_DIE)] | None = None
    kindred: str = ""  # of everyone who has the class
    kit: tuple[str, ...] = ()  # lines of gear for a character who is rolled at random
    levels: tuple[Level, ...] = ()

    def __post_init__(self) -> None:
        if not set(self.primes) <= set(ABILITIES):
            raise ValueError("A prime ability must be one of the six.")

    def at(self, level: int) -> Level:
        return next((row for row in self.levels if row.level == level), Level(level))

    def with_level(self, row: Level) -> "AdventurerClass":
        others = (other for other in self.levels if other.level != row.level)
        return replace(self, levels=tuple(sorted((*others, row), key=lambda other: other.level)))

    @property
    def casts(self) -> bool:
        return any(row.slots for row in self.levels)

    def prime_percent(self, adventurer: Adventurer) -> int:
        """What the prime abilities add to XP. Nothing, if the sheet lacks one of them."""
        scores: list[int] = [getattr(adventurer, prime) for prime in self.primes]
        if not scores or None in scores:
            return 0
        high = sum(score >= 13 for score in scores)
        if len(scores) == 1 or self.two_primes is TwoPrimes.LOWEST:
            return next((percent for least, percent in _PRIME_XP if min(scores) >= least), -20)
        if self.two_primes is TwoPrimes.EITHER:
            return 10 if high == len(scores) else 5 if high else 0
        return 0 if high < len(scores) else 10 if scores[0] >= 16 else 5


class Kindred(Struct, frozen=True):
    name: str
    xp_percent: Annotated[int, Meta(ge=-50, le=100)] = 0


KINDREDS = {
    "dolmenwood": (
        Kindred("Human", 10),
        *map(Kindred, ("Breggle", "Elf", "Grimalkin", "Mossling", "Woodgrue")),
    )
}

STR, INT, WIS, DEX, CON, CHA = ABILITIES
_ARCANE = ((1,), (2,), (2, 1))
_HOLY = ((), (1,), (2,))
_FIRST_CHANCES = {"Traps": 10, "Hide": 10, "Open locks": 15, "Move silently": 20, "Pick pockets": 20}
_BX_THIEF = [
    (
        OwnRoll("Climb", "1d100", 87 + rise, under=True),
        *(OwnRoll(name, "1d100", first + 5 * rise, under=True) for name, first in _FIRST_CHANCES.items()),
        OwnRoll("Hear noise", "1d6", hear, under=True),
    )
    for rise, hear in enumerate((2, 2, 3))
]
_DOLMENWOOD_THIEF = [
    (
        OwnRoll("Climb Wall", "1d6", 4),
        *(OwnRoll(name, "1d6", 5) for name in ("Pick Lock", "Stealth")),
        *(OwnRoll(name, "1d6", 6) for name in ("Decipher Document", "Disarm Mechanism", "Legerdemain")),
    )
]


def _class(
    name: str,
    primes: tuple[str, ...],
    die: int,
    attack: int,
    saves: tuple[int, ...],
    second_level: int,
    kit: str,
    *,
    slots: Sequence[tuple[int, ...]] = (),
    rolls: Sequence[tuple[OwnRoll, ...]] = (),
    better_at_third: bool = False,
    kindred: str = "",
) -> AdventurerClass:
    """Levels 1 to 3, and the XP for level 4. In these levels each threshold is twice the last."""
    levels = [
        Level(
            index + 1,
            xp=second_level * index,
            attack=attack + gain,
            saves=tuple(save - gain for save in saves),
            slots=slots[index] if slots else None,
            rolls=rolls[index] if index < len(rolls) else (),
        )
        for index, gain in enumerate((0, 0, int(better_at_third)))
    ]
    levels.append(Level(4, xp=second_level * 4))
    return AdventurerClass(
        name, primes, die=die, kindred=kindred, kit=tuple(kit.split(", ")), levels=tuple(levels)
    )


def _dolmenwood(
    name: str,
    primes: tuple[str, ...],
    die: int,
    attack: int,
    saves: tuple[int, ...],
    second_level: int,
    kit: str,
    slots: Sequence[tuple[int, ...]] = (),
) -> AdventurerClass:
    rolls = _DOLMENWOOD_THIEF if name == "Thief" else ()
    better = name not in ("Friar", "Magician")
    return _class(
        name, primes, die, attack, saves, second_level, kit, slots=slots, rolls=rolls, better_at_third=better
    )


_SWORD, _LIGHT = "Longsword, Chain mail, Shield", "Shortsword, Leather armour"
_SHIPPED = {
    "bx": (
        _class(
            "Cleric", (WIS,), 6, 0, (11, 12, 14, 16, 15), 1500, "Warhammer, Chain mail, Shield", slots=_HOLY
        ),
        _class(
            "Dwarf", (STR,), 8, 0, (8, 9, 10, 13, 12), 2200, "Hand Axe, Chain mail, Shield", kindred="Dwarf"
        ),
        replace(
            _class("Elf", (INT, STR), 6, 0, (12, 13, 13, 15, 15), 4000, _SWORD, slots=_ARCANE, kindred="Elf"),
            two_primes=TwoPrimes.BOTH,
        ),
        _class("Fighter", (STR,), 8, 0, (12, 13, 14, 15, 16), 2000, _SWORD),
        replace(
            _class("Halfling", (DEX, STR), 6, 0, (8, 9, 10, 13, 12), 2000, _LIGHT, kindred="Halfling"),
            two_primes=TwoPrimes.EITHER,
        ),
        _class("Magic-user", (INT,), 4, 0, (13, 14, 13, 16, 15), 2500, "Dagger", slots=_ARCANE),
        _class("Thief", (DEX,), 4, 0, (13, 14, 13, 16, 15), 1200, _LIGHT, rolls=_BX_THIEF),
    ),
    "dolmenwood": (
        _dolmenwood("Bard", (CHA, DEX), 6, 0, (13, 14, 13, 15, 15), 1750, _LIGHT),
        _dolmenwood(
            "Cleric", (WIS,), 6, 0, (11, 12, 13, 16, 14), 1500, "Warhammer, Chain mail, Shield", _HOLY
        ),
        _dolmenwood("Enchanter", (CHA, INT), 6, 0, (11, 12, 13, 16, 14), 1750, _LIGHT),
        _dolmenwood("Fighter", (STR,), 8, 1, (12, 13, 14, 15, 16), 2000, _SWORD),
        _dolmenwood("Friar", (INT, WIS), 4, 0, (11, 12, 13, 16, 14), 1750, "Staff", _ARCANE),
        _dolmenwood("Hunter", (CON, DEX), 8, 1, (12, 13, 14, 15, 16), 2250, "Spear, Leather armour"),
        _dolmenwood("Knight", (CHA, STR), 8, 1, (12, 13, 12, 15, 15), 2250, _SWORD),
        _dolmenwood("Magician", (INT,), 4, 0, (14, 14, 13, 16, 14), 2500, "Staff", _ARCANE),
        _dolmenwood("Thief", (DEX,), 4, 0, (13, 14, 13, 15, 15), 1200, _LIGHT),
    ),
}
WIZARD = {"bx": "Magic-user", "dolmenwood": "Magician"}  # what "wizard" and "mage" mean in each game


@cache
def shipped(game: str) -> tuple[tuple[str, AdventurerClass], ...]:
    """Each class with its game, this game's first. The other's "Cleric" is "Cleric (B/X)"."""
    own = _SHIPPED[game]
    names = {calling.name for calling in own}
    others = (
        (other, replace(calling, name=f"{calling.name} ({title})") if calling.name in names else calling)
        for other, title in GAMES.items()
        if other != game
        for calling in _SHIPPED[other]
    )
    return (*((game, calling) for calling in own), *others)
