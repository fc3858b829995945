"""Fields that the party's commands share."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.engine.refusal import Refused
from campaigns.games.money import read_number


class CountField(forms.IntegerField):
    """A whole number that may be typed as `1,200` or `1200 XP`."""

    def __init__(self, maximum: int, minimum: int = 0, *, required: bool = False) -> None:
        message = f"Give a whole number from {minimum:,} to {maximum:,}."
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), message)
        super().__init__(min_value=minimum, max_value=maximum, required=required, error_messages=messages)

    def to_python(self, value: Any) -> int | None:
        if not (typed := (value or "").strip()):
            return None
        try:
            digits = typed.lower().removeprefix("+").removesuffix("xp").strip()
            number = read_number(digits) if len(digits) < 20 else None
        except Refused:
            number = None
        if number is None or number.denominator != 1:
            raise ValidationError(self.error_messages["invalid"])
        return int(number)


class ReadField(forms.CharField):
    """Text that cleans to what `read` makes of it, or to `empty`. `read` may raise Refused."""

    def __init__(self, read: Callable[[str], Any], empty: Any = None, **options: Any) -> None:
        super().__init__(required=False, **options)
        self._read, self._empty = read, empty

    def clean(self, value: Any) -> Any:
        text = super().clean(value)
        try:
            return self._read(text) if text else self._empty
        except Refused as refusal:
            raise ValidationError(refusal.message) from None
