"""What every reader gives: entries that are not stored yet, each with what was doubtful about it."""

from enum import StrEnum
from typing import Any

import msgspec
from msgspec import UNSET, Struct, UnsetType

from campaigns.engine.sheet_entries import Item, OwnRoll
from campaigns.games.money import BX, Coinage
from campaigns.games.mothership.spacers import Skill, Weapon
from campaigns.games.old_school import arms
from campaigns.games.old_school.adventurers import Attack
from campaigns.games.old_school.spells import Spell


class Kind(StrEnum):
    CHARACTER = "character"
    FOE = "foe"
    SHIP = "ship"
    ITEM = "item"


class Game(StrEnum):
    MOTHERSHIP = "mothership"
    OLD_SCHOOL = "old-school"


class Context(Struct, frozen=True, kw_only=True):
    """What a reader needs to know of the campaign, since the text does not say it."""

    descending: bool = False  # the kind of an AC that stands alone
    coinage: Coinage = BX
    save_letters: str = "DWPBS"
    expected: Kind | None = None  # what the Warden came to add
    armoury: tuple[arms.Weapon, ...] = ()  # the Warden's own weapons


class Doubt(Struct, frozen=True):
    """A warning that one field of an entry was guessed, changed or left out."""

    field: str
    text: str
    other: int | None = None  # the other reading of an AC that could be either kind
    routine: bool = False  # it is said, but hardly needs checking


class Entry(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """A character, foe, ship or item as it was read.

    Its keys are those of scenario files. What was not given, or could not be read, keeps its default.
    """

    name: str
    kind: Kind
    game: Game | None = None
    side: str = ""
    count: int | None = None
    group: str = ""
    player: str = ""
    retainer: bool = False

    kindred: str = ""
    calling: str = msgspec.field(default="", name="class")
    level: int | None = None
    alignment: str = ""
    ac: int | None = None  # always ascending
    hd: int | None = None
    hit_dice: str = ""  # what its hp are rolled with
    hp: int | None = None
    max_hp: int | None = None
    each_hp: tuple[int, ...] = ()  # for a group whose members differ
    bonus: int | None = None
    damage_bonus: int | None = None
    morale: int | None = None
    leader_morale: int | None = None
    leader_name: str = ""
    leader: bool = False
    mindless: bool = False
    xp: int | None = None
    next_level: int | None = None
    save_doom: int | None = None
    save_ray: int | None = None
    save_hold: int | None = None
    save_blast: int | None = None
    save_spell: int | None = None
    attacks: tuple[Attack, ...] = ()
    weapon: str = ""
    shield: bool = False
    intelligence: int | None = None  # `strength` serves both games
    wisdom: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    charisma: int | None = None
    spells: tuple[Spell, ...] = ()
    slots: tuple[int, ...] = ()
    rolls: tuple[OwnRoll, ...] = ()
    items: tuple[Item, ...] = ()

    strength: int | None = None
    speed: int | None = None
    intellect: int | None = None
    combat: int | None = None
    instinct: int | None = None
    sanity: int | None = None
    fear: int | None = None
    body: int | None = None
    health: int | None = None
    max_health: int | None = None
    wounds: int | None = None
    max_wounds: int | None = None
    stress: int | None = None
    minimum_stress: int | None = None
    bleeding: int | None = None
    trauma: str = ""
    armor: int | None = None
    reduction: int | None = None
    weapons: tuple[Weapon, ...] = ()
    skills: tuple[Skill, ...] = ()
    damage: str = ""  # of the first attack
    anti_armor: bool = False

    fuel: int | None = None
    max_fuel: int | None = None
    hull: int | None = None
    hits: int | None = None

    quantity: int | None = None
    value: int | UnsetType | None = UNSET  # of one, in the smallest coin; None if nobody knows it yet
    weight: int | None = None
    magical: bool = False
    appraised: bool = False
    coin: bool = False
    holder: str = ""
    place: str = ""

    notes: str = ""
    secret: str = ""  # the Warden's alone
    sheet: dict[str, Any] = {}  # from a character file: the whole piece
    doubts: tuple[Doubt, ...] = ()


class Reading(Struct, frozen=True):
    """All that was read from one text or file."""

    entries: tuple[Entry, ...] = ()
    remarks: tuple[str, ...] = ()  # about the text as a whole, or parts of it that gave no entry

    def __add__(self, other: "Reading") -> "Reading":
        return Reading(self.entries + other.entries, self.remarks + other.remarks)

    @property
    def warnings(self) -> list[str]:
        doubts = (
            f"{entry.name}, {doubt.field}: {doubt.text}" for entry in self.entries for doubt in entry.doubts
        )
        return [*self.remarks, *doubts]

    def printed(self) -> dict[str, Any]:
        entries = msgspec.to_builtins(self.entries)
        read = [{key: entry[key] for key in entry if key not in ("doubts", "sheet")} for entry in entries]
        for entry in (entry for entry in read if "weapons" in entry):
            entry["weapons"] = [_printed_weapon(weapon) for weapon in entry["weapons"]]
        return {"read": read, "warnings": self.warnings}


def _printed_weapon(weapon: dict[str, Any]) -> dict[str, Any]:
    """It always has its name, damage, `melee` and `anti_armor`, and the rest only if they say something."""
    usual = msgspec.to_builtins(Weapon("", ""))
    always = ("name", "damage", "melee", "anti_armor")
    return {key: value for key, value in weapon.items() if key in always or value != usual[key]}
