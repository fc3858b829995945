"""Fields and forms that many commands share."""

from typing import Any

from django import forms
from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.template.loader import render_to_string

from campaigns.engine import limits
from campaigns.engine.refusal import Refused
from campaigns.engine.typed_rolls import TypedRoll, read_dice, read_roll


def form_html(form: forms.Form) -> str:
    """A form's fields, for a dialog whose view must be plain data."""
    return render_to_string("parts/form_fields.html", {"form": form})


def refuse(form: forms.BaseForm, refusal: Refused) -> None:
    """Shows a refusal beside its field, on an ordinary page."""
    form.add_error(refusal.field if refusal.field in form.fields else None, refusal.message)


def errors_by_field(form: forms.BaseForm) -> dict[str, str]:
    """Each field's errors as one text, and the whole form's under an empty name."""
    return {
        "" if name == NON_FIELD_ERRORS else name: " ".join(map(str, messages))
        for name, messages in form.errors.items()
    }


def typed_face(form: forms.Form, key: str) -> str:
    """What was given for a die or a missing number. A d100 can come as its two d10s."""
    digits = [form.data.get(f"{key}/{place}", "") for place in ("tens", "units")]
    if any(digits) and not all(digits):
        if form.cleaned_data["roll"]:
            return ""  # A tap cannot be taken back, so half a d100 must not stop the app from rolling.
        raise Refused("Tap both the tens and the units.", key)
    return str(form.data.get(key, "")).strip() or "".join(digits)


class StageForm(forms.Form):
    """Names the stage that the sender was looking at. Pass its `stage` to `TableState.current_stage`."""

    stage = forms.CharField()


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        messages = {
            "required": "Give a name.",
            "max_length": f"A name can have at most {limits.NAME} characters.",
        }
        super().__init__(max_length=limits.NAME, error_messages=messages, **options)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class DiceField(forms.CharField):
    """Cleans to the expression in its plain form."""

    def to_python(self, value: Any) -> str:
        text = super().to_python(value) or ""
        try:
            return str(read_dice(text)) if text else ""
        except Refused as refusal:
            raise ValidationError(refusal.message) from None


class RollField(forms.Field):
    """Cleans to a TypedRoll, which may have a label, repeats and a target number."""

    def to_python(self, value: Any) -> TypedRoll | None:
        text = forms.CharField(required=False).clean(value)
        try:
            return read_roll(text) if text else None
        except Refused as refusal:
            raise ValidationError(refusal.message) from None


class IdsField(forms.Field):
    """The ids of ticked pieces or prompts. The command checks that they exist, under the table's lock."""

    widget = forms.MultipleHiddenInput
    default_error_messages = {"required": "Tick at least one."}

    def to_python(self, value: Any) -> list[str]:
        return list(dict.fromkeys(value or ()))
