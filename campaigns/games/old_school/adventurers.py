"""An old-school sheet, for characters and foes alike."""

from bisect import bisect_right
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import ArmourParts, Creature
from campaigns.engine.house_rules import HouseRules, Setting
from campaigns.engine.sheet_entries import Item
from campaigns.games.gear import Gear, free_name
from campaigns.games.old_school.arms import SHIELD, Shield, Weapon
from campaigns.games.old_school.spells import Spell

ARMOUR_CLASS = Setting(
    "armour_class",
    "Armour Class",
    {"ascending": "Ascending AC, with an attack bonus", "descending": "Descending AC, with THAC0"},
    "old-school#attacks",
)
FLED = "fled"
UNARMOURED = 10
SAVES = {  # each field's name in B/X, and in Dolmenwood
    "save_doom": ("Death", "Doom"),
    "save_ray": ("Wands", "Ray"),
    "save_hold": ("Paralysis", "Hold"),
    "save_blast": ("Breath", "Blast"),
    "save_spell": ("Spells", "Spell"),
}
ABILITIES = ("strength", "intelligence", "wisdom", "dexterity", "constitution", "charisma")
_MODIFIER_STEPS = (4, 6, 9, 13, 16, 18)  # the scores at which the modifier rises, from -3
# The least and the most of each number that can be asked for in mid-fight. The sheet takes all of these.
RANGES = {"ac": (0, 99), "descending_ac": (-80, 19), "morale": (2, 12), "max_hp": (1, 9999)}
RANGES |= dict.fromkeys(SAVES, (1, 20)) | dict.fromkeys(ABILITIES, (1, 99))


class Attack(Struct, frozen=True):
    """A line of a stat block, such as 2 claws for 1d4 each."""

    name: str
    damage: str = "1d6"
    count: int = 1
    bonus: int | None = None  # in place of the creature's
    instead: bool = False  # it follows an "or", so it is not made together with the lines before it


