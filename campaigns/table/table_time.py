"""A table's own time, which never runs backwards, since its log, notes and talk are ordered by it.

It is the machine's clock, until that is set back. Then it goes on from where it was at half speed, so that
things still age, until the clock has caught up.
"""

from datetime import datetime, timedelta

from django.db.models import Max

from campaigns.table.models import Line, Table

_TICK = timedelta(milliseconds=1)
_MOST_AHEAD = timedelta(days=1)  # An archive may hold any date.


def at(table: Table, clock: datetime) -> datetime:
    """The table's time when the machine's clock shows this."""
    if table.changed is None or table.changed_by_clock is None:
        return clock
    passed = clock - table.changed_by_clock
    return max(clock, table.changed + (passed / 2 if passed >= timedelta() else _TICK))


def advance(table: Table, clock: datetime) -> datetime:
    """The time of a change that is beginning. It is stored with the table's row."""
    if table.changed is None:  # A restored log may come from a machine whose clock is ahead.
        lines = Line.objects.filter(campaign=table.pk, created__range=(clock, clock + _MOST_AHEAD))
        table.changed = table.changed_by_clock = lines.aggregate(last=Max("created"))["last"]
    table.changed, table.changed_by_clock = at(table, clock), clock
    return table.changed
