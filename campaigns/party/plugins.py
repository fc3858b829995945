"""What the party needs from the apps that stand above it, which add these by `registry.add`."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Protocol

from msgspec import Struct

from campaigns.engine.pieces import Board
from campaigns.engine.procedure import Outcome
from campaigns.party.rules.making.recipe import Arms
from campaigns.table.plugins import ForGames
from campaigns.table.state import TableState


class PageTracker(Protocol):
    """Gives journal pages to the places that a step names. See `journal/page_tracking.py`."""

    notice: str

    def place(self, *path: str) -> str: ...

    def record_in(self, outcome: Outcome) -> Outcome: ...


@dataclass(frozen=True)
class Places:
    tracker: Callable[[TableState], PageTracker]
    around: Callable[[TableState, str], Sequence[str]]  # the known places that hold one, innermost first


@dataclass(frozen=True)
class Attendance:
    absent: Callable[[TableState], Collection[str]]  # the characters marked absent from this session


@dataclass(frozen=True)
class Armourer(ForGames):
    """Offers weapons to a character who is being made, and knows one in a list of gear."""

    arms: Callable[[Board], Arms]


@dataclass(frozen=True)
class StartingMoney:
    """Gives the character with this id that many of the campaign's standard coin."""

    give: Callable[[TableState, Board, str, int], Outcome]


class Belonging(Struct, frozen=True):
    """A row of a sheet's gear that another app keeps. Tapping it opens that app's dialog."""

    label: str
    facts: str
    dialog: str
    about: str = ""


@dataclass(frozen=True)
class Belongings:
    """Lists what the creature with this id carries besides gear, as its player may know it."""

    of: Callable[[TableState, str], Sequence[Belonging]]
