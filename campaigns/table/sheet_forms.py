"""What every game's sheet has: the form that edits it, and the tracks that show its state."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.creatures import Creature
from campaigns.engine.pieces import Board
from campaigns.engine.refusal import Refused
from campaigns.models import Campaign
from campaigns.table import registry
from campaigns.table.forms import NameField, errors_by_field
from campaigns.table.plugins import PictureNames


class Track(Struct, frozen=True):
    """A bar on a sheet, such as Health or Stress."""

    label: str
    value: int
    most: int
    tone: str = ""  # "warn" or "bad", for a track that fills as things get worse


class Vitals(Struct, frozen=True):
    """What the roster shows of a creature."""

    tracks: tuple[Track, ...]  # public for the party; a foe's are the Warden's
    marks: tuple[str, ...] = ()  # what anyone can see, such as cover
    facts: tuple[str, ...] = ()  # for the Warden's roster
    states: tuple[str, ...] = ()  # decide which of the game's own buttons on that roster apply
    unshown: tuple[Struct, ...] = ()  # whatever else a round may change, so that Undo knows of an edit to it
    restated: tuple[str, ...] = ()  # marks that only put a track into words, for those who cannot see it


def number(
    label: str, most: int = 999, least: int = 0, *, required: bool = False, hint: str = ""
) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=most, required=required, help_text=hint)


def words(label: str, hint: str = "") -> forms.CharField:
    return forms.CharField(label=label, max_length=limits.NAME, required=False, help_text=hint)


def prose(label: str, hint: str = "") -> forms.CharField:
    widget = forms.Textarea({"rows": 2})
    return forms.CharField(label=label, required=False, max_length=limits.NOTE, help_text=hint, widget=widget)


def offer(field: forms.Field, choices: Iterable[tuple[str, str]]) -> None:
    """Sets a ChoiceField's choices."""
    assert isinstance(field, forms.ChoiceField)
    field.choices = list(choices)


class ListField(forms.Field):
    """Things typed one to a line, such as weapons. `read` may raise Refused."""

    MOST = 40

    def __init__(
        self, read: Callable[[str], Any] = str, write: Callable[[Any], str] = str, **options: Any
    ) -> None:
        super().__init__(required=False, widget=forms.Textarea({"rows": 2}), **options)
        self._read, self._write = read, write

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(map(self._write, value)) if isinstance(value, tuple) else value

    def to_python(self, value: Any) -> tuple[Any, ...]:
        lines = [line for typed in (value or "").splitlines() if (line := " ".join(typed.split()))]
        if len(lines) > self.MOST or any(len(line) > limits.SHEET_LINE for line in lines):
            raise ValidationError(f"At most {self.MOST} lines, of {limits.SHEET_LINE} characters each.")
        try:
            return tuple(dict.fromkeys(map(self._read, lines)))
        except Refused as refusal:
            raise ValidationError(refusal.message) from None


class PortraitInput(forms.Widget):
    """Drawn by `templates/pictures/chooser.html`."""


class PortraitField(forms.CharField):
    """The key of one of the campaign's pictures, or "" for none. Only the Warden may be shown it."""

    widget = PortraitInput

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(label="Portrait", required=False, show_hidden_initial=True)
        self.campaign = campaign

    @cached_property
    def names(self) -> Mapping[str, str]:
        return registry.only(PictureNames).find(self.campaign)

    def validate(self, value: str) -> None:
        if value and value not in self.names:
            raise forms.ValidationError("That picture has been deleted. Choose another, or none.")

    def has_changed(self, initial: Any, data: Any) -> bool:
        # A form shows a deleted picture as none, and one that sends no choice leaves the portrait alone.
        return data is not None and data != (initial or "") and bool(data or initial in self.names)


class SheetForm(forms.Form):
    """Edits a creature, or fills in a blank one.

    Only the fields that were changed are written, so saving never puts back Health lost meanwhile.
    A field that is not the creature's attribute of that name needs `read` and `write`.
    """

    WARDENS_OWN: tuple[str, ...] = ("secret",)
    LATER: tuple[str, ...] = ()  # not asked of a creature that is being made

    name = NameField(label="Name")

    def __init__(
        self,
        data: Mapping[str, Any] | None,
        creature: Creature,
        *,
        warden: bool = True,
        board: Board | None = None,
        campaign: Campaign | None = None,
    ) -> None:
        """With a `campaign`, the Warden can choose one of its pictures as a portrait."""
        super().__init__(data, auto_id="sheet-%s")
        self.creature, self.board = creature, board or Board()
        left_out = () if warden else self.WARDENS_OWN
        if not creature.id:
            left_out += self.LATER
        self.fields = {name: field for name, field in self.fields.items() if name not in left_out}
        if campaign and warden:
            self.fields = {"name": self.fields["name"], "portrait": PortraitField(campaign), **self.fields}
        self.initial = {name: self.read(name) for name in self.fields}
        for field in self.fields.values():
            field.show_hidden_initial = True

    def read(self, name: str) -> Any:
        return getattr(self.creature, name)

    def write(self, creature: Any, changes: dict[str, Any]) -> Creature:
        """`changes` holds cleaned values. May raise Refused."""
        # An emptied number goes back to what a new sheet has.
        blank = type(creature)(id="", name="")
        changed: Creature = replace(
            creature,
            **{name: getattr(blank, name) if value is None else value for name, value in changes.items()},
        )
        return changed

    def changes(self) -> dict[str, Any]:
        if not self.is_valid():
            name, message = next(iter(errors_by_field(self).items()))
            raise Refused(message, name)
        return {name: self.cleaned_data[name] for name in self.changed_data}

    def edited(self) -> Creature:
        return self.write(self.creature, self.changes())
