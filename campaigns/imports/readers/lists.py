"""Lists with one thing to a line: treasure, or bare names."""

import re

from campaigns.engine.refusal import Refused
from campaigns.games.loot import read_loot
from campaigns.imports.readers import sizes
from campaigns.imports.readers.building import build, from_loot
from campaigns.imports.readers.cells import quoted
from campaigns.imports.readers.entries import Context, Entry, Kind, Reading
from campaigns.imports.readers.names import counted_name


def _lines(text: str) -> list[tuple[int, str]]:
    lines = enumerate(map(str.strip, text.split("\n")), 1)
    return [(number, line) for number, line in lines if line and not line.startswith("#") and line[-1] != ":"]


def read_treasure(text: str, context: Context) -> Reading:
    """Reads a list of treasure.

    Any words could name an item, so unless treasure is expected, a good part of it must have a price.
    """
    lines = _lines(text)
    priced = sum(bool(re.search(r"[0-9]", line)) for _, line in lines)
    if context.expected is not Kind.ITEM and priced * 4 < len(lines):
        return Reading()
    entries: list[Entry] = []
    remarks: list[str] = []
    for number, line in lines:
        if max(len(entries), len(remarks)) > sizes.MOST_ENTRIES:
            break
        try:
            entries += map(from_loot, read_loot(line, context.coinage))
        except Refused as refusal:
            remarks.append(f"Line {number}, {quoted(line)}: {refusal.message}")
    with_coin = re.search(
        rf"[0-9] ?(?:{'|'.join(re.escape(coin.code) for coin in context.coinage.coins)})\b", text, re.I
    )
    if context.expected is not Kind.ITEM and not (with_coin or any(entry.value for entry in entries)):
        return Reading()
    sizes.check(len(remarks), sizes.MOST_ENTRIES, "entries")
    return Reading(tuple(entries), tuple(remarks))


def read_names(text: str, context: Context) -> Reading:
    """Reads a list of bare names, if the Warden has said what they are names of."""
    names = [re.sub(r"^[-*•] ", "", line) for _, line in _lines(text)]
    if context.expected in (None, Kind.ITEM) or any(
        len(name[:99].split()) > 6 or name.endswith(".") for name in names
    ):
        return Reading()
    sizes.check(len(names), sizes.MOST_ENTRIES, "entries")
    kind = context.expected or Kind.FOE
    pairs = [counted_name(name) if kind is Kind.FOE else (name, "") for name in names]
    return Reading(tuple(build(kind, None, {"name": name, "count": count}, context) for name, count in pairs))
