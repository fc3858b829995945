"""What the party needs from the journal, which stands above it and adds these by `registry.add`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Protocol

from campaigns.engine.procedure import Outcome
from campaigns.table.state import TableState


class PageTracker(Protocol):
    """Gives journal pages to the places that a step names. See `journal/page_tracking.py`."""

    notice: str

    def place(self, *path: str) -> str: ...

    def record_in(self, outcome: Outcome) -> Outcome: ...


@dataclass(frozen=True)
class Places:
    tracker: Callable[[TableState], PageTracker]


@dataclass(frozen=True)
class Attendance:
    absent: Callable[[TableState], Collection[str]]  # the characters marked absent from this session
