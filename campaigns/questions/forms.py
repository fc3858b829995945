"""What the Warden types to ask or prepare a question."""

import re
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.engine import limits
from campaigns.questions.rules.question import AnswerKind, Readers, Wording
from campaigns.table.forms import IdsField

QUESTION_LENGTH = 300
MOST_OPTIONS = 20
_BULLET = re.compile(r"^(?:[-*•]|\d{1,2}[.)])\s+")


class QuestionForm(forms.Form):
    text = forms.CharField(
        max_length=QUESTION_LENGTH,
        error_messages={
            "required": "Type the question first.",
            "max_length": "A question can have %(limit_value)d characters, and this has %(show_value)d.",
        },
    )
    answer = forms.ChoiceField(choices=[(kind, kind) for kind in AnswerKind], required=False)
    options = forms.CharField(required=False)
    readers = forms.ChoiceField(
        choices=[(readers, readers) for readers in Readers],
        error_messages={"required": "Choose who reads the answers."},
    )
    who = IdsField(required=False)
    prepared = forms.CharField(required=False)  # the key of the prepared question that is being changed

    def clean_options(self) -> tuple[str, ...]:
        """One to a line. On a single line, commas or slashes part them."""
        if self.cleaned_data.get("answer") != AnswerKind.OPTION:
            return ()
        typed = self.cleaned_data["options"]
        parts = typed.splitlines() if "\n" in typed else re.split(r"[;/]|,(?!\d{3})", typed)
        cleaned = (_BULLET.sub("", " ".join(part.split())) for part in parts)
        options = tuple(dict.fromkeys(filter(None, cleaned)))
        if not 2 <= len(options) <= MOST_OPTIONS:
            raise ValidationError(f"Give from 2 to {MOST_OPTIONS} options, one to a line.")
        if any(len(option) > limits.NAME for option in options):
            raise ValidationError(f"An option can have at most {limits.NAME} characters.")
        return options

    @property
    def wording(self) -> Wording:
        given: dict[str, Any] = self.cleaned_data
        return Wording(
            " ".join(given["text"].split()),
            AnswerKind(given["answer"] or AnswerKind.TEXT),
            given["options"],
            Readers(given["readers"]),
        )


class PreparedForm(forms.Form):
    prepared = forms.CharField()


class AskedForm(forms.Form):
    question = forms.CharField()
