from django import forms

from campaigns.engine import limits


class RestoreForm(forms.Form):
    archive = forms.FileField(
        label="Archive",
        widget=forms.FileInput({"accept": ".json,application/json"}),
        max_length=1_000,
        error_messages={"required": "Choose the archive's file.", "empty": "The file is empty."},
    )
    copy = forms.BooleanField(label="If it is here already and differs, keep both", required=False)

    def clean_archive(self) -> bytes:
        file = self.cleaned_data["archive"]
        if file.size > limits.UPLOAD_BYTES:
            raise forms.ValidationError(
                f"An upload can be at most {limits.UPLOAD_BYTES >> 20} MB. "
                f"“facedown import” takes up to {limits.ARCHIVE_BYTES >> 20} MB."
            )
        return bytes(file.read())


class DeleteForm(forms.Form):
    sure = forms.BooleanField(
        label="Delete it for good", error_messages={"required": "Tick the box if you mean it."}
    )
