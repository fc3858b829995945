"""Spells and slots on the sheet, and the dialog in which they are written."""

import re
from itertools import zip_longest
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from msgspec.structs import replace

from campaigns.engine.events import Event, Viewer
from campaigns.engine.procedure import Outcome
from campaigns.engine.refusal import Refused
from campaigns.engine.words import listed
from campaigns.games.old_school.adventurers import Adventurer
from campaigns.games.old_school.arms import name_key
from campaigns.games.old_school.spell_lines import (
    HIGHEST_RANK,
    MOST_SPELLS,
    read_spells,
    spell_line,
    what_it_does,
)
from campaigns.games.old_school.spell_slots import RULE, slots_left
from campaigns.games.old_school.spells import Spell
from campaigns.party.actions.gear import sheet_step
from campaigns.table.actions.sheets import own_creature
from campaigns.table.registry import command
from campaigns.table.state import TableState
from combat.old_school.commands import require_old_school
from combat.rules.old_school import castable
from combat.rules.old_school.pending_spells import casts_by_slip

MOST_SLOTS = 99


def own_caster(state: TableState, viewer: Viewer, who: str) -> Adventurer:
    require_old_school(state)
    return state.board.get(own_creature(state, viewer, who).id, Adventurer)


def _casts(caster: Adventurer) -> bool:
    return bool(caster.spells) or any(caster.slots)


def tool(state: TableState, caster: Adventurer) -> object:
    """For everyone else, spells are no more than a button at the foot of the sheet."""
    return None if _casts(caster) else caster.id


def part(state: TableState, caster: Adventurer) -> object:
    if not _casts(caster):
        return None
    rules = state.campaign.rules
    rolls = castable.rolls_to_cast(rules)
    slots = () if rolls else enumerate(caster.slots[:HIGHEST_RANK], 1)
    return {
        "id": caster.id,
        "fallen": caster.down or caster.dead,
        "slots": [(rank, slots_left(caster, rank), daily) for rank, daily in slots if daily > 0],
        "spells": [
            (spell.name, _about(state, caster, spell), bool(castable.why_not(caster, spell, rules)))
            for spell in sorted(caster.spells, key=lambda spell: spell.rank)
        ],
        "by_slip": bool(caster.spells) and casts_by_slip(state.board, caster),
    }


def _about(state: TableState, caster: Adventurer, spell: Spell) -> str:
    rules = state.campaign.rules
    if castable.rolls_to_cast(rules):
        cost = (
            "lost until a rest" if spell.lost else castable.cost_in_words(state.board, caster, spell, rules)
        )
    elif slots_left(caster, spell.rank) is None:
        cost = f"cast {spell.cast} today" if spell.cast else ""
    else:
        cost = "no slot left" if castable.why_not(caster, spell, rules) else ""
    parts = (f"Rank {spell.rank}", what_it_does(spell, state.system.key), spell.effect, cost)
    return " · ".join(filter(None, parts))


