"""All that a report is drafted from."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct

from campaigns.engine.events import Event
from campaigns.journal.writing.note_syntax import ParsedNote

LULL = timedelta(minutes=12)  # a pause this long at the table parts one thing from the next


class Attendee(Struct, frozen=True):
    id: str
    name: str
    player: str = ""
    described: str = ""  # "lawful breggle knight"
    npc: bool = False
    present: bool = True
    waited: str = ""  # where an absent character waited
    conditions: tuple[str, ...] = ()


class Road(Struct, frozen=True):
    """A journey that is under way."""

    origin: str
    destination: str
    days: int  # so far


class SessionSummary(Struct, frozen=True):
    """Who played and how things stood when a session ended. It is stored, since the board moves on."""

    party: tuple[Attendee, ...] = ()
    gone: tuple[str, ...] = ()  # the ids of the dead and the retired, who belong to no later party
    system: str = ""
    called: str = "party"  # what that game calls them: a party, or a crew
    house_rules: dict[str, str] = {}  # title to meaning
    place: tuple[str, ...] = ()  # from the innermost outwards
    road: Road | None = None
    date: str = ""  # in the story
    words: tuple[str, ...] = ()  # closing sentences from other apps, and on unfinished things
    plots: tuple[str, ...] = ()  # the ids of those still open; the only field that is not public


class Moment(Struct, frozen=True):
    """A note or an event of the log, at its time in the session."""

    key: str  # the same in every draft
    at: datetime
    what: ParsedNote | Event
    scene: str = ""

    @property
    def kind(self) -> str:
        return self.what.kind if isinstance(self.what, Event) else ""

    @property
    def words(self) -> str:
        return story_of(self.what.text, self.what.data) if isinstance(self.what, Event) else self.what.text

    @property
    def place(self) -> str:
        """Where it leaves the party, if it moves them."""
        if isinstance(self.what, ParsedNote):
            return next(reversed(self.what.path), "")
        key = {"place": "place", "journey": "destination"}.get(self.kind, "")
        return str(self.what.data.get(key, ""))

    @property
    def secret(self) -> bool:
        return not self.what.audience.table if isinstance(self.what, Event) else self.what.secret


class Thread(Struct, frozen=True):
    key: str
    name: str
    secret: bool = False
    closed: bool = False  # in this session
    outcome: str = ""
    clues: int = 0


class Record(Struct, frozen=True):
    summary: SessionSummary
    moments: tuple[Moment, ...] = ()  # in order
    threads: tuple[Thread, ...] = ()
    before: SessionSummary | None = None  # at the end of the session before
    around: dict[str, tuple[str, ...]] = {}  # for each place arrived at, those that hold it, innermost first
    scenes: dict[str, tuple[Moment, ...]] = {}  # by id: the sentences of each scene's story

    @property
    def party_name(self) -> str:
        return f"The {self.summary.called}"


def story_of(text: str, data: Mapping[str, Any]) -> str:
    """An event in the past tense, if it came with one."""
    return str(data.get("story") or text)
