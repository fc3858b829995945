"""What an app can add to the journal, by `registry.add`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board, Piece
from campaigns.journal.models import Session
from campaigns.models import Campaign
from campaigns.table.state import TableState


@dataclass(frozen=True)
class ClosingWords:
    """Gives public sentences on how things stand as a session ends.

    "Previously" shows them, and they close the report unless its story will have told as much.
    """

    say: Callable[[Campaign, Board], Iterable[str]]
    in_report: bool = True


@dataclass(frozen=True)
class ShipNames:
    """Gives the names of the ships that the table knows, so that a report can spell them and say "aboard"."""

    of: Callable[[Board], Iterable[str]]


@dataclass(frozen=True)
class Narration:
    """Gives the key, time and words of what the Warden told everyone, for a session's report to quote."""

    during: Callable[[Session], Iterable[tuple[str, datetime, str]]]


@dataclass(frozen=True)
class PageFacts:
    """Gives headings, each with its sentences, that this viewer may read on the page with this key."""

    say: Callable[[Campaign, Board, Viewer, str], Iterable[tuple[str, Sequence[str]]]]


@dataclass(frozen=True)
class Happening:
    """Something in the record that may remind the Warden of what a note meant."""

    at: datetime
    by: str
    words: str
    private: bool = False  # not the whole table had it
    picture: str = ""  # its key
    chosen: bool = False  # it is that note


@dataclass(frozen=True)
class Happenings:
    """Gives what the Warden may read of an app's own records between two times."""

    between: Callable[[Campaign, datetime, datetime], Iterable[Happening]]


@dataclass(frozen=True)
class AfterPageRenamed:
    """Runs after a page is renamed or merged, for an app that keeps its name on the board."""

    run: Callable[[TableState], None]


@dataclass(frozen=True)
class AfterPublished:
    """Runs when readers first get the report of the session with this number, and not when it is revised."""

    run: Callable[[TableState, int], None]


@dataclass(frozen=True)
class AfterSessionReopened:
    """Runs after the last session is reopened or renumbered, which can lower the open one's number."""

    run: Callable[[TableState], None]


@dataclass(frozen=True)
class Unfinished:
    """Something that is still open as a session ends."""

    advice: str  # for the Warden, before they end the session
    story: str = ""  # public, for the report and for "Previously"
    settle: Callable[[], object] | None = None  # closes it, or readies it for the next session


@dataclass(frozen=True)
class AtSessionEnd:
    """Describes a piece of this type that is left on the board.

    The plug-in for the narrowest type is used.
    """

    piece_type: type[Piece]
    describe: Callable[[Any, TableState], Unfinished | None]