class Adventurer(Creature, frozen=True, kw_only=True, tag="adventurer"):
    GUESSES = {"ac": 12, "descending_ac": 7, "max_hp": 8, "morale": 7} | dict.fromkeys(SAVES, 14)
    GUESSES |= dict.fromkeys(ABILITIES, 10)
    TRACKS = ("max_hp", "hp_lost")
    ARMOUR = "AC"

    kindred: str = ""
    calling: str = ""  # the class
    level: int = 1
    alignment: str = ""
    retainer: bool = False
    xp: int = 0  # earned by a character; at stake for a foe
    next_level: int | None = None
    max_hp: int | None = None
    hp_lost: int = 0
    ac: int | None = None  # always ascending
    bonus: int = 0
    damage_bonus: int = 0
    hd: int = 1
    morale: int | None = None
    leader: bool = False
    mindless: bool = False
    attacks: tuple[Attack, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    last_weapon: str = ""  # what they last attacked with, on which a slip starts; blank for the first
    shield: Shield | None = None
    mount: str = ""
    gear: int = 0  # the weight of armour and kit, in coins
    save_doom: int | None = None
    save_ray: int | None = None
    save_hold: int | None = None
    save_blast: int | None = None
    save_spell: int | None = None
    strength: int | None = None
    intelligence: int | None = None
    wisdom: int | None = None
    dexterity: int | None = None
    constitution: int | None = None
    charisma: int | None = None
    spells: tuple[Spell, ...] = ()
    slots: tuple[int, ...] = ()  # how many spells of each rank a day, from the first

    def modifier(self, ability: str) -> int:
        return modifier_of(getattr(self, ability)) if ability in ABILITIES else 0

    @property
    def hit_dice(self) -> int:
        return self.level if self.is_character or self.retainer else self.hd

    @property
    def descending_ac(self) -> int | None:
        return None if self.ac is None else flip_scale(self.ac)

    @classmethod
    def bounds(cls, field: str) -> tuple[int, int]:
        return RANGES.get(field) or super().bounds(field)

    def given(self, field: str, number: int) -> Self:
        return (
            replace(self, ac=flip_scale(number)) if field == "descending_ac" else super().given(field, number)
        )

    @property
    def hp(self) -> int:
        return max(0, (self.max_hp or 0) - self.hp_lost)

    @property
    def described(self) -> str:
        words = (word.lower() for word in (self.alignment, self.kindred, self.calling) if word)
        return " ".join(dict.fromkeys(words))

    @property
    def down(self) -> bool:
        return self.max_hp is not None and self.hp == 0

    @property
    def nearly_down(self) -> bool:
        return self.hp_lost > 0 and 0 < self.hp <= max(1, (self.max_hp or 0) // 4)

    def hurt(self, amount: int) -> Self:
        lost = self.hp_lost + max(0, amount)
        return replace(self, hp_lost=lost if self.max_hp is None else min(lost, self.max_hp))

    def harm_since(self, before: Self) -> Literal["", "hurt"]:
        return "hurt" if self.hp_lost > before.hp_lost else ""

    def healed(self, amount: int) -> Self:
        return replace(self, hp_lost=max(0, self.hp_lost - max(0, amount)))

    def restored(self) -> Self:
        return replace(self.rested(), hp_lost=0)

    def rested(self) -> Self:
        """A copy with its slots and lost spells back."""
        return replace(self, spells=tuple(replace(spell, cast=0, lost=False) for spell in self.spells))

    @property
    def carried(self) -> Gear:
        """A shield that was chosen on the sheet is among the gear."""
        gear, shield = self.items, self.shield
        if not shield:
            return gear
        if not any(item.shield and item.worn for item in gear):
            name = free_name(shield.name, (item.name for item in gear))
            gear = (*gear, Item(name, armour=1, shield=True, worn=True))
        guard = None if shield.line == SHIELD.line else (shield.block, shield.parry)
        return tuple(replace(item, guard=guard) if item.shield and item.worn else item for item in gear)

    def carrying(self, gear: Gear) -> Self:
        before, shield = self.carried, _shield_of(gear)
        # A shield that only the sheet names stays that way until something is done with it.
        named_only = before[len(self.items) :]
        items = tuple(item for item in gear if item not in named_only)
        return replace(self, items=items, shield=self.shield if shield == _shield_of(before) else shield)

    @property
    def armour_number(self) -> int | None:
        return self.ac

    def with_armour_number(self, number: int) -> Self:
        return replace(self, ac=number)

    def armour_parts(self, suit: ArmourParts, extras: ArmourParts) -> ArmourParts:
        parts = [*(suit or [("Unarmoured", UNARMOURED)]), *extras]
        return [*parts, ("DEX", dexterity)] if (dexterity := self.modifier("dexterity")) else parts

    def armour_words(self, number: int, rules: HouseRules) -> str:
        return f"AC {shown_ac(number, rules)}"

    def staged(self, on: bool) -> Self:
        """A copy that is on stage, or off it. Coming back clears "fled"."""
        conditions = tuple(condition for condition in self.conditions if not (on and condition == FLED))
        return replace(self, on_stage=on, conditions=conditions)


def _shield_of(gear: Gear) -> Shield | None:
    item = next((item for item in gear if item.shield and item.worn and not item.destroyed), None)
    if item is None or item.guard is None:
        return SHIELD if item else None
    block, parry = (min(max(sides, 0), limits.SIDES) for sides in item.guard)
    return Shield(item.name, block, parry)


def modifier_of(score: int | None) -> int:
    """0 for a score that the sheet does not have."""
    return 0 if score is None else bisect_right(_MODIFIER_STEPS, score) - 3


def flip_scale(number: int) -> int:
    """Converts ascending AC to descending, or an attack bonus to THAC0, or either back again."""
    return 19 - number


def save_names(system: str) -> dict[str, str]:
    return {field: dolmenwood if system == "dolmenwood" else bx for field, (bx, dolmenwood) in SAVES.items()}


def descends(rules: HouseRules) -> bool:
    """Whether the campaign uses descending AC."""
    return rules[ARMOUR_CLASS] == "descending"


def shown_ac(ac: int, rules: HouseRules) -> str:
    return f"{flip_scale(ac)} [{ac}]" if descends(rules) else str(ac)
