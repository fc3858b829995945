"""What is typed about gear: a list to add, and the changes to one line."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine.refusal import Refused
from campaigns.engine.sheet_entries import Item
from campaigns.games.gear import MOST_OF_ONE, MOST_USES, MOST_WEIGHT, uses_left
from campaigns.games.gear_lines import entries, read_item
from campaigns.games.old_school.adventurers import flip_scale
from campaigns.party.fields import CountField
from campaigns.party.members import old_school
from campaigns.party.plugins import Armourer
from campaigns.party.rules.ground import Thing
from campaigns.party.rules.making.recipe import Arms
from campaigns.table import registry
from campaigns.table.forms import NameField
from campaigns.table.state import TableState

_MOST_WEAPON_PARTS = 8
_DICE = re.compile(r"(?<![\w'])[0-9]*d[0-9]", re.IGNORECASE)
_REMEDY = re.compile(
    r"\b(?:potion|heal|scroll|salve|elixir|stim|med[ik]|first aid|oil\b|water)", re.IGNORECASE
)


def read_things(state: TableState, text: str) -> list[Thing]:
    """The gear and weapons in a pasted list."""
    (armourer,) = registry.for_game(Armourer, state.system.key)
    return [
        weapon or read_item(entry, old_school=old_school(state))
        for entry, weapon in sorted_entries(armourer.arms(state.board), text)
    ]


def sorted_entries(arms: Arms, text: str) -> Iterator[tuple[str, Thing | None]]:
    """The words for each thing in a list, with the weapon if it is one."""
    for line in text.splitlines():
        parts = entries(line)
        while parts:
            weapon, taken = _weapon(arms, parts[:_MOST_WEAPON_PARTS])
            yield ", ".join(parts[:taken]), weapon
            del parts[:taken]


def _weapon(arms: Arms, parts: list[str]) -> tuple[Thing | None, int]:
    """The weapon that these parts of a line start with, if they do, and how many of them it takes.

    It is one that the armoury names, or one with dice, whose qualities may follow after commas.
    """
    stocked = arms.stocked(re.sub(r" ?\+[0-9]$", "", parts[0]))
    if stocked or (_DICE.search(parts[0]) and not _REMEDY.search(parts[0])):
        for taken in range(1 if stocked else len(parts), 0, -1):
            with suppress(Refused):
                return arms.read(", ".join(parts[:taken])), taken
    return None, 1


class ItemForm(forms.Form):
    """Only the fields that were changed are written, so saving never puts back what was used meanwhile."""

    who = forms.CharField(widget=forms.HiddenInput)
    item = forms.CharField(widget=forms.HiddenInput, strip=False)
    name = NameField(label="Name", required=False)
    quantity = CountField(MOST_OF_ONE, 1)
    weight = CountField(MOST_WEIGHT)
    uses = CountField(MOST_USES, 1)
    left = CountField(MOST_USES)
    armour = forms.RegexField(
        r"^[+-]? ?[0-9]{1,2}$",
        strip=True,
        required=False,
        error_messages={"invalid": "Give a number up to 99, with a + in front if it adds to other armour."},
    )
    light = forms.BooleanField(label="It is a light, and its uses are turns", required=False)
    destroyed = forms.BooleanField(label="Destroyed", required=False)

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, auto_id="gear-%s", **options)
        for name, field in self.fields.items():
            field.show_hidden_initial = name not in ("who", "item")

    @classmethod
    def showing(cls, who: str, item: Item, *, old_school: bool) -> "ItemForm":
        sign = "+" if item.stacks or item.shield else ""
        form = cls(
            initial={
                "who": who,
                "item": item.name,
                **{name: getattr(item, name) for name in ("name", "quantity", "uses", "light", "destroyed")},
                "weight": item.weight or None,
                "left": uses_left(item),
                "armour": "" if item.armour is None else f"{item.armour:{sign}}",
            }
        )
        spans = "Turns" if item.light else "Uses"
        labels = {"quantity": "How many", "weight": "Weight each", "uses": f"{spans} each"}
        labels |= {"left": f"{spans} left", "armour": "Ascending AC" if old_school else "AP"}
        for name, label in labels.items():
            form.fields[name].label = label
        form.fields["armour"].help_text = "If it is armour. Write +1 for what adds to other armour."
        if not (old_school or item.light):
            del form.fields["light"]
        if item.armour is None:
            del form.fields["destroyed"]
        return form

    def edited(self, item: Item, *, old_school: bool) -> Item:
        changes = {name: self.cleaned_data[name] for name in self.changed_data if name not in ("who", "item")}
        if changes.get("name") == "":
            raise Refused("Give a name.", "name")
        if "armour" in changes:
            item = _armoured(item, changes.pop("armour").replace(" ", ""), old_school)
        left = changes.pop("left", None)
        blank = Item("")
        item = replace(
            item, **{name: getattr(blank, name) if new is None else new for name, new in changes.items()}
        )
        if left is not None:
            uses = item.uses or max(left, 1)
            if left > uses:
                raise Refused(f"At most {uses} can be left, since that is what a new one has.", "left")
            return replace(item, uses=uses, used=uses - left)
        return replace(item, used=min(item.used, item.uses or 0))


def _armoured(item: Item, typed: str, old_school: bool) -> Item:
    if not typed:
        return replace(item, armour=None, stacks=False, destroyed=False)
    number, adds = int(typed), typed[0] in "+-"
    descending = old_school and number < 10 and not (adds or item.shield)
    return replace(item, armour=flip_scale(number) if descending else number, stacks=adds and not item.shield)
