"""What the Warden fills in about ships."""

from collections.abc import Mapping
from typing import Any

from django import forms
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import characters
from campaigns.engine.notation import Edge
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.table.forms import IdsField, NameField
from campaigns.table.sheet_forms import PortraitField, number
from campaigns.tokens import new_id
from ships.rules.ship import NUMBERS, Ship
from ships.rules.upkeep import numbered_copies

_BLANK = Ship(id="", name="")


class ShipSheet(forms.Form):
    """A ship's fields.

    Only those that were changed are written, so saving never puts back fuel burnt meanwhile.
    """

    name = NameField(label="Name", help_text="A name is enough. Any number is asked for when it is needed.")
    copies = number("How many", limits.SHIPS, 1)
    speed = number("Speed")
    combat = number("Combat")
    fuel = number("Fuel")
    tank = number("Tank size")
    hull = number("Hull (hits)", least=1)
    hits = number("Hits taken")
    crew = forms.MultipleChoiceField(
        label="Crew",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text="With nobody ticked, you play the ship and its numbers are your secret.",
    )

    def __init__(self, data: Mapping[str, Any] | None, ship: Ship, board: Board, campaign: Campaign) -> None:
        initial = {name: getattr(ship, name, 1) for name in self.base_fields} | {"tank": ship.tank or None}
        super().__init__(data, auto_id="ship-%s", initial=initial)
        self.ship, self.board = ship, board
        del self.fields["copies" if ship.name else "hits"]
        self.fields["crew"].choices = [(character.id, character.name) for character in characters(board)]  # type: ignore[attr-defined]
        for field in self.fields.values():
            field.show_hidden_initial = bool(ship.name)
        self.fields["portrait"], self.initial["portrait"] = PortraitField(campaign), ship.portrait
        self.order_fields(["name", "portrait"])

    def edited(self) -> list[Ship]:
        """The ship with its changes, or its numbered copies if several were asked for."""
        if not self.is_valid():
            name, messages = next(iter(self.errors.items()))
            raise Refused(" ".join(map(str, messages)), name)
        changes = {name: self.cleaned_data[name] for name in self.changed_data if name != "copies"}
        changes = {name: getattr(_BLANK, name) if value is None else value for name, value in changes.items()}
        if "crew" in changes:
            changes["crew"] = tuple(changes["crew"])
        ship, copies = replace(self.ship, **changes), self.cleaned_data.get("copies") or 1
        return [ship] if copies == 1 else numbered_copies(self.board, ship, [new_id() for _ in range(copies)])


class SavingForm(forms.Form):
    """Which ship to save, or none for a new one. `ShipSheet` reads the rest of the data."""

    ship = forms.CharField(required=False)


class ShipForm(forms.Form):
    ship = forms.CharField()

    def find(self, board: Board) -> Ship:
        return board.get(self.cleaned_data["ship"], Ship)


class RefuelForm(ShipForm):
    amount = number("Fuel", least=1)


class RepairForm(ShipForm):
    damage = forms.CharField(strip=False)


class DiscloseForm(ShipForm):
    numbers = forms.MultipleChoiceField(choices=[(name, name) for name in NUMBERS], required=False)


class PenForm(ShipForm):
    to = forms.CharField()


class CheckForm(ShipForm):
    stat = forms.ChoiceField(
        choices=[(stat, stat) for stat in ("speed", "combat", "other")],
        error_messages={"required": "Choose a check."},
    )
    target = number("Against")
    bonus = number("Bonus", 99, -99)
    edge = forms.ChoiceField(choices=[(edge.value, edge.name) for edge in Edge], required=False)
    reason = NameField(required=False)
    faces = forms.CharField(required=False, max_length=20)


class FleetForm(forms.Form):
    """Ticked ships, and perhaps a new one from its name alone."""

    ships = IdsField(required=False)
    name = NameField(required=False)


class EncounterForm(FleetForm):
    procedure = forms.ChoiceField(choices=[(key, key) for key in ("chase", "ship_combat")])
