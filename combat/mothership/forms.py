"""The Mothership sheet as a form, for a character and for a foe."""

import re
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine.creatures import Creature
from campaigns.engine.refusal import Refused
from campaigns.engine.words import counted, plain_name
from campaigns.games.mothership.armoury import stock_of
from campaigns.games.mothership.spacers import (
    LONGEST_TRAUMA,
    MAX_STRESS,
    MOST_BLEEDING,
    SAVES,
    SKILL_BONUSES,
    STATS,
    Cover,
    Skill,
    Spacer,
    Weapon,
)
from campaigns.games.mothership.weapon_lines import read_weapon, says_shots_left, write_weapon
from campaigns.table.sheet_forms import ListField, SheetForm, number, offer, prose, words
from combat.rules.mothership.cover import best_cover, cover_here, is_offered


def read_skill(line: str) -> Skill:
    name, _, last = re.sub(r"[():+]", " ", line).strip().rpartition(" ")
    if not (name and last.isdecimal()):
        return Skill(line)
    if int(last) not in SKILL_BONUSES:
        raise Refused(f"“{line}”: a skill adds 10, 15 or 20.")
    return Skill(name.strip(" ,"), int(last))


class WeaponsField(ListField):
    """Shows each weapon as it is when full. Shots that are left count only where they are typed, as "3/5"."""

    def __init__(self, stock: Sequence[Weapon] = ()) -> None:
        super().__init__(
            partial(read_weapon, stock=stock),
            write_weapon,
            label="Weapons",
            help_text="One a line: Rifle 3d10, 5 shots, 2 spare, gunshot. Or: Claws 2d10, melee,"
            " anti-armour, gore [+]. To say how many shots are left, write 3/5 shots.",
            show_hidden_initial=True,
        )
        self.widget.attrs["rows"] = 4

    def counted_in(self, typed: str | None) -> set[str]:
        """The names of the weapons whose lines say how many shots are left."""
        return {self._read(line).name for line in (typed or "").splitlines() if says_shots_left(line)}

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(initial, data) or bool(self.counted_in(data))


def _still_spent(old: Sequence[Weapon], new: Sequence[Weapon], counted_anew: set[str]) -> tuple[Weapon, ...]:
    """Each new weapon, as used as the old one of its name, or else as one that was renamed."""
    by_name = {plain_name(weapon.name): weapon for weapon in old}
    kept = {plain_name(weapon.name) for weapon in new}
    gone = [weapon for weapon in old if plain_name(weapon.name) not in kept]

    def earlier(weapon: Weapon) -> Weapon:
        alike = (other for other in gone if (other.damage, other.shots) == (weapon.damage, weapon.shots))
        return by_name.get(plain_name(weapon.name)) or next(alike, weapon)

    return tuple(
        weapon if weapon.name in counted_anew else weapon.as_used_as(earlier(weapon)) for weapon in new
    )


class _SpacerForm(SheetForm):
    combat = number("Combat")
    weapons = WeaponsField()
    stocked = forms.MultipleChoiceField(
        label="Weapons from the armoury", required=False, widget=forms.CheckboxSelectMultiple
    )
    bleeding = number("Bleeding", MOST_BLEEDING)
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
    conditions = ListField(
        label="Conditions", help_text="One a line: Deaf. Or: Dazed [-] for 2 rounds. Everyone sees them."
    )

    def __init__(
        self, data: Mapping[str, Any] | None, creature: Creature, *, warden: bool = True, **options: Any
    ) -> None:
        super().__init__(data, creature, warden=warden, **options)
        self.by_warden, self.stock = warden, stock_of(self.board).weapons
        self.fields["weapons"] = self._weapons_field = WeaponsField(self.stock)
        offer(self.fields["stocked"], [(weapon.name, weapon.name) for weapon in self.stock])
        if not self.stock:
            del self.fields["stocked"]

    def read(self, name: str) -> Any:
        if name == "stocked":
            return []
        if name in ("health", "max_health") and not super().read("max_health"):
            return None
        return super().read(name)

    def clean_weapons(self) -> tuple[Weapon, ...]:
        weapons: tuple[Weapon, ...] = self.cleaned_data["weapons"]
        if len({weapon.name for weapon in weapons}) < len(weapons):
            raise forms.ValidationError("Give each weapon a name of its own.")
        return weapons

    def _weapons(
        self, spacer: Spacer, typed: Sequence[Weapon] | None, ticked: Sequence[str]
    ) -> tuple[Weapon, ...]:
        weapons = spacer.weapons
        if typed is not None:
            weapons = _still_spent(weapons, typed, self._weapons_field.counted_in(self.data.get("weapons")))
        held = {plain_name(weapon.name) for weapon in weapons}
        weapons += tuple(new for new in self.stock if new.name in ticked and plain_name(new.name) not in held)
        if ticked and len(weapons) > ListField.MOST:
            raise Refused(f"A sheet holds at most {ListField.MOST} weapons.", "stocked")
        return weapons

    def write(self, creature: Spacer, changes: dict[str, Any]) -> Creature:
        health = changes.pop("health", None)
        changes["weapons"] = self._weapons(creature, changes.get("weapons"), changes.pop("stocked", ()))
        spacer = super().write(creature, changes)
        assert isinstance(spacer, Spacer)
        if changes.get("stress") is not None and changes["stress"] < spacer.least_stress:
            raise Refused(f"Stress cannot go under its minimum, {spacer.least_stress}.", "stress")
        spacer = replace(spacer, stress=max(spacer.stress, spacer.least_stress))
        best = best_cover(self.board)
        if changes.get("cover") and not (self.by_warden or is_offered(spacer.cover, best)):
            raise Refused(cover_here(best), "cover")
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
    minimum_stress = number("Min. Stress", MAX_STRESS)
    trauma = forms.CharField(label="Trauma response", max_length=LONGEST_TRAUMA, required=False)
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
        *("health", "max_health", "bleeding", "wounds", "max_wounds", "stress", "minimum_stress"),
        *("cover", "weapons", "stocked", "trauma"),
    ]


class SpacerFoeForm(_SpacerForm):
    instinct = number("Instinct")
    group = words("Group", "One slip can serve a whole group. Empty for its own name.")
    quick = forms.BooleanField(label="Quick: declares after seeing the slips", required=False)
    notes = prose("Notes")

    field_order = [
        *("name", "combat", "instinct", "wounds", "max_wounds", "health", "max_health", "armor"),
        *("reduction", "bleeding", "cover", "weapons", "stocked", "quick"),
    ]
    LATER = ("health", "wounds", "bleeding", "conditions")
