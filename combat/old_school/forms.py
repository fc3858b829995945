"""The old-school sheet as a form, for a character and for a foe."""

from functools import partial
from typing import Any

from django import forms
from django.utils.html import format_html
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.refusal import Refused
from campaigns.games.armour import typed_over, with_shield
from campaigns.games.old_school.adventurers import (
    RANGES,
    SAVES,
    Adventurer,
    Attack,
    flip_scale,
    modifier_of,
    save_names,
)
from campaigns.games.old_school.arms import Weapon, name_key
from campaigns.games.old_school.classes import SHORT
from campaigns.table.sheet_forms import ListField, SheetForm, number, offer, prose, words
from combat.old_school.spell_sheet import SlotsField, SpellsField, rewritten
from combat.rules.old_school import stat_lines
from combat.rules.old_school.armoury import Armoury, armoury_of
from combat.rules.old_school.wielding import NAMELESS

ROLES = {"character": "A player's character", "retainer": "A retainer: half a share of XP", "ally": "An ally"}
_MOST_XP = 99_999_999
# Each number that can be given either way: its other field, and the two in words.
_TWO_WAY_FIELDS = {
    "ac": ("descending_ac", "The two kinds of AC"),
    "bonus": ("thac0", "Attack bonus and THAC0"),
}


def _flag(label: str) -> forms.BooleanField:
    return forms.BooleanField(label=label, required=False)


def _save(field: str) -> forms.IntegerField:
    least, most = RANGES[field]
    return number("", most, least)


class _AdventurerForm(SheetForm):
    hp = number("Hp", 9999)
    max_hp = number("Max hp", 9999, 1)
    ac, descending_ac = number("Ascending AC", 99, -80), number("Descending AC", 99, -80)
    bonus, thac0 = number("Attack bonus", 99, -80), number("THAC0", 99, -80)
    damage_bonus = number("Damage bonus", 99, -99)
    morale = number("Morale", 12, 2)
    save_doom, save_ray, save_hold, save_blast, save_spell = map(_save, SAVES)
    attacks = ListField(
        stat_lines.read_attack,
        stat_lines.write_attack,
        label="Attacks",
        help_text="One a line, all made together: 2 × claw 1d4. Start with “or” for another choice.",
    )
    shield = forms.ChoiceField(label="Shield", required=False)
    mount = words("Mount", "With one, slips start with a lance set to strike from the saddle.")
    alignment = words("Alignment")
    conditions = ListField(
        label="Conditions", help_text="One a line: Deaf. Or: Dazed [-] for 2 rounds. Everyone sees them."
    )

    GAME = "bx"

    creature: Adventurer

    @classmethod
    def for_game(cls, game: str) -> type[SheetForm]:
        return type(cls.__name__, (cls,), {"GAME": game})

    def __init__(self, data: Any, creature: Creature, **options: Any) -> None:
        super().__init__(data, creature, **options)
        for field, name in save_names(self.GAME).items():
            self.fields[field].label = f"{name} save"
        carried = [self.creature.shield] if self.creature.shield else []
        self.shields = {
            stat_lines.write_shield(shield): shield
            for shield in (*self.armoury.all_shields.values(), *carried)
        }
        offer(self.fields["shield"], [("", "None"), *((line, line) for line in self.shields)])

    @property
    def armoury(self) -> Armoury:
        return armoury_of(self.board)

    def _weapon_lines(self, name: str, label: str, hint: str) -> None:
        read = partial(stat_lines.read_weapon, armoury=self.armoury)
        self.fields[name] = ListField(
            read, stat_lines.write_weapon, label=label, help_text=hint, show_hidden_initial=True
        )

    def read(self, name: str) -> Any:
        adventurer = self.creature
        if name in ("bonus", "thac0", "damage_bonus", "xp") and not adventurer.name:
            return None
        match name:
            case "hp":
                return None if adventurer.max_hp is None else adventurer.hp
            case "thac0":
                return flip_scale(adventurer.bonus)
            case "shield":
                return stat_lines.write_shield(adventurer.shield) if adventurer.shield else ""
        return super().read(name)

    def write(self, creature: Adventurer, changes: dict[str, Any]) -> Creature:
        for name, (twin, both) in _TWO_WAY_FIELDS.items():
            if (given := changes.pop(twin, None)) is None:
                continue
            if changes.get(name) not in (None, flip_scale(given)):
                raise Refused(f"{both} must add up to 19. Give only one.", twin)
            changes[name] = flip_scale(given)
        hp = changes.pop("hp", None)
        if "shield" in changes:
            creature = with_shield(creature, self.shields.get(changes.pop("shield")))
        adventurer = super().write(creature, changes)
        assert isinstance(adventurer, Adventurer)
        if hp is None:
            return adventurer.hurt(0)
        most = adventurer.max_hp or hp
        if hp > most or not most:
            raise Refused(f"Hp can be at most {most}." if most else "Give the max hp too.", "hp")
        return replace(adventurer, max_hp=most, hp_lost=most - hp)


