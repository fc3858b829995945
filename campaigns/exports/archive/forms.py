from django import forms

from campaigns.engine import limits
from campaigns.exports.archive.document import TOO_LARGE


class RestoreForm(forms.Form):
    archive = forms.FileField(
        label="Archive",
        widget=forms.FileInput({"accept": ".json,application/json"}),
        max_length=1_000,
        error_messages={"required": "Choose the archive's file.", "empty": "The file is empty."},
    )
    copy = forms.BooleanField(label="If it is here already and differs, keep both", required=False)


class PartForm(forms.Form):
    """One part of an archive, as the page's script sends it."""

    key = forms.SlugField(max_length=32)
    size = forms.IntegerField(
        min_value=1,
        max_value=limits.ARCHIVE_BYTES,
        error_messages={"min_value": "The file is empty.", "max_value": TOO_LARGE},
    )
    offset = forms.IntegerField(min_value=0)
    part = forms.FileField()
    copy = forms.BooleanField(required=False)


class DeleteForm(forms.Form):
    sure = forms.BooleanField(
        label="Delete it for good", error_messages={"required": "Tick the box if you mean it."}
    )
