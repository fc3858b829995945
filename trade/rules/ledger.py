"""What trade leaves in the log: entries for the ledger."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from campaigns.engine.events import EVERYONE, Event, Tone
from campaigns.engine.pieces import Board
from campaigns.games.money import coinage_of
from trade.rules.treasure import Treasure

KINDS = ("loot", "sale", "gift", "coin")  # of the events that may hold an entry


class Entry(Struct, frozen=True, kw_only=True):
    """One movement of goods or coin. Everyone at the table may read it."""

    what: str  # "Sale", "Gift", "Split"
    goods: tuple[tuple[int, str], ...] = ()  # how many of what
    source: str = ""
    target: str = ""
    amount: int = 0
    written: str = ""  # the amount, in the coins that were in use then
    gain: int = 0  # to all the party's purses together
    note: str = ""


def entry(board: Board, what: str, items: Iterable[Treasure] = (), amount: int = 0, **rest: Any) -> Entry:
    """A ledger entry, with its goods and its amount written out."""
    written = coinage_of(board).write(amount) if amount else ""
    goods = tuple((item.quantity, item.name if item.quantity > 1 else item.label) for item in items)
    return Entry(what=what, goods=goods, amount=amount, written=written, **rest)


def entries_of(data: dict[str, Any]) -> list[Entry]:
    return msgspec.convert(data.get("ledger", []), list[Entry])


def recorded(kind: str, text: str, rule: str, *entries: Entry, tone: Tone = "", **data: Any) -> Event:
    """A public event that carries ledger entries in its data."""
    data["ledger"] = msgspec.json.decode(msgspec.json.encode(entries))
    return Event(EVERYONE, text, f"trade#{rule}", tone, kind, data)
