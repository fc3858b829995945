"""The end of the log, as each viewer may read it."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import cached_property

import msgspec
from django.db.models import Q, QuerySet
from msgspec import Struct

from campaigns.engine.events import Audience, Event, Viewer
from campaigns.engine.result_cards import ResultCard
from campaigns.models import Campaign
from campaigns.table import queries
from campaigns.table.models import Line
from campaigns.table.state import THE_SCREEN, TableState

TAIL = 30
_EVENING_SECONDS = 4 * 60 * 60
_EPOCH = datetime.fromtimestamp(0, UTC)


class LogLine(Struct, frozen=True):
    text: str
    rule: str
    tone: str
    private: bool  # the table did not hear it
    undone: bool = False
    at: int = 0  # microseconds; a phone that wakes up compares it with the last it saw
    kind: str = ""


def microseconds(time: datetime) -> int:
    """A time as the pages have it, in `data-at`."""
    return (time - _EPOCH) // timedelta(microseconds=1)


def from_microseconds(at: int) -> datetime:
    return _EPOCH + timedelta(microseconds=at)


def log_line(event: Event, undone: bool = False, created: datetime | None = None) -> LogLine:
    at = microseconds(created) if created else 0
    private = not event.audience.table and not event.twin
    return LogLine(event.text, event.rule, event.tone, private, undone, at, event.kind)


def lines_for(campaign: Campaign, viewer: Viewer) -> QuerySet[Line]:
    """Every line that this viewer may read, undone ones too, oldest first."""
    heard = Q(to_warden=True) if viewer.is_warden else Q(to_table=True)
    for character in viewer.characters:
        heard |= Q(to_characters__contains=character)
    return Line.objects.filter(heard, campaign=campaign).order_by("id")


@dataclass
class StoredLine:
    """A line of the log's end, shared by all who may read it."""

    audience: Audience
    line: LogLine
    data: str  # JSON

    @cached_property
    def card(self) -> ResultCard | None:
        return msgspec.json.decode(self.data, type=_LineData).card


class _LineData(Struct):
    card: ResultCard | None = None


def _tail(state: TableState) -> list[StoredLine]:
    """The newest change first, with each change's own lines in their order."""
    # Only public lines are counted, so a secret one never pushes another out of anyone's view.
    found = queries.log_tail(state.campaign.id, TAIL)
    tail = []
    for warden, table, characters, text, rule, tone, kind, twin, undone, data, created in found:
        audience = Audience(warden=warden, table=table, characters=tuple(characters.split()))
        line = log_line(Event(audience, text, rule, tone, kind, twin=twin), undone, created)
        tail.append(StoredLine(audience, line, data))
    return sorted(tail, key=lambda stored: -stored.line.at)


def log(state: TableState, viewer: Viewer) -> list[LogLine]:
    if not viewer.is_warden and (shared := state.once(_shared_log)) is not None:
        return shared
    return [stored.line for stored in state.once(_tail) if viewer.hears(stored.audience)]


def _shared_log(state: TableState) -> list[LogLine] | None:
    """The one log that serves every player, or None if a line is for only some of them."""
    tail = state.once(_tail)
    if any(stored.audience.characters for stored in tail):
        return None
    return [stored.line for stored in tail if stored.audience.table]


def tonight(state: TableState, viewer: Viewer) -> Iterator[StoredLine]:
    """The last few hours of the viewer's log."""
    since = (state.now.timestamp() - _EVENING_SECONDS) * 1_000_000
    return (
        stored for stored in state.once(_tail) if stored.line.at > since and viewer.hears(stored.audience)
    )


def is_gathering(state: TableState) -> bool:
    """Whether players are still arriving: nothing has happened since someone last sat down."""
    last = next(tonight(state, THE_SCREEN), None)
    return not state.seats or last is None or last.line.kind == "seat"
