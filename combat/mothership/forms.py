"""The Mothership sheet as a form, for a character and for a foe."""

import re
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted
from campaigns.games.mothership.spacers import (
    MAX_STRESS,
    SAVES,
    SKILL_BONUSES,
    STATS,
    Cover,
    Skill,
    Spacer,
    Weapon,
)
from campaigns.games.mothership.weapon_lines import read_weapon, write_weapon
from campaigns.table.sheet_forms import ListField, SheetForm, number, prose, words


def read_skill(line: str) -> Skill:
    name, _, last = re.sub(r"[():+]", " ", line).strip().rpartition(" ")
    if not (name and last.isdecimal()):
        return Skill(line)
    if int(last) not in SKILL_BONUSES:
        raise Refused(f"“{line}”: a skill adds 10, 15 or 20.")
    return Skill(name.strip(" ,"), int(last))


class _SpacerForm(SheetForm):
    combat = number("Combat")
    weapons = ListField(
        read_weapon,
        write_weapon,
        label="Weapons",
        help_text="One a line: Rifle 3d10, or Claws 2d10 melee anti-armour",
    )
    max_wounds = number("Max Wounds", 99, 1)
    max_health = number("Max Health")
    wounds = number("Wounds", 99)
    health = number("Health")
    armor = number("Armour (AP)")
    reduction = number("Reduction")
    cover = forms.TypedChoiceField(
        label="Cover",
        choices=[(cover.value, cover.capitalize()) for cover in Cover],
        coerce=Cover,
        required=False,
        empty_value=None,
    )
    conditions = ListField(label="Conditions", help_text="One a line. Everyone sees them.")

    def read(self, name: str) -> Any:
        if name in ("health", "max_health") and not super().read("max_health"):
            return None
        return super().read(name)

    def clean_weapons(self) -> tuple[Weapon, ...]:
        weapons: tuple[Weapon, ...] = self.cleaned_data["weapons"]
        if len({weapon.name for weapon in weapons}) < len(weapons):
            raise forms.ValidationError("Give each weapon a name of its own.")
        return weapons

    def write(self, creature: Spacer, changes: dict[str, Any]) -> Creature:
        health = changes.pop("health", None)
        spacer = super().write(creature, changes)
        assert isinstance(spacer, Spacer)
        if spacer.wounds > spacer.max_wounds:
            raise Refused(f"Wounds can be at most {spacer.max_wounds}.", "wounds")
        if spacer.is_character and changes.get("max_health") == 0:
            raise Refused("A character's Max Health is at least 1.", "max_health")
        # A foe needs no Health: without it, each hit is a Wound.
        unset = 0 if spacer.transient else spacer.max_health
        most = spacer.max_health or health or unset
        if health is not None and (most or spacer.is_character):
            return _with_health(creature, replace(spacer, max_health=most), health)
        if most is None:
            return spacer
        if most and creature.max_health is None:
            return spacer.given("max_health", most)
        # Someone who gets up has no more Health than the least healing would give them.
        lost = most if creature.down and not spacer.down else spacer.health_lost
        return replace(spacer, max_health=most, health_lost=min(lost, max(0, most - 1)))


def _with_health(before: Spacer, spacer: Spacer, health: int) -> Spacer:
    """Applies a typed Health as damage or healing, unless the Wounds were typed with it."""
    if not (most := spacer.max_health):
        raise Refused("A character's Health is at least 1.", "health")
    if health > most:
        raise Refused(f"Health can be at most {most}.", "health")
    spacer = replace(spacer, health_lost=0)
    if not health:
        return spacer if spacer.wounds > before.wounds else spacer.hurt(most)
    if spacer.down and not before.down:
        raise Refused(f"At {counted(spacer.wounds, 'Wound')} they are down, with Health 0.", "health")
    return spacer.healed(health) if spacer.down else spacer.hurt(most - health)


class SpacerForm(_SpacerForm):
    player, calling = words("Player"), words("Class")
    strength, speed, intellect = number("Strength"), number("Speed"), number("Intellect")
    sanity, fear, body = number("Sanity"), number("Fear"), number("Body")
    stress = number("Stress", MAX_STRESS)
    skills = ListField(
        read_skill,
        lambda skill: f"{skill.name} +{skill.bonus}",
        label="Skills",
        help_text="One a line: Firearms +15",
    )
    notes = prose("Notes and gear")
    secret = prose("Warden's secret", "Only the Warden sees this.")

    field_order = [
        *("name", "player", "calling", *STATS, "armor", "reduction", *SAVES),
        *("health", "max_health", "stress", "wounds", "max_wounds", "cover"),
    ]


class SpacerFoeForm(_SpacerForm):
    instinct = number("Instinct")
    group = words("Group", "One slip can serve a whole group. Empty for its own name.")
    quick = forms.BooleanField(label="Quick: declares after seeing the slips", required=False)
    notes = prose("Notes")

    field_order = [
        *("name", "combat", "instinct", "wounds", "max_wounds", "health", "max_health", "armor"),
        *("reduction", "cover", "weapons", "quick"),
    ]
    LATER = ("health", "wounds", "conditions")
