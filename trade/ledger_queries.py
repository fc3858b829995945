"""The ledger and a merchant's dealings, read from the log. What was undone is not in them."""

import csv
import io
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from campaigns.engine.events import Viewer
from campaigns.engine.pieces import Board
from campaigns.engine.words import listed
from campaigns.games.money import Coinage, coinage_of
from campaigns.journal.models import Session
from campaigns.models import Campaign
from campaigns.party.rules.xp import earners
from campaigns.table.models import Line
from campaigns.table.panels.log import lines_for
from trade.rules.ledger import KINDS, Entry, entries_of
from trade.rules.merchants import Merchant
from trade.rules.purses import Purse, purse
from trade.rules.treasure import Treasure, described, named


@dataclass(frozen=True)
class Row:
    session: int
    at: datetime
    entry: Entry
    balance: int  # of all the party's purses together

    @property
    def goods(self) -> str:
        return ", ".join(name if count == 1 else f"{count:,} {name}" for count, name in self.entry.goods)


def _session_of(campaign: Campaign) -> Callable[[datetime], int]:
    known = list(Session.objects.filter(campaign=campaign).order_by("number").values_list("number", "ended"))
    ends = [ended for _, ended in known if ended]
    numbers = [number for number, _ in known]
    numbers.append(numbers[-1] + 1 if numbers else 0)  # the one that nothing has opened yet
    return lambda at: numbers[bisect_left(ends, at)]


def ledger(campaign: Campaign) -> list[Row]:
    """Oldest first, and the same for the Warden and the players."""
    lines = Line.objects.filter(campaign=campaign, kind__in=KINDS, to_table=True, undone=False)
    session_of, rows, balance = _session_of(campaign), [], 0
    for at, data in lines.order_by("id").values_list("created", "data"):
        for entry in entries_of(data):
            balance += entry.gain
            rows.append(Row(session_of(at), at, entry, balance))
    return rows


def as_csv(rows: Iterable[Row], coinage: Coinage) -> bytes:
    small, out = coinage.coins[-1].code, io.StringIO()
    writer = csv.writer(out)
    heads = ("Session", "Date", "What", "Goods", "From", "To", "Amount", "Note")
    writer.writerow([*heads, f"Change ({small})", f"Balance ({small})"])
    for row in rows:
        entry = row.entry
        words = (entry.what, row.goods, entry.source, entry.target, entry.written, entry.note)
        writer.writerow([row.session, row.at.date(), *map(_as_text, words), entry.gain, row.balance])
    return out.getvalue().encode("utf-8-sig")  # without the mark, Excel misreads accents


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula. Some start a new cell at a semicolon."""
    return _FORMULA.sub(r"\1'", cell)


_FORMULA = re.compile(r"(^|[;\t\r\n])(?=[\s\"]*[-=+@＝＋－＠])")


def dealings(campaign: Campaign, viewer: Viewer, merchant: Merchant) -> list[tuple[int, str]]:
    """Each with its session, the latest first."""
    lines = lines_for(campaign, viewer).filter(kind__in=("sale", "dealing"), undone=False)
    theirs = lines.filter(data__merchant=merchant.id).order_by("-created", "id")
    session_of = _session_of(campaign)
    return [(session_of(line.created), line.text) for line in theirs]


def page_facts(
    campaign: Campaign, board: Board, viewer: Viewer, key: str
) -> Iterator[tuple[str, Sequence[str]]]:
    """For the journal's page of a merchant or a place."""
    merchants = [one for one in board.all(Merchant) if one.met or viewer.is_warden]
    for merchant in merchants:
        if key in merchant.pages and (said := dealings(campaign, viewer, merchant)):
            yield "Dealings", [f"Session {session}: {text}" for session, text in said]
    if names := [one.name for one in merchants if one.place and one.place.key == key]:
        yield "Merchants", [f"{listed(names)} will look at treasure here."]
    if left := [item for item in board.all(Treasure) if item.place and item.place.key == key]:
        yield "Left here", [described(item, coinage_of(board), to_warden=viewer.is_warden) for item in left]


def closing_words(campaign: Campaign, board: Board) -> Iterator[str]:
    carried = [item for item in board.all(Treasure) if not item.place]
    if unsold := [item for item in carried if item.secured or not (earners(board) or item.coin)]:
        yield f"Still to be sold: {named(unsold)}."
    if earners(board) and (unsafe := [item for item in carried if not item.secured]):
        yield f"Carried, and not yet secured: {named(unsafe)}."
    if amount := purse(board).amount:
        yield f"The party's purse holds {coinage_of(board).write(amount)}."
    if own := sum(one.amount for one in board.all(Purse)) - amount:
        yield f"They have {coinage_of(board).write(own)} in purses of their own."
