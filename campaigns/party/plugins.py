"""What the party needs from the journal, which stands above it and adds these by `registry.add`."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Protocol

from campaigns.engine.procedure import Outcome
from campaigns.table.state import TableState


class Visit(Protocol):
    """Gives the places that one step names their pages in the journal."""

    notice: str

    def place(self, *path: str) -> str: ...

    def noted(self, outcome: Outcome) -> Outcome: ...


@dataclass(frozen=True)
class Places:
    visit: Callable[[TableState], Visit]


@dataclass(frozen=True)
class Attendance:
    absent: Callable[[TableState], Collection[str]]  # the characters marked absent from this session
