"""A calendar of the Warden's own: named months and their lengths."""

import re
from typing import Annotated

from msgspec import Meta, Struct

from campaigns.engine import limits
from campaigns.engine.refusal import Refused

MOST_MONTHS = 100
LONGEST_MONTH = 1_000

_LIST_MARK = re.compile(r"^(?:[-*•]|\d{1,3}[.)])\s")
_LENGTH = re.compile(r"(?<![\d.])([-−]?\d{1,9}(?:\.\d{1,9})?) ?(?:days?|d)?\)?\.?$", re.IGNORECASE)


class Month(Struct, frozen=True):
    name: str
    days: Annotated[int, Meta(ge=1, le=LONGEST_MONTH)]


class Date(Struct, frozen=True):
    day: int
    month: int  # counted from 0
    year: int


class Calendar(Struct, frozen=True):
    months: Annotated[tuple[Month, ...], Meta(min_length=1, max_length=MOST_MONTHS)]
    epoch: int = 0  # days from the start of year 0 to the campaign's day 1
    counts_years: bool = False

    def date(self, day: int) -> Date:
        year, rest = divmod(self.epoch + day - 1, sum(month.days for month in self.months))
        month = 0
        while rest >= self.months[month].days:
            rest -= self.months[month].days
            month += 1
        return Date(rest + 1, month, year)

    def words(self, day: int) -> str:
        date = self.date(day)
        return f"{date.day} {self.months[date.month].name}" + (f" {date.year}" if self.counts_years else "")


def calendar_where(months: tuple[Month, ...], today: int, day: int, month: str, year: int | None) -> Calendar:
    """The calendar in which the campaign's day `today` has this date. A blank month is the first."""
    names = [known.name.casefold() for known in months]
    if month and month.casefold() not in names:
        raise Refused(f"“{month}” is not one of the months above.", "month")
    index = names.index(month.casefold()) if month else 0
    if not 1 <= day <= months[index].days:
        raise Refused(f"{months[index].name} has days 1 to {months[index].days}, not {day}.", "day")
    lengths = [known.days for known in months]
    days_before = (year or 0) * sum(lengths) + sum(lengths[:index])
    return Calendar(months, days_before + day - today, year is not None)


def read_months(text: str) -> tuple[Month, ...]:
    """One month to a line, as in `Thaw 30`, `2. Thaw (30 days)` or two cells of a spreadsheet."""
    lines = [" ".join(line.split()) for line in text.splitlines()]
    months = tuple(_month(line, number) for number, line in enumerate(lines, 1) if line)
    if len(months) > MOST_MONTHS:
        raise Refused(f"A calendar can have at most {MOST_MONTHS} months.", "months")
    seen = set()
    for month in months:
        if month.name.casefold() in seen:
            raise Refused(f"Two months are called {month.name}.", "months")
        seen.add(month.name.casefold())
    return months


def _month(line: str, number: int) -> Month:
    line = _LIST_MARK.sub("", line).strip("| ")
    length = _LENGTH.search(line)
    name = line[: length.start()].rstrip(" ,;:=|(-–—") if length else ""
    if not length or not name:
        raise Refused(f"Line {number} needs a name and then a length, such as “Thaw 30”.", "months")
    if re.search(r"\d(?: days?)?\)?[,;] ?\D", name):
        raise Refused(f"Line {number}: give each month a line of its own.", "months")
    if len(name) > limits.NAME:
        raise Refused(f"Line {number}: a name can have at most {limits.NAME} characters.", "months")
    # A dash that touches the name, as in Thaw-30, is a separator and not a minus.
    days = length[1] if line[length.start() - 1] == " " else length[1].lstrip("-−")
    if not days.isdecimal() or not 1 <= int(days) <= LONGEST_MONTH:
        raise Refused(f"Line {number}: a month has 1 to {LONGEST_MONTH:,} whole days, not {days}.", "months")
    return Month(name, int(days))
