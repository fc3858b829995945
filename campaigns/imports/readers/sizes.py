"""How much the readers take on. Each count is made before the work that it bounds."""

from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from campaigns.engine.refusal import Refused

T = TypeVar("T")

LONGEST_TEXT = 3_000_000
MOST_LINES = 100_000
MOST_ENTRIES = 5_000
MOST_REMARKS = 200
MOST_CELLS = 300_000
MOST_JSON_VALUES = 1_000_000
MOST_IN_AN_ENTRY = 50_000
MOST_VALUES = 200_000  # in one JSON object, or in YAML

TOO_MANY = f"At most {MOST_ENTRIES:,} entries can be read at once. Bring them in parts."


def check(count: int, most: int, what: str) -> None:
    if count > most:
        raise Refused(f"At most {most:,} {what} can be read at once. Bring them in parts.")


def few_enough(entries: Iterable[T]) -> Iterator[T]:
    """The entries, or what each will be read from, until there are too many."""
    for count, entry in enumerate(entries, 1):
        check(count, MOST_ENTRIES, "entries")
        yield entry


def of_value(value: Any) -> tuple[int, int]:
    """How many values it holds, at any depth, and the characters of its strings."""
    values, characters, pending = 0, 0, [value]
    while pending and values <= MOST_VALUES:
        if isinstance(value := pending.pop(), dict | list):
            pending += value.values() if isinstance(value, dict) else value
            values += len(value)
        elif isinstance(value, str):
            characters += len(value)
    return values, characters