class SpellsField(forms.Field):
    """One spell a line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 2}), **options)

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(spell_line, value)) if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> tuple[Spell, ...]:
        try:
            return read_spells(value or "")
        except Refused as refusal:
            raise ValidationError(refusal.message) from None


class SlotsField(forms.Field):
    """How many of each rank, from the first: "2, 1"."""

    def __init__(self, **options: Any) -> None:
        super().__init__(required=False, **options)

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> tuple[int, ...]:
        numbers = re.findall(r"[^\s,;/+]+", value or "")
        if len(numbers) > HIGHEST_RANK or not all(re.fullmatch(r"[0-9]{1,2}|[-–—]", n) for n in numbers):
            raise ValidationError(
                f"Give up to {HIGHEST_RANK} numbers from 0 to {MOST_SLOTS}, one for each rank: 2, 1."
            )
        return tuple(int(number) if number.isdecimal() else 0 for number in numbers)


def _lines(caster: Adventurer, system: str) -> str:
    return "\n".join(spell_line(spell, system) for spell in caster.spells)


def spells_dialog(state: TableState, viewer: Viewer, who: str) -> object:
    caster = own_caster(state, viewer, who)
    return {
        "id": who,
        "name": caster.name,
        "lines": _lines(caster, state.system.key),
        "slots": SlotsField().prepare_value(caster.slots),
        "rolls": castable.rolls_to_cast(state.campaign.rules),
        "spent": [(name_key(spell.name), spell.name, spell.cast, spell.lost) for spell in caster.spells],
    }


def rewritten(now: tuple[Spell, ...], seen: tuple[Spell, ...], typed: tuple[Spell, ...]) -> tuple[Spell, ...]:
    """The spells once the lines that were `seen` have become those `typed`.

    What was spent stays spent, even under a new name, and what someone else has written meanwhile is kept.
    """
    current, before, after = ({name_key(s.name): s for s in spells} for spells in (now, seen, typed))
    spells = {}
    for old_key, key in zip_longest(before, after, fillvalue=""):
        if not key:
            continue
        is_renamed = key not in before and key not in current and old_key not in after
        old = current.get(old_key if is_renamed else key)
        if key not in before or spell_line(after[key]) != spell_line(before[key]):
            spells[key] = replace(after[key], cast=old.cast, lost=old.lost) if old else after[key]
        elif old:
            spells[key] = old
    newcomers = (spell for key, spell in current.items() if key not in before and key not in spells)
    return (*spells.values(), *newcomers)


class SpellsForm(forms.Form):
    """It also has `cast-KEY` or `lost-KEY` for each spell. A `was-` field holds what the dialog showed."""

    who = forms.CharField()
    spells = SpellsField()
    slots = SlotsField()
    restore = forms.BooleanField(required=False)

    def edited(self, caster: Adventurer, system: str) -> Adventurer:
        caster = replace(caster, spells=tuple(map(self._as_spent, caster.spells)))
        if self.data.get("slots", "") != self.data.get("was-slots"):
            caster = replace(caster, slots=self.cleaned_data["slots"])
        spells = rewritten(caster.spells, self._seen(caster, system), self.cleaned_data["spells"])
        if len(spells) > MOST_SPELLS:
            raise Refused(f"A sheet holds at most {MOST_SPELLS} spells.", "spells")
        caster = replace(caster, spells=spells)
        return caster.rested() if self.cleaned_data["restore"] else caster

    def _seen(self, caster: Adventurer, system: str) -> tuple[Spell, ...]:
        """The spells that the dialog showed. An imported one may have a name that does not read back."""
        shown = self.data.get("was-spells")
        if shown is None or shown.split() == _lines(caster, system).split():
            return caster.spells
        try:
            return read_spells(shown)
        except Refused:
            return caster.spells

    def _as_spent(self, spell: Spell) -> Spell:
        cast, lost = (f"{field}-{name_key(spell.name)}" for field in ("cast", "lost"))
        if (typed := self.data.get(cast, "").strip()) != self.data.get(f"was-{cast}", ""):
            if not re.fullmatch(r"[0-9]{0,2}", typed):
                raise Refused(f"{spell.name}: give a whole number from 0 to {MOST_SLOTS}.", cast)
            spell = replace(spell, cast=int(typed or 0))
        if (ticked := bool(self.data.get(lost))) != bool(self.data.get(f"was-{lost}")):
            spell = replace(spell, lost=ticked)
        return spell


@command("edit_spells", SpellsForm, players=True)
def edit_spells(state: TableState, viewer: Viewer, form: SpellsForm) -> None:
    before = own_caster(state, viewer, form.cleaned_data["who"])
    if (after := form.edited(before, state.system.key)) == before:
        return
    event = Event(before.owner, f"{before.name}'s spells: {_changes(before, after)}.", RULE)
    outcome = Outcome(state.board.put(after), [event])
    sheet_step(state, viewer, before, f"Editing {before.name}'s spells", outcome)


def _changes(before: Adventurer, after: Adventurer) -> str:
    old, new = ({spell.name: spell for spell in caster.spells} for caster in (before, after))
    names = {
        "added": [name for name in new if name not in old],
        "removed": [name for name in old if name not in new],
        "changed": [name for name in new if old.get(name, new[name]) != new[name]],
    }
    parts = [f"{listed(some)} {verb}" for verb, some in names.items() if some]
    if after.slots != before.slots:
        parts.append(f"slots {SlotsField().prepare_value(after.slots) or 'not counted'}")
    return "; ".join(parts) or "put in another order"
