"""The box, and the corrections to its preview."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile
from msgspec.structs import replace

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.games.mobs import group_after_renaming
from campaigns.imports.previews import Line
from campaigns.imports.readers.cells import label
from campaigns.imports.readers.corrections import FLAGS, LISTS, PROSE, corrected, fields_of, write_cell
from campaigns.imports.readers.decoding import plain
from campaigns.imports.readers.entries import Context, Entry, Game, Kind, Reading
from campaigns.imports.readers.reading import read_file, read_text
from campaigns.imports.readers.sizes import MOST_ENTRIES, TOO_MANY
from campaigns.table import registry
from campaigns.table.forms import NameField
from campaigns.table.plugins import System

_TICKS = ("ticked", "with_leader", "again", "update", "roll_hp", "leads")
_WIDE = ("name", "attacks", "saves", "skills", "trauma")
_ATTACKS = {
    Game.MOTHERSHIP: "Claws 2d10 DMG, Rifle 3d10 DMG AA",
    Game.OLD_SCHOOL: "2 × claw (1d4), bite (1d8)",
}


class PastedField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return plain(value or "")


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    widget = FilesInput

    def clean(self, data: Any, initial: Any = None) -> list[UploadedFile]:
        clean_file = super().clean
        return [clean_file(file) for file in data or ()]


class BoxForm(forms.Form):
    text = PastedField(
        label="Paste text",
        required=False,
        widget=forms.Textarea({"rows": 10, "autofocus": True, "spellcheck": "false"}),
    )
    file = FilesField(
        label="Or choose files",
        help_text=f"You can drop them anywhere on this page. Up to {limits.UPLOAD_BYTES >> 20} MB.",
        required=False,
    )

    def reading(self, context: Context) -> Reading | None:
        """Reads the text and the files together. If none of them can be read, the form says why."""
        if not self.is_valid():
            return None
        text, reading, faults = self.cleaned_data["text"], Reading(), []
        for file in self.cleaned_data["file"]:
            if len(reading.entries) > MOST_ENTRIES:
                break
            try:
                reading += read_file(file.read(limits.UPLOAD_BYTES + 1), context)
            except Refused as refusal:
                faults.append(("file", f"{plain(file.name)}: {refusal.message}"))
        try:
            reading += read_text(text, context) if text.strip() else Reading()
        except Refused as refusal:
            faults.append(("text", refusal.message))
        if 0 < len(reading.entries) <= MOST_ENTRIES:
            return reading + Reading((), tuple(message for _, message in faults))
        for field, message in faults or [
            ("text", TOO_MANY if reading.entries else "Paste some text, or choose a file.")
        ]:
            self.add_error(field, message)
        return None


class LineForm(forms.Form):
    """Corrects one entry. Each cell is text for the readers to parse, and only changed cells are parsed."""

    shown = forms.BooleanField(widget=forms.HiddenInput)

    def __init__(self, data: Mapping[str, Any] | None, place: int, line: Line, context: Context) -> None:
        entry = line.entry
        self.line, self.context, self.cells = line, context, fields_of(entry.kind, entry.game)
        initial: dict[str, Any] = {name: write_cell(entry, name, context) for name in self.cells}
        initial |= {name: getattr(line, name) for name in _TICKS} | {"group": entry.group}
        super().__init__(data, prefix=str(place), initial=initial | {"shown": True, "kind": entry.kind})
        self.fields |= {name: self._cell(name) for name in self.cells}
        self.fields |= {name: forms.BooleanField(required=False) for name in _TICKS}
        if entry.kind is Kind.FOE:
            widget = forms.TextInput({"placeholder": "Its own name", "autocomplete": "off"})
            self.fields["group"] = NameField(label="Group", required=False, widget=widget)
            self.cells = tuple(dict.fromkeys(("name", "group", *self.cells)))
        if entry.kind in (Kind.FOE, Kind.CHARACTER):
            kinds = [(Kind.FOE.value, "A foe"), (Kind.CHARACTER.value, "One of the party")]
            self.fields["kind"] = forms.ChoiceField(label="This is", choices=kinds, widget=forms.RadioSelect)
            self.cells += ("kind",)

    def _cell(self, name: str) -> forms.Field:
        title = label(name)
        if name in FLAGS:
            return forms.BooleanField(label=title, required=False)
        if name in (*PROSE, *LISTS):
            return PastedField(label=title, required=False, widget=forms.Textarea({"rows": 3}))
        if name == "ac":
            title = "AC, descending" if self.context.descending else "AC, ascending"
        attrs = {"class": "wide" if name in _WIDE else "", "autocomplete": "off"}
        if name in ("count", "quantity"):
            attrs |= {"placeholder": "1", "inputmode": "numeric"}
        if name == "attacks":
            attrs["placeholder"] = _ATTACKS[self.line.entry.game or Game.OLD_SCHOOL]
        return PastedField(label=title, required=False, widget=forms.TextInput(attrs))

    def clean(self) -> dict[str, Any]:
        values, entry = self.cleaned_data, self.line.entry
        for name in (name for name in self.changed_data if name in self.cells and name in values):
            text = "yes" if values[name] is True else values[name] or ""
            try:
                entry = self._corrected(entry, name, text)
            except Refused as refusal:
                self.add_error(name, refusal.message)
                self.fields[name].widget.attrs["autofocus"] = True
        if "group" not in self.changed_data:
            entry = replace(entry, group=group_after_renaming(entry.group, self.line.entry.name, entry.name))
        ticks = {name: values[name] for name in _TICKS}
        ticks["with_leader"] &= entry.leader_morale is not None
        self.corrected = replace(self.line, entry=entry, **ticks)
        return values

    def _corrected(self, entry: Entry, name: str, text: str) -> Entry:
        if name == "kind":
            return replace(entry, kind=Kind(text))
        return replace(entry, group=text) if name == "group" else corrected(entry, name, text, self.context)


class ArrivalForm(forms.Form):
    hidden = forms.BooleanField(label="The foes start hidden", required=False)

    def __init__(self, data: Mapping[str, Any] | None, system: System, starting: bool) -> None:
        super().__init__(data)
        if starting and system.fights[1:]:
            self.fields["procedure"] = forms.ChoiceField(
                label="Fight by",
                choices=[(key, registry.procedures[key].title) for key in system.fights],
                initial=system.fights[0],
                required=False,
                widget=forms.RadioSelect,
            )