class AdventurerForm(_AdventurerForm):
    player = words("Player")
    role = forms.ChoiceField(label="Role", choices=list(ROLES.items()), required=False)
    kindred, calling = words("Kindred"), words("Class")
    level = number("Level", 99)
    strength, intelligence, wisdom, dexterity, constitution, charisma = (
        number(short, 99, 1) for short in SHORT.values()
    )
    xp, next_level = number("XP", _MOST_XP), number("Next level at", _MOST_XP, 1)
    gear = number("Gear weight", 99_999, hint="Coins, of what is not listed")
    weapons = forms.MultipleChoiceField(label="Weapons", required=False, widget=forms.CheckboxSelectMultiple)
    other_weapons = ListField()
    notes = prose("Notes and gear")
    secret = prose("Warden's secret", "Only the Warden sees this.")

    WARDENS_OWN = ("secret", "role", "morale")
    field_order = [
        *("name", *SHORT, "hp", "max_hp", "ac", "descending_ac", "bonus", "thac0", "damage_bonus"),
        *("level", "morale"),
        *("xp", "next_level", "gear", "weapons", "other_weapons", "attacks", "shield", "mount", *SAVES),
        *("kindred", "calling", "alignment", "player", "role"),
    ]

    def __init__(self, data: Any, creature: Creature, **options: Any) -> None:
        super().__init__(data, creature, **options)
        offer(
            self.fields["weapons"],
            ((key, _weapon_label(weapon)) for key, weapon in self.armoury.all_weapons.items()),
        )
        self._weapon_lines("other_weapons", "Other weapons", "One a line: Shortbow d6 Missile, Two-handed")
        self.fields["ac"].help_text = "With DEX"
        self.fields["bonus"].help_text = "Without STR or DEX"
        self.fields["damage_bonus"].help_text = "Without STR"
        if self.creature.is_character:
            self.fields.pop("morale", None)
            if not self.creature.attacks:
                del self.fields["attacks"]

    def _listed(self, weapon: Weapon) -> bool:
        return self.armoury.all_weapons.get(name_key(weapon.name)) == weapon

    def read(self, name: str) -> Any:
        adventurer = self.creature
        match name:
            case "role":
                if adventurer.retainer:
                    return "retainer"
                return "ally" if adventurer.npc else "character"
            case "weapons":
                return [name_key(weapon.name) for weapon in adventurer.weapons if self._listed(weapon)]
            case "other_weapons":
                return tuple(weapon for weapon in adventurer.weapons if not self._listed(weapon))
        return super().read(name)

    def write(self, creature: Adventurer, changes: dict[str, Any]) -> Creature:
        if role := changes.pop("role", ""):
            changes |= {"npc": role != "character", "retainer": role == "retainer"}
        if changes.get("level") is not None:
            changes["hd"] = changes["level"]
        if {"weapons", "other_weapons"} & set(changes):
            ticked = [self.armoury.all_weapons[key] for key in changes.get("weapons", self.read("weapons"))]
            carried = [*ticked, *changes.pop("other_weapons", self.read("other_weapons"))]
            # The one in hand stays first.
            kept = [weapon for weapon in creature.weapons if weapon in carried]
            changes["weapons"] = _distinct((*kept, *carried), "other_weapons")
        if changes.get("dexterity") and not {"ac", "descending_ac"} & set(changes):
            creature = _with_ac_for(creature, changes["dexterity"])
        return super().write(creature, changes)


def _with_ac_for(adventurer: Adventurer, dexterity: int) -> Adventurer:
    """AC follows a change of DEX. One that was typed before the sheet had a DEX is taken to hold it."""
    from_gear = any(item.armour for item in adventurer.items) and not typed_over(adventurer)
    if adventurer.ac is None or (adventurer.dexterity is None and not from_gear):
        return adventurer
    rise = modifier_of(dexterity) - adventurer.modifier("dexterity")
    return replace(adventurer, ac=min(99, adventurer.ac + rise))


def _weapon_label(weapon: Weapon) -> str:
    return format_html("{}<small>{}</small>", weapon.name, weapon.line)


def _distinct(weapons: tuple[Weapon, ...], field: str) -> tuple[Weapon, ...]:
    weapons = tuple(dict.fromkeys(weapons))
    if len({name_key(weapon.name) for weapon in weapons}) < len(weapons):
        raise Refused("Give each weapon a name of its own.", field)
    return weapons


class AdventurerFoeForm(_AdventurerForm):
    hd = number("Hit Dice", 99, hint="0 if under 1")
    xp = number("XP", _MOST_XP)
    weapons = ListField()
    spells = SpellsField(label="Spells", help_text="One a line: Fireball (3): 5d6, 6 targets, save for half")
    slots = SlotsField(label="Spell slots", help_text="For each rank: 2, 1. Empty if they are not counted.")
    group = words("Group", "Those of one group share their morale. Empty for its own name.")
    leader, mindless = _flag("Leads its group"), _flag("Mindless")
    notes = prose("Notes")

    LATER = ("hp", "conditions")
    field_order = [
        *("name", "hp", "max_hp", "hd", "morale", "xp", "ac", "descending_ac", "bonus", "thac0"),
        *("damage_bonus", "weapons", "attacks", "group", "leader", "mindless", "shield", "mount", *SAVES),
        *("spells", "slots"),
    ]

    def __init__(self, data: Any, creature: Creature, **options: Any) -> None:
        super().__init__(data, creature, **options)
        hint = "One a line: Spear, or Flail d8 Heavy. With no weapon or attack it deals 1d6."
        self._weapon_lines("weapons", "Weapons", hint)

    def write(self, creature: Adventurer, changes: dict[str, Any]) -> Creature:
        if "spells" in changes:
            changes["spells"] = rewritten(creature.spells, creature.spells, changes["spells"])
        adventurer = super().write(creature, changes)
        assert isinstance(adventurer, Adventurer)
        if not (creature.name or adventurer.weapons or adventurer.attacks):
            return replace(adventurer, attacks=(Attack(NAMELESS),))
        return replace(adventurer, weapons=_distinct(adventurer.weapons, "weapons"))
