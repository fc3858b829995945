from typing import Any

from django import forms

from campaigns.pictures import limits
from campaigns.table.forms import IdsField, NameField


class PassageField(forms.CharField):
    widget = forms.Textarea({"rows": 8})

    def __init__(self, **options: Any) -> None:
        messages = {
            "required": "Type the passage.",
            "max_length": "A passage can have up to %(limit_value)d characters, and this has %(show_value)d.",
        }
        super().__init__(max_length=limits.PASSAGE_LENGTH, error_messages=messages, **options)

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return {}  # With `maxlength`, a browser would cut off what is pasted and not say so.

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PictureForm(forms.Form):
    name = NameField(help_text="Only you see this.")
    caption = forms.CharField(
        label="Caption (optional)",
        max_length=limits.CAPTION_LENGTH,
        required=False,
        help_text="Players read this when it is shown, and screen readers say it.",
    )


class PassageForm(PictureForm):
    text = PassageField(label="Passage")

    field_order = ["text"]


class NewPassageForm(PassageForm):
    name = NameField(label="Name (optional)", required=False, help_text="Only you see this.")


class ItemForm(forms.Form):
    item = forms.CharField(error_messages={"required": "Choose a picture or a passage."})


class AudienceForm(forms.Form):
    to = forms.ChoiceField(choices=[("everyone", "Everyone"), ("some", "Chosen players")])
    who = IdsField(required=False)


class ShowForm(ItemForm, AudienceForm):
    pass


class ShowTextForm(AudienceForm):
    text = PassageField()
