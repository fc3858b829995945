"""Fields that the party's commands share."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError

from campaigns.engine.refusal import Refused
from campaigns.games.money import read_number


class CountField(forms.IntegerField):
    """A whole number as people type it, so `1,200` and `1200 XP` too."""

    def __init__(self, most: int, least: int = 0, *, required: bool = False) -> None:
        within = f"Give a whole number from {least:,} to {most:,}."
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), within)
        super().__init__(min_value=least, max_value=most, required=required, error_messages=messages)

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
