"""All that a report is drafted from."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from campaigns.engine.events import Event
from campaigns.journal.writing.links import Entry
from campaigns.journal.writing.names import KnownNames
from campaigns.journal.writing.note_syntax import ParsedNote

NARRATED = "narrated"  # in the data of an event that is the Warden's own words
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
    shares_player: bool = False  # so a note that they signed may be about another character

    @property
    def about(self) -> str:
        """What follows their name where they are introduced."""
        facts = ", ".join(filter(None, (self.described, self.player and f"played by {self.player}")))
        return f"({facts})" if facts else ""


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
    reminders: tuple[str, ...] = ()  # more of those, for "Previously" alone
    ships: tuple[str, ...] = ()  # the names of those that the table knew
    plots: tuple[str, ...] = ()  # the ids of those still open; the only field that is not public


class Moment(Struct, frozen=True):
    """A note or an event of the log, at its time in the session."""

    key: str  # the same in every draft
    at: datetime
    what: ParsedNote | Event
    scene: str = ""
    by: str = ""  # what to call the author of a player's note

    @property
    def data(self) -> Mapping[str, Any]:
        return self.what.data if isinstance(self.what, Event) else {}

    def saying(self, sentence: str, **data: Any) -> "Moment":
        """The event as a sentence of the story. With a `gist`, it is left out if a note has those words."""
        assert isinstance(self.what, Event)
        return replace(self, what=Event(self.what.audience, sentence, kind="story", data=data))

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
    pages: tuple[Entry, ...] = ()  # secret ones too
    foes: tuple[str, ...] = ()  # the proper names of those that the table saw

    def names_known(self, *, secrets: bool) -> KnownNames:
        pages = (page for page in self.pages if secrets or not page.secret)
        return KnownNames(
            pages, (member.name for member in self.summary.party), self.foes, self.summary.ships
        )

    @property
    def party_name(self) -> str:
        return f"The {self.summary.called}"


def story_of(text: str, data: Mapping[str, Any]) -> str:
    """An event in the past tense, if it came with one."""
    return str(data.get("story") or text)
