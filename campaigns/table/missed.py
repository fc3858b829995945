"""What one viewer missed while they were away, and the bookmark that says since when."""

import heapq
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from itertools import groupby, islice, takewhile

from msgspec import Struct

from campaigns.engine.events import Viewer
from campaigns.models import Campaign
from campaigns.table import awaited, registry
from campaigns.table.changing import changing
from campaigns.table.models import Bookmark
from campaigns.table.outages import OUTAGES
from campaigns.table.panels.log import LogLine, lines_for, log_line, microseconds
from campaigns.table.plugins import Remark, Remarks
from campaigns.table.records import seat_or_warden
from campaigns.table.state import THE_WARDEN, TableState

LINES_AT_ONCE = 200


class MissedChange(Struct, frozen=True):
    """What one change to the table added."""

    at: int  # microseconds
    lines: list[LogLine]
    remarks: list[Remark]


class Missed(Struct, frozen=True):
    changes: list[MissedChange]  # oldest first
    more: bool  # there are later ones
    asked: list[str]


def has_bookmark(viewer: Viewer) -> bool:
    """False for the table screen, and for a Warden who is viewing as a player."""
    return viewer.is_warden or bool(viewer.seat)


def missed_by(state: TableState, viewer: Viewer, after: datetime | None = None) -> Missed:
    """The first of what this viewer may read that is later than their bookmark, and than `after`.

    A first visit sets the bookmark, since a newcomer has missed nothing.
    """
    seen = state.table.changed or state.now
    with suppress(*OUTAGES):  # The table can still be read on a full disk.
        own = {"campaign": state.campaign, "reader": seat_or_warden(viewer)}
        seen = Bookmark.objects.get_or_create(**own, defaults={"seen": seen})[0].seen
    changes, count, more = [], 0, False
    for change in _changes(state.campaign, viewer, max(seen, after or seen)):
        if more := count >= LINES_AT_ONCE:
            break
        changes.append(change)
        count += len(change.lines) + len(change.remarks)
    asked = awaited.from_warden(state) if viewer.is_warden else awaited.from_player(state, viewer)
    return Missed(changes, more, asked)


def remarks_from(campaign: Campaign, viewer: Viewer, first: datetime, last: datetime) -> Missed:
    """The remarks of that period as they now stand, since one can be changed or taken back."""
    found = _merged(_remarks(campaign, viewer, first - timedelta(microseconds=1)))
    within = takewhile(lambda change: change.at <= microseconds(last), found)
    changes = list(islice(within, LINES_AT_ONCE))
    return Missed(changes, next(within, None) is not None, [])


def move_bookmark(campaign: Campaign, viewer: Viewer, seen: datetime) -> None:
    """Never backwards, since a device that slept may report late."""
    Bookmark.objects.filter(campaign=campaign, reader=seat_or_warden(viewer), seen__lt=seen).update(seen=seen)


@contextmanager
def changing_as_warden(campaign_id: str) -> Iterator[TableState]:
    """`changing`, for a Warden's page away from the console."""
    with changing(campaign_id) as state:
        not_news_to(state, THE_WARDEN)
        yield state


def not_news_to(state: TableState, viewer: Viewer) -> None:
    """Counts the change that this viewer is about to make, from a page away from the table, as read.

    If something earlier is unread, the bookmark stays, and they are shown both.
    """
    bookmark = Bookmark.objects.filter(campaign=state.campaign, reader=seat_or_warden(viewer)).first()
    if bookmark and next(_changes(state.campaign, viewer, bookmark.seen), None) is None:
        move_bookmark(state.campaign, viewer, state.now)


def _changes(campaign: Campaign, viewer: Viewer, after: datetime) -> Iterator[MissedChange]:
    stored = lines_for(campaign, viewer).filter(created__gt=after).order_by("created", "id")
    lines = (log_line(line.event, line.undone, line.created) for line in stored.iterator(LINES_AT_ONCE))
    return _merged([lines, *_remarks(campaign, viewer, after)])


def _remarks(campaign: Campaign, viewer: Viewer, after: datetime) -> list[Iterable[Remark]]:
    return [remarks.find(campaign, viewer, after) for remarks in registry.every(Remarks)]


def _merged(sources: Iterable[Iterable[LogLine | Remark]]) -> Iterator[MissedChange]:
    for at, group in groupby(heapq.merge(*sources, key=_time), _time):
        entries = list(group)
        remarks = [entry for entry in entries if isinstance(entry, Remark)]
        copies = {key for remark in remarks for key in remark.copies}
        yield MissedChange(
            at,
            [entry for entry in entries if isinstance(entry, LogLine)],
            [remark for remark in remarks if remark.key not in copies],
        )


def _time(entry: LogLine | Remark) -> int:
    return entry.at if isinstance(entry, LogLine) else microseconds(entry.at)
