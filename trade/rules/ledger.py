"""What trade leaves in the log: entries for the ledger, and a line on each item for the report."""

from collections.abc import Iterable
from typing import Any

import msgspec
from msgspec import Struct

from campaigns.engine.events import EVERYONE, Event, Tone
from campaigns.engine.pieces import Board
from campaigns.engine.words import capitalized
from campaigns.games.money import coinage_of
from trade.rules.treasure import Treasure, described, whereabouts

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


def loot_lines(before: Board, after: Board, fate: str = "", gone: Iterable[Treasure] = ()) -> dict[str, str]:
    """How each changed stack now stands, for the report, and the `fate` of what is `gone` from the hoard."""
    coinage = coinage_of(after)
    earlier = Board(before.not_on(after)).all(Treasure)
    lines = {item.id: "" for item in earlier if after.find(item.id, Treasure) is None}
    for part in gone:
        # Part of a stack gets a key of its own, so that a later change to the rest keeps this line.
        left = sum(item.quantity for item in after.all(Treasure) if item.origin == part.origin)
        key = part.id if part.id in lines else f"{part.id} leaving {left}"
        lines[key] = f"{capitalized(described(part, coinage))}, {fate}."
    for item in Board(after.not_on(before)).all(Treasure):
        if item != before.find(item.id, Treasure):
            where = whereabouts(after, item) if item.place or item.holder else ""
            state = " and ".join(filter(None, ("secured" if item.secured else "", where)))
            description = capitalized(described(item, coinage))
            lines[item.id] = f"{description}, {state}." if state else f"{description}."
    return lines
