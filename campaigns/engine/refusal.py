"""The exception for bad input, raised by rules, readers and commands alike."""

from collections.abc import Iterator
from contextlib import contextmanager


class Refused(Exception):
    """Input that cannot be accepted.

    The message is for whoever gave it, and `field` says where to show it.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field


@contextmanager
def at_field(field: str) -> Iterator[None]:
    """Shows any refusal from inside at this field."""
    try:
        yield
    except Refused as refusal:
        raise Refused(refusal.message, field) from None


@contextmanager
def prefixed(where: str) -> Iterator[None]:
    """Starts any refusal from inside with where in the input it arose: "Level 3: ..."."""
    try:
        yield
    except Refused as refusal:
        raise Refused(f"{where}: {refusal.message}") from None
