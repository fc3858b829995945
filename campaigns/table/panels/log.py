"""The end of the log, as each viewer may read it."""

from datetime import UTC, datetime, timedelta
from itertools import groupby, takewhile

from django.db.models import Q, QuerySet
from msgspec import Struct

from campaigns.engine.events import Audience, Event, Role, Viewer
from campaigns.models import Campaign
from campaigns.table import queries
from campaigns.table.models import Line
from campaigns.table.panels.scene import running
from campaigns.table.state import THE_SCREEN, TableState

TAIL = 30
_LATEST = 6
_ROLLS = ("check", "panic", "roll")
_MOST_ROLLS = 14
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


def _tail(state: TableState) -> list[tuple[Audience, LogLine]]:
    # Only public lines are counted, so a secret one never pushes another out of anyone's view.
    found = queries.log_tail(state.campaign.id, TAIL)
    tail = []
    for warden, table, characters, text, rule, tone, kind, twin, undone, created in found:
        audience = Audience(warden=warden, table=table, characters=tuple(characters.split()))
        tail.append((audience, log_line(Event(audience, text, rule, tone, kind, twin=twin), undone, created)))
    return sorted(tail, key=lambda pair: -pair[1].at)


def log(state: TableState, viewer: Viewer) -> list[LogLine]:
    """The newest change first, with each change's own lines in their order."""
    if not viewer.is_warden and (shared := state.once(_shared_log)) is not None:
        return shared
    return [line for audience, line in state.once(_tail) if viewer.hears(audience)]


def _shared_log(state: TableState) -> list[LogLine] | None:
    """The one log that serves every player, or None if a line is for only some of them."""
    tail = state.once(_tail)
    if any(audience.characters for audience, _ in tail):
        return None
    return [line for audience, line in tail if audience.table]


def _tonight(state: TableState, viewer: Viewer) -> list[LogLine]:
    since = (state.now.timestamp() - _EVENING_SECONDS) * 1_000_000
    return [line for line in log(state, viewer) if line.at > since]


def is_gathering(state: TableState) -> bool:
    """Whether players are still arriving: nothing has happened since someone last sat down."""
    lines = _tonight(state, THE_SCREEN)
    return not state.seats or all(line.kind == "seat" for line in lines[:1])


def latest(state: TableState, viewer: Viewer) -> list[LogLine] | None:
    """The newest lines of the log, without those that the round's results already show."""
    lines, shown = _tonight(state, viewer), state.once(_result_texts)

    def worth_showing(candidates: list[LogLine]) -> list[LogLine]:
        kept = (line for line in candidates if line.tone not in ("heading", "slip"))
        return [line for line in kept if line.text not in shown and not line.undone]

    if viewer.role is Role.SCREEN and not state.board.scene and not state.once(is_gathering):
        ended = next((line.at for line in lines if line.kind == "summary"), 0)
        return worth_showing([line for line in lines if line.at >= ended])[:_LATEST] or None
    changes = (worth_showing(list(change)) for _, change in groupby(lines, lambda line: line.at))
    last = next(changes, [])
    if not _has_roll(last):
        return last[-_LATEST:] or None
    # When several people roll, one result must not replace another.
    return [*last, *(line for change in takewhile(_has_roll, changes) for line in change)][:_MOST_ROLLS]


def _has_roll(lines: list[LogLine]) -> bool:
    return any(line.kind in _ROLLS for line in lines)


def _result_texts(state: TableState) -> set[str]:
    if (current := running(state)) is None:
        return set()
    closings = state.resolved(current)
    return {event.text for closing in closings for event in closing.events}
