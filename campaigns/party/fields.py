"""Fields that the party's commands share."""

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
