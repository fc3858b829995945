"""The ledger and a merchant's dealings, read from the log. What was undone is not in them."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime

from campaigns.engine.events import Viewer
from campaigns.games.money import Coinage
from campaigns.journal.models import Session
from campaigns.models import Campaign
from campaigns.table.models import Line
from campaigns.table.panels.log import lines_for
from trade.rules.ledger import KINDS, Entry, entries_of
from trade.rules.merchants import Merchant


@dataclass(frozen=True)
class Row:
    session: int
    created: datetime
    entry: Entry
    balance: int  # of all the party's purses together

    @property
    def goods(self) -> str:
        return ", ".join(name if count == 1 else f"{count:,} {name}" for count, name in self.entry.goods)


def _session_of(campaign: Campaign) -> Callable[[datetime], int]:
    """A function that gives the number of the session in which a time falls."""
    known = list(Session.objects.filter(campaign=campaign).order_by("number").values_list("number", "ended"))
    ends = [ended for _, ended in known if ended]
    numbers = [number for number, _ in known]
    numbers.append(numbers[-1] + 1 if numbers else 1)  # the next session, which has no row yet
    return lambda created: numbers[bisect_left(ends, created)]


def ledger(campaign: Campaign) -> list[Row]:
    """The ledger's rows, oldest first. They are the same for the Warden and the players."""
    lines = Line.objects.filter(campaign=campaign, kind__in=KINDS, to_table=True, undone=False)
    session_of, rows, balance = _session_of(campaign), [], 0
    for created, data in lines.order_by("id").values_list("created", "data"):
        for entry in entries_of(data):
            balance += entry.gain
            rows.append(Row(session_of(created), created, entry, balance))
    return rows


def as_csv(rows: Iterable[Row], coinage: Coinage) -> bytes:
    small, out = coinage.coins[-1].code, io.StringIO()
    writer = csv.writer(out)
    heads = ("Session", "Date", "What", "Goods", "From", "To", "Amount", "Note")
    writer.writerow([*heads, f"Change ({small})", f"Balance ({small})"])
    for row in rows:
        entry = row.entry
        words = (entry.what, row.goods, entry.source, entry.target, entry.written, entry.note)
        writer.writerow([row.session, row.created.date(), *map(_as_text, words), entry.gain, row.balance])
    return out.getvalue().encode("utf-8-sig")  # without a byte order mark, Excel misreads accents


def _as_text(cell: str) -> str:
    """Escapes a cell that a spreadsheet would run as a formula.

    Some spreadsheets start a new cell at a semicolon, so a formula is looked for there too.
    """
    return _FORMULA.sub(r"\1'", cell)


_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@＝＋－＠])")


def dealings(campaign: Campaign, viewer: Viewer, merchant: Merchant) -> list[tuple[int, str]]:
    """The log's lines about this merchant, each with its session, the latest first."""
    lines = lines_for(campaign, viewer).filter(kind__in=("sale", "dealing"), undone=False)
    theirs = lines.filter(data__merchant=merchant.id).order_by("-created", "id")
    session_of = _session_of(campaign)
    return [(session_of(line.created), line.text) for line in theirs]
